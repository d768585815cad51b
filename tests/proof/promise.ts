// The promise, as checks of what a session shows against what its host is really doing.
import assert from 'node:assert/strict'
import { billed, type LoopView } from '../../core/view.ts'
import { say } from '../../core/wording/index.ts'
import { fold, INITIAL, stateSchema } from '../../projection.ts'
import type { RigSession } from '../support/rig-session.ts'
import { isOpener, type Ledger } from './ledger.ts'
import type { Hold } from './stage.ts'

/** Pauses that only something outside the loop can cause. */
const NEED_AN_EXCUSE = ['interrupted', 'error', 'rejected', 'check-broken', 'restart', 'forked']

export interface Reality {
  ledger: Ledger
  idle: boolean
  holds: Hold[]
  /** The compaction in hand is one that a person typed. */
  personCompacts: boolean
  excuses: Set<string>
}

/** True at every moment. */
export function assertSound(session: RigSession, ledger: Ledger) {
  const live = session.rig.ctx.sessionProjections.checkpoint(session.agent.session).loop.val
  assert.deepEqual(live, session.rows.reduce(fold, INITIAL), 'the live state is not a fresh fold of the log')
  assert.deepEqual(stateSchema.parse(JSON.parse(JSON.stringify(live))), live, 'the state does not survive the cache')

  const { view, rows } = session
  assert.equal(view?.id, ledger.loop?.id)
  if (view === null) return
  const [least, most] = ledger.completed
  assert.ok(view.completed >= least && view.completed <= most, `${view.completed} completed, not ${least} to ${most}`)
  assert.equal(view.phase === 'ended', ledger.loop.leave === 'ended')
  const indirect = rows.some(({ type, data }) => type === 'compaction/summary' || data.name === 'subagent')
  assert.ok(billed(view.tokens) >= ledger.loop.spent, 'tokens went uncounted')
  assert.ok(indirect || billed(view.tokens) === ledger.loop.spent, "another turn's tokens were counted")
}

/** True once nothing more will happen without the test. */
export function assertTruthful(session: RigSession, view: LoopView, reality: Reality) {
  const { ledger, idle, holds, personCompacts, excuses } = reality
  const { turn } = ledger
  const jobs = holds.filter(({ kind }) =>
    kind === 'compaction' ? !personCompacts : ['check', 'command'].includes(kind),
  )
  const inRound = turn?.round !== undefined || holds.some(({ opens }) => opens)
  const { clock } = session.rig

  if (view.phase === 'running') return assert.ok(jobs.length > 0 || inRound, 'says running, and nothing runs')
  assert.ok(view.why, 'does not say why')
  if (view.phase === 'waiting') {
    assert.ok(ledger.mayWork, 'says waiting, and never will go on')
    const helped = holds.some(({ kind }) => kind === 'subagent')
    if (view.reason === 'subagents') return assert.ok(helped, 'says that subagents work, and none does')
    if (view.reason === 'busy') return assert.ok(!idle, 'says busy, and the session is idle')
    const timed = view.nextAt > clock.now() && clock.timers.size > 0
    return assert.ok(timed || jobs.length > 0, 'says waiting, with no timer to end the wait')
  }
  if (view.finishing) return assert.ok(holds.length > 0 || clock.timers.size > 0, 'says finishing, and nothing runs')

  assert.deepEqual(jobs, [], `says ${view.phase}, and a job runs`)
  const excused = turn?.halted === 'by the model' || turn?.round?.steered
  assert.ok(turn?.round === undefined || excused, `says ${view.phase}, and a round runs`)
  const { nextTurn, nextStep } = session.agent.inbox
  assert.ok(![...nextTurn, ...nextStep].some(({ id }) => isOpener(id)), `says ${view.phase}, and a round is queued`)
  if (view.phase === 'ended') return
  assert.match(say(view.why.key, view.why.params), /\/loop resume/, 'does not say how to go on')
  assert.notEqual(view.why.key, 'why.internal', view.detail)
  assert.ok(!NEED_AN_EXCUSE.includes(view.reason) || excuses.has(view.reason), `paused as ${view.why.key} for nothing`)
  const unasked = view.why.key === 'why.restart' && view.onRestart === 'continue' && ledger.loop.leave === 'restarted'
  assert.ok(!unasked, 'did not continue after the restart')
}
