// Follows the session's turns, jobs, subagents and compactions through the log, handing ownership down as they start.
import type { UserMessage } from '@deepseek-ai/dsh-llm'
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type { Fact } from '../../loop/facts.ts'
import { decodeId, isOpener } from '../../loop/ids.ts'
import { head } from '../../text/clip.ts'
import { pendingWait } from '../pacing.ts'
import { currentPart, type Loop } from '../../loop/state.ts'
import { elapsedMs } from '../../loop/view.ts'
import { claim, NEW_TURN, ownerOf } from './rule.ts'
import { NO_WORK, type Owner, type Pending, type Turn, type Work } from './state.ts'

type Data<Type extends SessionEvent['type']> = Extract<SessionEvent, { type: Type }>['data']

/** The step that called `loop_done`, and one more for the model's last words. */
const CLOSING_STEPS = 2
const LABEL_BYTES = 200

/** `loop` is as it stood before the row. Work outlives its loop, so this runs for every row. */
export function foldWork(work: Work, row: SessionEvent, loop: Loop | null): Work {
  const since = loop === null ? 0 : elapsedMs(loop.clock, row.time)
  switch (row.type) {
    case 'agent/inbox/spliced':
      return splice(work, row.data, loop)
    case 'turn/start':
      return { ...work, turn: { ...NEW_TURN, since } }
    case 'step/start':
      return work.turn?.begun === false ? withTurn(work, { begun: true }) : work
    case 'user/message': {
      const owner = work.turn?.kind === 'round' ? null : roundOf(row.data.id)
      return owner === null ? work : withTurn(work, { kind: 'shared', owner })
    }
    case 'step/end':
      return work.turn?.closing ? withTurn(work, { closing: work.turn.closing - 1 }) : work
    case 'turn/end':
      return { ...work, turn: null, taken: [] }
    case 'job/registered': {
      const { jobId: id, kind, label, toolCall } = row.data
      const job = {
        id,
        label: head(label, LABEL_BYTES),
        workflow: kind === 'workflow',
        call: toolCall?.rootCallId ?? null,
      }
      return { ...work, jobs: [...work.jobs, { ...job, owner: ownerOf(work), since }] }
    }
    case 'tool/result':
      return leaveInBackground(work, row.data.message.toolCallId)
    case 'job/settled':
      return settleJob(work, row.data.jobId)
    case 'subagent/catalog':
      return addSubagent(work, row.data, since)
    case 'tool-workflow/agent-start':
      return inWorkflow(work, row.data.childId, row.data.runId)
    case 'tool-workflow/run-end':
      return withoutAgentsOf(work, row.data.runId)
    case 'compaction/start':
      return work.turn === null && loop !== null ? { ...work, compaction: owed(loop, row.data, row.time) } : work
    case 'compaction/end':
      return work.compaction === null ? work : { ...work, compaction: null }
    case 'session/end-seed':
      // Only the inbox outlives the host, or goes into a fork.
      return { ...NO_WORK, inbox: work.inbox }
    default:
      return work
  }
}

/** `loop` is as it stands after the fact. */
export function foldWorkFact(work: Work, fact: Fact | undefined, loop: Loop | null, at: number): Work {
  if (fact === undefined || fact.loop !== loop?.id) return work
  const now = elapsedMs(loop.clock, at)
  switch (fact.type) {
    case 'adopted': {
      const owner = { loop: fact.loop, round: fact.round }
      const others = work.subagents.filter(({ id }) => id !== fact.subagent)
      return {
        ...work,
        subagents: [...others, { id: fact.subagent, owner, since: now, workflow: null, external: false }],
      }
    }
    case 'paused':
    case 'ended':
    case 'resumed':
      return withTurn(work, { closing: fact.by === 'model' ? (work.turn?.closing ?? CLOSING_STEPS) : null })
    case 'jumped': {
      // What began before the jump was noticed has the jump in its start.
      const begun = <Timed extends { since: number }>(it: Timed): Timed => ({ ...it, since: Math.min(it.since, now) })
      return {
        ...work,
        turn: work.turn && begun(work.turn),
        jobs: work.jobs.map(begun),
        subagents: work.subagents.map(begun),
      }
    }
    default:
      return work
  }
}

function withTurn(work: Work, patch: Partial<Turn>): Work {
  return work.turn === null ? work : { ...work, turn: { ...work.turn, ...patch } }
}

function roundOf(id: string): Owner | null {
  const tag = decodeId(id)
  return isOpener(tag) ? { loop: tag.loop, round: tag.round } : null
}

function splice(work: Work, data: Data<'agent/inbox/spliced'>, loop: Loop | null): Work {
  const { target, start, removedCount = 0, inserted, outcome } = data
  const removed = work.inbox[target].slice(start, start + removedCount)
  const taken = [...work.taken, ...removed]
  const added = inserted.map((message) => taken.find(({ id }) => id === message.id) ?? identify(work, message, loop))
  const claimed = outcome === undefined ? removed : []
  const finished = inserted.flatMap(({ source }) => (source.kind === 'subagent-settled' ? source.senderSessionId : []))
  return {
    ...work,
    inbox: { ...work.inbox, [target]: work.inbox[target].toSpliced(start, removedCount, ...added) },
    taken,
    turn: work.turn && claimed.reduce((turn, message) => claim(turn, message, target), work.turn),
    subagents: work.subagents.filter(({ id }) => !finished.some((sender) => sender === id)),
  }
}

function identify(work: Work, { id, source }: UserMessage, loop: Loop | null): Pending {
  const round = roundOf(id)
  if (round !== null) return { id, from: 'round', owner: round }
  if ('senderSessionId' in source) {
    return { id, from: 'notice', owner: ownerOf(work, source.senderSessionId) ?? presumedOwner(loop) }
  }
  if (source.kind === 'tool-jobs') return { id, from: 'notice', owner: work.settled }
  return { id, from: source.kind === 'user' || source.kind === 'user-question-reply' ? 'person' : 'other', owner: null }
}

/** A loop in format 1, which names no directory, ran on a host that logged no subagent's start. */
function presumedOwner(loop: Loop | null): Owner | null {
  return loop?.directory === null && loop.status.phase === 'active' ? latestRound(loop) : null
}

function latestRound({ id, round, completed }: Loop): Owner {
  return { loop: id, round: round.startedAt === null ? Math.max(completed, 1) : round.number }
}

function leaveInBackground(work: Work, call: string): Work {
  if (!work.jobs.some((job) => job.call === call)) return work
  return { ...work, jobs: work.jobs.map((job) => (job.call === call ? { ...job, call: null } : job)) }
}

function settleJob(work: Work, id: string): Work {
  const job = work.jobs.find((running) => running.id === id)
  const jobs = work.jobs.filter((running) => running !== job)
  // The agents of two workflows with one name cannot be told apart, so they are kept until the last has ended.
  const namesake = jobs.find(({ workflow, label }) => workflow && label === job?.label)
  const subagents = work.subagents.map((known) =>
    namesake && known.workflow === id ? { ...known, workflow: namesake.id } : known,
  )
  return withoutAgentsOf({ ...work, jobs, subagents, settled: job?.owner ?? null }, id)
}

function inWorkflow(work: Work, child: string, workflow: string): Work {
  return { ...work, subagents: work.subagents.map((known) => (known.id === child ? { ...known, workflow } : known)) }
}

/** A workflow's agents send no notice when they finish, so they are forgotten with it. */
function withoutAgentsOf(work: Work, workflow: string): Work {
  return { ...work, subagents: work.subagents.filter((subagent) => subagent.workflow !== workflow) }
}

/** A workflow in the background starts agents during anyone's turn. Only their label says that they are its own. */
function addSubagent(work: Work, { childId: id, label = '', mode }: Data<'subagent/catalog'>, since: number): Work {
  const namesakes = work.jobs.filter((job) => job.workflow && label.startsWith(`${job.label} child `))
  const job = namesakes.find(({ owner }) => owner !== null) ?? namesakes[0]
  const owner = job === undefined ? ownerOf(work) : job.owner
  if (owner === null) return work
  const subagent = { id, owner, since, workflow: job?.id ?? null, external: String(mode) === 'external' }
  return { ...work, subagents: [...work.subagents, subagent] }
}

/** Between turns, a compaction is the loop's if no command asked for it, or if the round is at its own `/compact`. */
function owed(loop: Loop, { sourceCommandId }: Data<'compaction/start'>, at: number): Owner | null {
  if (loop.status.phase !== 'active') return null
  if (sourceCommandId === undefined) return latestRound(loop)
  const { text, command } = currentPart(loop)
  const chained =
    command && loop.round.stage === 'waiting' && /^\/compact\b/.test(text) && pendingWait(loop, at) === undefined
  return chained ? { loop: loop.id, round: loop.round.number } : null
}
