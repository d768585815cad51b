// Loops that are judged under the soak's kills. No verdict is lost or changed, and no file is left as a step had it.
import assert from 'node:assert/strict'
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually, type Web } from '../../harness/web.ts'
import { storeOf, watchFor } from './stores.ts'

const PATIENCE_MS = 60_000
const TEST = 'the starting test'

const bash = (command) => ({ tools: [{ name: 'bash', args: { command, description: 'Work' } }] })
const read = ({ workspace }, name) => readFileSync(join(workspace, name), 'utf8').trim()

/** By round, in turn. Each can be run twice, as a kill may have it be. */
const IDEAS = [
  { reason: 'check-failed', work: () => 'touch broken; echo 0 > score' },
  { reason: 'improved', work: (round) => `echo ${9000 - round} > score; echo ${round} > ruler` },
  { reason: 'no-gain', work: (round) => `echo ${9000 + round} > score; touch useless` },
]

/** One loop that goes on through every kill, keeping one round in three. */
export async function startJudging(web: Web) {
  const reply = ({ round, step }) => (step === 0 ? bash(IDEAS[round % 3].work(round)) : 'Done.')
  const session = await web.session({ files: { score: '9000', ruler: 'true' }, reply })
  const options = '--check "sleep 0.1; test ! -f broken" --minimize "sleep 0.1; cat score" --protect ruler'
  await session.run(`/loop 0 --on-restart continue ${options} lower the score`)
  let judged = 0

  async function verdicts() {
    const { rounds } = JSON.parse(await session.run('/loop report --json'))
    const { phase, why, detail } = await session.view()
    assert.ok(phase !== 'paused' || why.key === 'why.restart', `the judged loop paused: ${why?.key} ${detail}`)
    return rounds.filter(({ verdict, undone }) => verdict === 'kept' || undone)
  }

  return {
    store: storeOf(web, session),
    async aim() {
      await eventually(
        () => session.view(),
        ({ checking }) => checking,
        PATIENCE_MS,
      )
    },
    /** Whether the log, as it stood at that time, had a round whose work was done and whose verdict was owed. */
    async wasJudgingAt(moment: number) {
      const isVerdict = ({ data }) => data.args?.includes('"type":"judged"')
      const isDone = ({ type, data }) => type === 'turn/end' && data.reason.kind === 'completed'
      const rows = (await session.rows()).filter(({ time }) => time <= moment)
      const last = rows.findLast((row) => row.type === 'turn/start' || isDone(row) || isVerdict(row))
      return last !== undefined && isDone(last)
    },
    async audit() {
      const rounds = await eventually(verdicts, ({ length }) => length > judged, PATIENCE_MS)
      judged = rounds.length
      const expected = rounds.map((_, index) => [index + 1, IDEAS[(index + 1) % 3].reason])
      assert.deepEqual(
        rounds.map(({ round, verdictReason }) => [round, verdictReason]),
        expected,
      )
    },
    async finish() {
      await session.run('/loop pause')
      const { measure } = await eventually(
        () => session.view(),
        ({ finishing }) => !finishing,
        PATIENCE_MS,
      )
      assert.deepEqual(readdirSync(session.workspace).toSorted(), ['ruler', 'score'])
      assert.deepEqual([Number(read(session, 'score')), read(session, 'ruler')], [measure.best, 'true'])
    },
  }
}

/** A round empties the test, and the kill comes about when the starting one is swapped in. */
export async function startTrials(web: Web) {
  const reply = ({ step }) => (step === 0 ? bash(': > a.test.js; touch worked') : 'Done.')
  const session = await web.session({ files: { 'a.test.js': TEST }, reply })
  const worked = join(session.workspace, 'worked')
  const store = storeOf(web, session)
  const check = 'test ! -s a.test.js || { test -f worked && sleep 0.3; false; }'

  return {
    store,
    async aim() {
      await session.run(`/loop 1 --on-restart continue --until "${check}" fix the test`)
      await watchFor(
        () => existsSync(store.journal),
        async () => (await session.view()).phase === 'paused',
      )
    },
    async audit() {
      await eventually(
        () => session.view(),
        ({ reason }) => reason === 'tests-changed',
        PATIENCE_MS,
      )
      assert.equal(read(session, 'a.test.js'), '', "the round's version of the test was lost")
      await session.run('/loop stop')
      writeFileSync(join(session.workspace, 'a.test.js'), TEST)
      rmSync(worked)
    },
  }
}
