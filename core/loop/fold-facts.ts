// How each of the plugin's own facts changes the state.
import { NO_REFUSALS } from '../features/approvals.ts'
import { absorbJump, beginWaitsBy } from '../features/clock.ts'
import { extendedPlan, ranOut } from '../features/extend.ts'
import { reroute } from '../features/fallback.ts'
import {
  isJudgingFact,
  judgingAfterCheck,
  judgingAfterEdit,
  judgingAfterResume,
  judgingAfterSnapshot,
  noteJudging,
} from '../features/judging/fold.ts'
import { isRepairing } from '../features/judging/phases.ts'
import { beginJudging, hasSubject } from '../features/judging/sequence.ts'
import type { JudgingFact } from '../features/judging/state.ts'
import { setPace } from '../features/pacing.ts'
import { noteProgress } from '../features/progress/index.ts'
import { NO_PROGRESS } from '../features/progress/state.ts'
import { type SnapshotFact, UNSEEN_WORKSPACE } from '../features/snapshots/state.ts'
import { afterResume, foldWorkspace, isSnapshotFact } from '../features/snapshots/undo.ts'
import { spend } from '../features/spend.ts'
import { noteRewrite } from '../features/task-file.ts'
import { noteOutput } from '../features/watch/ticks.ts'
import { checkResult, type Fact, type FactOf, type Pause, pause as pauseSchema } from './facts.ts'
import { NO_LOOP } from './ids.ts'
import { firstTextPart, type Plan } from './plan.ts'
import {
  ACTIVE,
  closeAttempt,
  finishedRound,
  finishPart,
  giveUp,
  NO_TROUBLE,
  settlePause,
  unqueue,
  withStatus,
} from './rounds.ts'
import { isLive, type Loop, openAttempt, type State, withRound, withTrouble } from './state.ts'

/** `fact` is `undefined` when it could not be read. It may have been a stop, so the loop must not go on. */
export function foldFact(state: State, fact: Fact | undefined, at: number): State {
  const { loop, fallback } = state
  if (fact?.type === 'started')
    return { ...state, loop: start(fact, at), fallback: fallback && { ...fallback, over: true } }
  if (fact?.type === 'jumped') return { ...state, loop: loop && absorbJump(loop, fact.ms, at) }
  // A request can finish after its loop has ended, or the next has begun.
  if (fact?.type === 'spent')
    return fact.loop === loop?.id ? { ...state, loop: spend(loop, fact.model, fact.tokens) } : state
  if (fact?.type === 'adopted') return state
  if (fact?.loop === NO_LOOP) return fact.type === 'rerouted' ? { ...state, fallback: reroute(fallback, fact) } : state
  if (fact && isSnapshotFact(fact)) {
    if (fact.loop !== loop?.id) return state
    return {
      ...state,
      loop: judgingAfterSnapshot({ ...loop, workspace: foldWorkspace(loop.workspace, fact) }, fact, state.work),
    }
  }
  if (loop === null || !(isLive(loop) || fact?.type === 'extended')) return state
  if (fact?.loop !== loop.id) return { ...state, loop: pause(loop, { reason: 'error', cause: 'unreadable' }, at) }
  if (fact.type === 'rerouted') return { ...state, fallback: reroute(fallback, fact) }
  return { ...state, loop: isJudgingFact(fact) ? noteJudging(loop, fact) : change(loop, fact, at) }
}

function change(
  loop: Loop,
  fact: Exclude<Fact, SnapshotFact | JudgingFact | { type: 'started' | 'jumped' | 'rerouted' | 'spent' | 'adopted' }>,
  at: number,
): Loop {
  switch (fact.type) {
    case 'edited': {
      const policy = { ...loop.policy, prices: fact.prices ?? loop.policy.prices }
      const rewritten = noteRewrite({ ...loop, policy }, fact.plan, fact.by === 'driver')
      return judgingAfterEdit(edit(rewritten, fact.plan), loop.plan)
    }
    case 'paused':
      return pause(loop, pauseSchema.parse(fact), at)
    case 'resumed':
      return resume(beginWaitsBy({ ...loop, session: fact.session }, at), fact.by !== 'driver', at)
    case 'ended':
      return end(loop, fact, at)
    case 'checked': {
      const noted = noteProgress(loop, { type: 'check', exitCode: fact.exitCode, output: fact.output })
      return {
        ...noted,
        check: { owed: false, last: checkResult.parse(fact) },
        judging: judgingAfterCheck(loop.judging),
      }
    }
    case 'paced':
      return setPace(loop, fact)
    case 'rescued':
      return loop
    case 'skipped':
      return withRound(loop, { skipWait: true })
    case 'waited':
      return loop.status.phase === 'active' ? { ...loop, status: { ...loop.status, waitingOn: fact.on } } : loop
    case 'dropped':
      return drop(loop, fact.because, at)
    case 'ran':
      return ran(loop, fact, at)
    case 'compacted':
      return withRound(loop, { compacted: true })
    case 'asked':
      return { ...loop, asking: fact.for }
    case 'rechecking':
      return withRound({ ...loop, check: { ...loop.check, owed: true } }, { rechecked: true })
    case 'watched':
      return noteOutput(loop, fact)
    case 'extended':
      return extend(loop, fact, at)
    case 'suspended': {
      const paused = settlePause(giveUp(loop), at)
      return paused.status.phase === 'active' ? withStatus(paused, { phase: 'orphaned', reopened: true }, at) : paused
    }
  }
}

function start({ loop: id, session, directory, plan, policy, attachments }: FactOf<'started'>, at: number): Loop {
  return {
    id,
    session,
    directory: directory ?? null,
    by: plan.author,
    plan,
    policy,
    attachments,
    rewritten: null,
    status: ACTIVE,
    completed: 0,
    round: finishedRound(0, 0),
    last: null,
    asking: null,
    refusals: NO_REFUSALS,
    watch: null,
    progress: NO_PROGRESS,
    pace: null,
    check: { owed: plan.until !== null, last: null },
    clock: { startedAt: at, seenAt: at, activeMs: 0, activeSince: at },
    usage: {},
    workspace: UNSEEN_WORKSPACE,
    judging: beginJudging(plan),
  }
}

function edit(loop: Loop, plan: Plan): Loop {
  const edited: Loop = {
    // A queued round carries the old text and count, so it is sent anew.
    ...unqueue(loop),
    plan,
    ...(plan.until !== loop.plan.until && { check: { owed: plan.until !== null, last: null } }),
    ...(plan.mode !== 'open' && { pace: null }),
  }
  if (plan.prompt === loop.plan.prompt) return edited
  if (edited.round.stage !== 'working' && !isRepairing(loop)) return withRound(edited, { part: 0 })
  // The open turn has to stand for a part that is text, or a command would take the credit if the turn fell short.
  const part = Math.max(firstTextPart(plan), 0)
  return plan.parts[loop.round.part]?.command === false ? edited : withRound(edited, { part })
}

function isAtWork(loop: Loop): boolean {
  const attempt = openAttempt(loop)
  return attempt !== undefined && attempt.logged && !attempt.givenUp
}

export function pause(loop: Loop, why: Pause, at: number): Loop {
  const finishes = isAtWork(loop) || hasSubject(loop.judging)
  if (finishes && why.reason === 'user' && why.cause !== 'undo' && loop.status.phase === 'active') {
    return { ...loop, status: { ...loop.status, pausing: why } }
  }
  // A model that reports a blocker is left to explain it.
  return withStatus(isAtWork(loop) && why.reason === 'blocked' ? loop : giveUp(loop), { ...why, phase: 'paused' }, at)
}

/** A person's resume gives every guard a clean slate. One after a restart gives none. */
function resume(loop: Loop, asked: boolean, at: number): Loop {
  const active = withStatus(loop, ACTIVE, at)
  if (!asked || loop.status.phase === 'active') return active
  const afterStall = loop.status.phase === 'paused' && loop.status.reason === 'stalled'
  return {
    ...withRound(noteProgress(judgingAfterResume(active, loop.status), { type: 'resume', afterStall }), {
      failure: null,
      trouble: NO_TROUBLE,
    }),
    workspace: afterResume(loop.workspace),
    refusals: { ...loop.refusals, streak: null },
    pace: loop.pace && { ...loop.pace, omissions: Math.min(loop.pace.omissions, 1) },
    check: { ...loop.check, owed: loop.plan.until !== null },
  }
}

function extend(loop: Loop, { rounds, session }: FactOf<'extended'>, at: number): Loop {
  const extended = edit(loop, extendedPlan(loop.plan, rounds))
  return ranOut(loop) ? resume({ ...extended, session }, true, at) : extended
}

function end(loop: Loop, { by, reason, detail }: FactOf<'ended'>, at: number): Loop {
  const attempt = by === 'model' && isAtWork(loop) ? openAttempt(loop) : undefined
  const settled = attempt ? withRound(loop, { attempt: { ...attempt, final: true } }) : giveUp(loop)
  // Outside a round, the model cancels a loop at a person's word.
  const asked = by === 'human' || (reason === 'stopped' && attempt === undefined)
  return withStatus(settled, { phase: 'ended', reason, detail: detail ?? null, asked }, at)
}

function drop(loop: Loop, because: FactOf<'dropped'>['because'], at: number): Loop {
  if (because === 'interrupted') return closeAttempt(loop, at, { kind: 'interrupted' })
  if (because === 'withdrawn') return giveUp(loop)
  const dropped = withRound(giveUp(loop), { failure: { kind: 'repeating' }, compacted: false })
  return withTrouble(dropped, { breakouts: loop.round.trouble.breakouts + 1 })
}

function ran(loop: Loop, { round, part, startedAt }: FactOf<'ran'>, at: number): Loop {
  if (round !== loop.round.number || part !== loop.round.part || loop.round.stage === 'judging') return loop
  // A jump of the clock restarts `activeSince`.
  const since = Math.max(startedAt, loop.clock.activeSince ?? startedAt)
  const begun = noteProgress(loop, { type: 'attempt' })
  const timed = withTrouble(begun, { ms: loop.round.trouble.ms + Math.max(at - since, 0) })
  return finishPart(withRound(timed, { startedAt: loop.round.startedAt ?? startedAt, failure: null }), at)
}
