// A judged loop leaves the project no worse, and can be taken back whole, through random sequences on real snapshots.
import { test } from 'bun:test'
import assert from 'node:assert/strict'
import * as fc from 'fast-check'
import { eventually } from '../../harness/rig/index.ts'
import { fold, INITIAL } from '../../projection.ts'
import { PROJECT, Workshop } from './workshop.ts'

const seed = Number(process.env.PROOF_SEED ?? 1)
/** Each of these starts git a few dozen times. */
const numRuns = Math.ceil(Number(process.env.PROOF_RUNS ?? 300) / 20)

const MINUTE = 60_000
/** Pauses that nobody chose, after which the loop takes its unjudged work back. */
const CUT_SHORT = ['budget', 'timeout', 'error']

const files = fc.constantFrom(
  ...['90', '70', '50', '95', '200'].map((score) => ({ score })),
  { score: '60', broken: '' },
  { broken: null },
  { score: null },
  { ruler: 'bent' },
  { score: '80', extra: 'new' },
)
const held = fc.constantFrom(false, false, true)
const turn = fc.tuple(
  fc.array(fc.record({ held, files }), { minLength: 1, maxLength: 2 }),
  fc.record({ held, error: fc.constantFrom(...Array(7).fill(undefined), 'AUTH') }),
)
const VERBS = ['pause', 'resume', 'resume', 'resume', 'stop', 'undo', 'undo all', 'redo', 'extend 1']
const deed = fc.oneof(
  { weight: 5, arbitrary: fc.constant('release') },
  { weight: 4, arbitrary: fc.constantFrom(...VERBS).map((verb) => `/loop ${verb}`) },
  { weight: 4, arbitrary: fc.constantFrom('cancel', 'advance', 'save', 'reload', 'kill', 'term') },
)
const sequence = fc.record({
  judge: fc.constantFrom('--check check --minimize measure', '--check check', '--minimize measure --target 50'),
  limit: fc.constantFrom('', '', '--max-tokens 500', '--timeout 2m', '--on-restart continue'),
  moves: fc.array(turn, { minLength: 3, maxLength: 6 }).map((turns) => turns.flat(2)),
  heldCommands: fc.array(fc.constantFrom(false, false, false, false, true), { maxLength: 20, size: 'max' }),
  /** A deed waits for rest, or for that many rows after the last. */
  steps: fc.array(fc.record({ deed, after: fc.option(fc.nat(12), { freq: 2 }) }), { maxLength: 10, size: 'max' }),
})

async function play({ judge, limit, moves, heldCommands, steps }) {
  await using shop = new Workshop(moves, heldCommands)
  await shop.boot()
  const session = await shop.session()
  let notes = {}
  /** A person can bring a bad round back, and stop leaves the files as they are. */
  let promised = true
  const atRest = () => {
    const { view, agent } = session
    const restoring = shop.ctx.sessionProjections.stateOf(agent.session, 'loop').loop.workspace.pending !== null
    const quiet = view.phase !== 'running' && !view.finishing && !restoring && agent.status === 'idle'
    return quiet || shop.model.held.size > 0 || shop.commandsHeld > 0
  }
  const isNoWorse = () => {
    const { score, ruler, broken } = shop.files
    const measured = !judge.includes('measure') || Number(score) <= Number(PROJECT.score)
    return ruler === PROJECT.ruler && measured && (!judge.includes('check') || broken === undefined)
  }
  async function rest() {
    await eventually(atRest)
    if (promised && CUT_SHORT.includes(session.view.reason)) await eventually(isNoWorse)
    assert.equal(shop.files.notes, notes.notes, "a person's file was touched")
    assert.deepEqual(
      shop.warnings.filter((warning) => warning.startsWith('loop:')),
      [],
    )
    const live = shop.ctx.sessionProjections.checkpoint(session.agent.session).loop.val
    assert.deepEqual(live, session.rows.reduce(fold, INITIAL), 'the live state is not a fresh fold of the log')
  }
  async function restart(how) {
    await shop.ctx.sessions.flush(session.agent.session)
    await shop.restart(how, { settle: false })
  }
  const deeds = {
    release: () => shop.release(),
    cancel: () => session.agent.cancel({ kind: 'user' }, { keepInbox: true }),
    advance: () => shop.clock.advance(3 * MINUTE),
    save: () => shop.put((notes = { notes: `Note ${session.rows.length}` })),
    reload: () => shop.unload().then(() => shop.load()),
    kill: () => restart('kill'),
    term: () => restart('term'),
  }

  try {
    assert.equal((await session.type(`/loop 3 ${judge} --protect ruler ${limit} Improve it`)).kind, 'success')
    for (const { deed: what, after } of steps) {
      // What is saved or lost while a tool runs has no one owner. The soak kills a host at any moment.
      const races = after !== null && !['save', 'kill', 'term'].includes(what)
      await (races ? rowsPass(session, after, atRest) : rest())
      if (what === '/loop redo' || what === '/loop stop') promised = false
      await (what in deeds ? deeds[what]() : session.type(what))
    }
    await rest()
    shop.calm = true
    for (let tries = 0; session.view.phase !== 'ended'; tries++) {
      assert.ok(tries < 10, 'the loop never ended')
      shop.release()
      await rest()
      if (session.view.maxTokens > 0) await session.type('/loop edit --max-tokens 1m')
      // Whatever a person brought back may keep the loop from resuming.
      if (session.view.phase === 'paused') await session.type(promised || tries < 3 ? '/loop resume' : '/loop stop')
    }
    await rest()
    if (promised) assert.ok(isNoWorse(), `the project is worse: ${JSON.stringify(shop.files)}`)

    const left = shop.files
    const undone = await session.type('/loop undo all')
    assert.deepEqual(shop.files, { ...PROJECT, ...notes }, `undo all did not restore the start: ${undone.text}`)
    if (undone.kind === 'error') return
    await session.type('/loop redo')
    assert.deepEqual(shop.files, left, 'redo did not bring the work back')
  } catch (error) {
    const facts = session.facts.map(({ v: _v, loop: _loop, said: _said, ...fact }) =>
      JSON.stringify(fact).slice(0, 200),
    )
    const state = `${session.view.phase} ${session.view.reason} ${JSON.stringify(shop.files)}`
    throw new Error([error.message, state, ...facts.slice(-40)].join('\n'), { cause: error })
  }
}

async function rowsPass(session, count: number, atRest: () => boolean) {
  const { promise, resolve } = Promise.withResolvers<void>()
  const until = session.agent.session.seq + count
  const passed = () => session.agent.session.seq >= until
  const off = session.rig.ctx.on('session/event', () => passed() && resolve())
  await Promise.race([promise, eventually(() => passed() || atRest())]).finally(off)
}

test(
  `a judged loop keeps its promise through ${numRuns} random sequences`,
  () =>
    fc.assert(fc.asyncProperty(fc.limitShrink(fc.noBias(sequence), 10), play), {
      seed,
      numRuns,
      path: process.env.PROOF_PATH,
    }),
  600_000 + numRuns * 60_000,
)
