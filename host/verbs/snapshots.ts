// `diff`, `undo` and `redo`, and what the page asks about a loop's changes.
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Subject } from '../../core/command/rpc.ts'
import {
  type Asked,
  diffAnswer,
  noSuchRound,
  restoreAnswer,
  restoreFor,
  SHOWN_PATCH_BYTES,
  withoutSnapshots,
} from '../../core/features/snapshots/answers.ts'
import type { Changes, Preview, Span } from '../../core/features/snapshots/state.ts'
import { describeFailure } from '../../core/features/snapshots/recording.ts'
import type { LoopHistory } from '../../core/loop/history.ts'
import { isGoing, type Loop, openAttempt } from '../../core/loop/state.ts'
import { type Answer, isAnswer, refuse, say } from '../../core/text/answer.ts'
import type { Host } from '../host.ts'
import { type Patch, SnapshotError, type Snapshots } from '../snapshots/index.ts'
import type { Call } from './call.ts'

type Work<Result> = (snapshots: Snapshots, spans: Span[], history: LoopHistory) => Promise<Result>

/** Does the work, or answers why there is nothing to do it on. */
async function consult<Result>(
  host: Host,
  agent: Agent,
  { id, round }: Subject,
  work: Work<Result>,
): Promise<Result | Answer> {
  const find = (): LoopHistory | undefined => host.log.historyOf(agent.session, id)
  const history = find()
  if (history === undefined) return refuse(say('status.none'))
  const obstacle = withoutSnapshots(history.state.loop) ?? noSuchRound(round, history.ledger)
  if (obstacle !== undefined) return obstacle
  try {
    return await host.recorders.reading(agent, history.state.loop, (snapshots) => {
      const current = find() ?? history
      return work(snapshots, current.ledger.spans(round), current)
    })
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error
    return refuse(say('snapshots.unreadable', { why: describeFailure({ code: error.code, detail: error.message }) }))
  }
}

export function changesOf(host: Host, agent: Agent, subject: Subject): Promise<Changes | Answer> {
  return consult(host, agent, subject, (snapshots, spans) => snapshots.changes(spans))
}

/** The file at `path` in the answer has the whole patch. */
export function patchOf(
  host: Host,
  agent: Agent,
  subject: Subject,
  maxBytes: number,
  paths?: string[],
): Promise<Patch | Answer> {
  return consult(host, agent, subject, (snapshots, spans) => snapshots.patch(spans, maxBytes, paths))
}

export function diff({ host, agent }: Call, { round }: Subject): Promise<Answer> {
  return consult(host, agent, { round }, async (snapshots, spans, { state, ledger }) => {
    const [changes, patch] = await Promise.all([snapshots.changes(spans), snapshots.patch(spans, SHOWN_PATCH_BYTES)])
    const subject = round === undefined ? undefined : { number: round, undone: ledger.of(round)?.undone === true }
    const uncovered = ledger.uncovered(round === undefined ? ledger.keptRounds() : [round])
    return diffAnswer(state.loop, subject, { ...changes, uncovered }, patch)
  })
}

export function previewOf(host: Host, agent: Agent, asked: Asked): Promise<Preview | Answer> {
  return consult(host, agent, {}, async (snapshots, _spans, { ledger }) => {
    const restore = restoreFor(asked, ledger)
    return isAnswer(restore) ? restore : snapshots.preview({ spans: ledger.target(restore).spans })
  })
}

export function takeBack(call: Call, asked: Asked): Promise<Answer> {
  const { host, agent, signal } = call
  const { log, recorders } = host
  const current = (): Loop | null => log.read(agent.session).loop
  return consult(host, agent, {}, async () => {
    const recorder = recorders.of(agent)
    if (recorder === undefined) return refuse(say('no.shutdown'))
    const unfinished = await recorder.restore(call)
    // Asking again is how a restore that failed is finished, and must not take back a further round.
    if (unfinished !== undefined) return restoreAnswer(asked, unfinished, current())
    const restore = restoreFor(asked, recorder.ledger)
    if (isAnswer(restore)) return restore

    if (isGoing(current())) call.record({ type: 'paused', reason: 'user', cause: 'undo' })
    if (openAttempt(current()) !== undefined) await agent.whenIdle()
    await recorder.look()
    signal.throwIfAborted()
    // With no reconcile, so that the restore is this call's and not the driver's.
    log.record(agent.session, call, { type: 'restoring', restore })
    return restoreAnswer(asked, (await recorder.restore(call)) ?? 'failed', current())
  })
}
