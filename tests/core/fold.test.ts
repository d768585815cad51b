// Given these rows, the fold shows this.
import { expect, test } from 'bun:test'
import { createFold, fold, INITIAL, view } from '../../projection.ts'
import { called, ended, fact, foldAll, opened, replied, reportAfter, row, started, wholeRound } from './rows.ts'

const shown = (...rows) => view(foldAll(rows))
const reopened = (time = 0) => row('session/end-seed', {}, time)
const personsTurn = [
  row('turn/start'),
  row('user/message', { id: 'x', source: { kind: 'user' } }),
  replied('Hi'),
  ended(),
]

test("a row that is not the loop's own leaves the loop and its view as they were", () => {
  for (const state of [INITIAL, foldAll([started(), wholeRound(1)])]) {
    for (const each of [...personsTurn, ...called('read', {}, 'x'), row('assistant/chunk')]) {
      expect(fold(state, each).loop).toBe(state.loop)
      expect(view(fold(state, each))).toBe(view(state))
    }
  }
})

test('typed text cannot pass for a fact, nor a marker for a round', () => {
  const typed = row('command/run', { ...fact({ type: 'ended', reason: 'stopped' }).data, commandId: 'cmd-1' })
  const marker = row('user/message', {
    id: 'x',
    source: { kind: 'user' },
    content: [{ type: 'text', text: '[loop round 1/3]' }],
  })
  expect(shown(started(), typed, row('turn/start'), marker, ended())).toMatchObject({ phase: 'running', completed: 0 })
})

test.each([
  [{ kind: 'completed' }, 1],
  [{ kind: 'aborted', reason: { kind: 'user' } }, 0],
  [{ kind: 'error', error: { code: 'AUTH', message: 'No' } }, 0],
  [{ kind: 'max-tokens' }, 0],
  [{ kind: 'interrupted' }, 0],
  [{ kind: 'something-new' }, 0],
])('a turn that ends as %j counts %d', (reason, completed) => {
  expect(shown(started(), opened(1), ended(reason))).toMatchObject({ completed })
})

test("a round with no turn/end is not completed by the next turn's", () => {
  expect(shown(started(), opened(1), personsTurn)).toMatchObject({ completed: 0, tokens: { input: 0 } })
})

test('a log that is opened again shows a live loop as paused, and any other as it was', () => {
  expect(shown(started(), opened(1), reopened())).toMatchObject({ phase: 'paused', reason: 'restart' })
  const pausing = fact({ type: 'paused', reason: 'user' })
  expect(shown(started(), opened(1), pausing, reopened())).toMatchObject({ reason: 'user', finishing: false })
  expect(shown(started(), fact({ type: 'ended', reason: 'stopped' }), reopened())).toMatchObject({ reason: 'stopped' })
})

test('neither pauses nor downtime count as active time', () => {
  const rows = [
    started(),
    fact({ type: 'paused', reason: 'user' }, 100),
    fact({ type: 'resumed', session: 'here' }, 5000),
    opened(1, 5050),
    reopened(90_000),
  ]
  expect(shown(rows)).toMatchObject({ activeMs: 150, activeSince: null })
})

test('a forked subagent does not inherit the loop', () => {
  expect(shown(started(), reopened(), row('subagent/descriptor'))).toBeNull()
})

test("the report has each round's tools, files and the reply's first line", () => {
  const write = (path) => called('write', { file_path: path }, 'ok')
  const work = [write('a.ts'), write('a.ts'), write('b.ts'), called('read', { file_path: 'c.ts' }, 'x')].flat()
  const { rounds } = reportAfter(started(), wholeRound(1, ...work, replied('\nFixed it.\nDetails')))
  expect(rounds).toMatchObject([
    {
      round: 1,
      outcome: 'completed',
      tools: 4,
      filesChanged: 2,
      files: [{ path: 'a.ts' }, { path: 'b.ts' }],
      reply: 'Fixed it.',
    },
  ])
})

test('the state stays under 10 KB however many rounds run, whatever they hold', () => {
  const long = '很长的一段话'.repeat(500)
  const work = Array.from({ length: 25 }, (_, file) => called('write', { file_path: `${long}/${file}` }, long)).flat()
  const check = fact({ type: 'checked', verdict: 'failed', exitCode: 1, timedOut: false, output: 'x'.repeat(2000) })
  const rounds = Array.from({ length: 100 }, (_, index) => [wholeRound(index + 1, ...work, replied(long, 1e6)), check])
  const state = foldAll([started({ rounds: 0, until: 'check' }), check, ...rounds, opened(101), work])
  expect(view(state)).toMatchObject({ completed: 100 })
  expect(Buffer.byteLength(JSON.stringify(state))).toBeLessThan(10_000)
})

test('a row that the fold cannot read is reported, and pauses the loop', () => {
  const problems = []
  const state = createFold((problem) => problems.push(problem))(foldAll([started(), opened(1)]), row('turn/end', {}))
  expect(problems).toEqual([expect.stringContaining('(turn/end) cannot be read')])
  expect(view(state)).toMatchObject({ phase: 'paused', reason: 'error', detail: problems[0] })
})

test('the history has every round, and gives what is spent between rounds to the one before', () => {
  const spent = fact({ type: 'spent', model: 'main/model', tokens: { input: 5, output: 0, cacheRead: 0 } })
  const all = Array.from({ length: 200 }, (_, index) => [wholeRound(index + 1, replied(`Reply ${index + 1}`)), spent])
  const { rounds, totals } = reportAfter(started({ rounds: 0 }), ...all)
  expect(rounds.map(({ round, reply, tokens }) => [round, reply, tokens.input])).toEqual(
    all.map((_, index) => [index + 1, `Reply ${index + 1}`, 105]),
  )
  expect(totals).toMatchObject({ rounds: 200, tokens: { input: 21_000 } })
})

test.each([
  [
    { counted: true, rounds: 3, everyMs: 1000 },
    { mode: 'counted', rounds: 3, maxRounds: 0 },
  ],
  [
    { counted: false, rounds: 20, everyMs: 0 },
    { mode: 'open', rounds: 20, maxRounds: 20 },
  ],
  [
    { counted: false, rounds: 0, everyMs: 1000 },
    { mode: 'interval', rounds: 0, maxRounds: 0 },
  ],
])('a format 1 plan with %j is %j', (stored, plan) => {
  const start = JSON.parse(started({ ...stored, mode: undefined }).data.args)
  expect(shown(fact({ ...start, v: 1 }))).toMatchObject(plan)
})

test("a workflow's agent stays the loop's when another workflow of that name ends first", () => {
  const workflow = (jobId) => row('job/registered', { jobId, kind: 'workflow', label: 'audit' })
  const agent = row('subagent/catalog', { childId: 'child', label: 'audit child 1' })
  const rows = [started(), wholeRound(1, workflow('one'), workflow('two')), agent, row('job/settled', { jobId: 'one' })]
  expect(foldAll(rows).work.subagents).toMatchObject([{ id: 'child', owner: { loop: 'a', round: 1 } }])
  expect(foldAll([...rows, row('job/settled', { jobId: 'two' })]).work.subagents).toBeEmpty()
})
