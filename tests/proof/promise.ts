// The promise, as checks of what each session shows against what its host is really doing.
import assert from 'node:assert/strict'
import { setImmediate } from 'node:timers/promises'
import { billed, type LoopView } from '../../core/loop/view.ts'
import { render } from '../../core/text/answer.ts'
import { stateSchema } from '../../core/loop/state.ts'
import { fold, INITIAL } from '../../projection.ts'
import type { Actor } from './actor.ts'
import { labelFor } from './employers.ts'
import { isOpener, type Ledger } from './ledger.ts'
import type { Hold, Stage } from './stage.ts'

/** Only a failing run waits this long. */
const PATIENCE_MS = Number(process.env.PROOF_PATIENCE_MS ?? 10_000)
/** A limit may have been raised since it paused the loop. */
const SHORTEST_LIMIT_MS = 120_000
/** Pauses that only something outside the loop can cause. */
const NEED_AN_EXCUSE = ['interrupted', 'error', 'rejected', 'check-broken', 'restart', 'forked']

/** What is true at every moment. */
export function assertSound(stage: Stage) {
  const faults = stage.warnings.filter((warning) => /^loop: (?!going on without compaction)|invariant/i.test(warning))
  assert.deepEqual([...stage.breaches, ...faults], [])
  for (const actor of stage.sessions) {
    const live = stage.ctx.sessionProjections.checkpoint(actor.agent.session).loop.val
    assert.deepEqual(live, actor.rows.reduce(fold, INITIAL), 'the live state is not a fresh fold of the log')
    assert.deepEqual(stateSchema.parse(JSON.parse(JSON.stringify(live))), live, 'the state does not survive the cache')
    assertCounts(actor, stage.ledger(actor.id))
  }
}

function assertCounts({ rig: stage, id, view, cancels }: Actor, ledger: Ledger) {
  assert.ok(ledger.cancelledPersons <= cancels, "the loop cancelled a person's turn")
  assert.equal(view?.id, ledger.loop?.id)
  if (view === null) return
  const [least, most] = ledger.completed
  assert.ok(view.completed >= least && view.completed <= most, `${view.completed} completed, not ${least} to ${most}`)
  assert.equal(view.phase === 'ended', ledger.loop.leave === 'ended')
  const [counted, charged] = [billed(view.tokens), stage.bill.billed(id, view.id)]
  assert.ok(counted <= charged, `${counted} tokens were counted, and only ${charged} billed`)
}

/** Waits for every session to come to rest with the truth on show. One that never does is stuck. */
export async function reachRest(stage: Stage, abandoned = () => false) {
  const deadline = performance.now() + PATIENCE_MS
  const position = () => stage.sessions.map(({ agent }) => agent.session.seq).join()
  for (let before = '', quiet = 0; ; before = position()) {
    const idle = new Set<Actor>()
    for (const actor of stage.sessions) void actor.agent.whenIdle().then(() => idle.add(actor))
    await Promise.all(stage.sessions.map(({ agent }) => stage.ctx.sessions.flush(agent.session)))
    await setImmediate()
    if (abandoned()) return
    quiet = before === position() ? quiet + 1 : 0
    const late = performance.now() > deadline
    if (quiet < 2 && !late) continue
    assertSound(stage)
    try {
      for (const actor of stage.sessions) assertAtRest(actor, idle.has(actor))
      return stage.bill.secure()
    } catch (error) {
      if (late) throw error
      if (quiet > 5) await Bun.sleep(1)
    }
  }
}

function assertAtRest(actor: Actor, idle: boolean) {
  const { rig: stage, id, view } = actor
  const holds = [...stage.holds].filter(({ session }) => session === id)
  const held = holds.some(({ kind }) => !['command', 'tick', 'subagent', 'job'].includes(kind))
  assert.ok(idle || held, 'the agent never came to rest')
  assert.equal(actor.answer, undefined, 'a command was never answered')
  if (view === null) return
  assert.equal(billed(view.tokens), stage.bill.billed(id, view.id), 'tokens went uncounted')
  const ledger = stage.ledger(id)
  const jobs = holds.filter(({ kind, loop }) =>
    kind === 'compaction'
      ? loop !== undefined && ledger.turn === undefined
      : ['check', 'tick', 'command'].includes(kind),
  )
  assert.ok(view.phase === 'running' || view.why, 'does not say why it is not running')
  if (view.phase === 'running') {
    const inRound = ledger.turn?.round !== undefined || holds.some(({ opens }) => opens)
    assert.ok(jobs.length > 0 || inRound, 'says running, and nothing runs')
  } else if (view.phase === 'waiting') {
    const timed = (view.reason === 'watch' || view.nextAt > stage.clock.now()) && stage.clock.timers.size > 0
    const ownTurn = ledger.turn !== undefined && stage.askerOf(id).loop === view.id
    // A goal waits for subagents too, which in the end nothing holds up.
    const goal = stage.ctx.goals.get(actor.agent)
    const subagentAwaitsJob = [...stage.holds].some(
      ({ kind, session }) => kind === 'job' && session !== id && stage.askerOf(session).loop === view.id,
    )
    // The host leaves an agent open whose turn failed with a message waiting, and its workflow with it.
    const workflowHangs = stage.ctx.jobs
      .list(id)
      .some(({ kind, status, label }) => kind === 'workflow' && status === 'running' && label === labelFor(view.id))
    const reasons = {
      busy: !idle || (!stage.calm && goal?.phase === 'active' && goal.activation === 'armed'),
      subagents: ownTurn || holds.some(({ loop }) => loop === view.id) || subagentAwaitsJob || workflowHangs,
    }
    assert.ok(ledger.mayWork, 'says waiting, and never will go on')
    assert.ok(reasons[view.reason] ?? (timed || jobs.length > 0), `says waiting (${view.reason}), for nothing`)
  } else if (view.finishing) {
    assert.ok(holds.length > 0 || stage.clock.timers.size > 0, 'says finishing, and nothing runs')
  } else {
    assertHalted(actor, view, ledger, jobs)
  }
  if (view.phase === 'running' || view.phase === 'waiting') stage.excuses.delete(id)
}

function assertHalted({ rig: stage, id, agent }: Actor, view: LoopView, { turn, loop }: Ledger, jobs: Hold[]) {
  assert.deepEqual(jobs, [], `says ${view.phase}, and a job runs`)
  const asking = [...stage.holds].filter((hold) => hold.session === id && hold.loop !== undefined)
  const lastWords = ({ kind }: Hold) => kind !== 'subagent' && turn?.stepsSinceOwnHalt !== undefined
  assert.ok(asking.every(lastWords), `says ${view.phase}, and the model is working for it`)
  const mayGoOn = turn?.halted === 'by the model' || turn?.round?.steered
  assert.ok(turn?.round === undefined || mayGoOn, `says ${view.phase}, and a round runs`)
  const queued = [...agent.inbox.nextTurn, ...agent.inbox.nextStep].some((message) => isOpener(message.id))
  assert.ok(!queued, `says ${view.phase}, and a round is queued`)
  if (view.phase === 'ended') return
  const { key } = view.why
  assert.match(render(view.why), /\/loop resume/, 'does not say how to go on')
  assert.notEqual(key, 'why.internal', view.detail)
  // A round in a person's turn cannot be cancelled, so after a reload the loop continues only when that turn is over.
  const { attempt } = stage.ctx.sessionProjections.stateOf(agent.session, 'loop').loop.round
  if (key === 'why.restart' && attempt?.shared) return
  const excused = !NEED_AN_EXCUSE.includes(view.reason) || stage.excuses.get(id)?.has(view.reason)
  assert.ok(excused, `paused as ${key} for nothing`)
  const limit = { 'why.time': view.forMs, 'why.timeout': view.timeoutMs }[key] ?? 0
  assert.ok(stage.awakeMs >= Math.min(limit, SHORTEST_LIMIT_MS), `paused as ${key} for time that the machine slept`)
  const shouldContinue = key === 'why.restart' && view.onRestart === 'continue' && loop.leave === 'restarted'
  assert.ok(!shouldContinue, 'did not continue after the restart')
}

/** The report has each completed round once, and all of the loop's spend under some round. */
export function assertReported({ rounds }, { completed, tokens }: LoopView) {
  const numbers = rounds.filter(({ outcome }) => outcome === 'completed').map(({ round }) => round)
  assert.deepEqual(
    numbers,
    Array.from({ length: completed }, (_, index) => index + 1),
  )
  const reported = rounds.reduce((sum, round) => sum + billed(round.tokens), 0)
  assert.equal(reported, billed(tokens), 'the rounds do not add up to the total')
}
