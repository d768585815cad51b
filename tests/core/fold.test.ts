// Given these rows, the fold shows this.
import { expect, test } from 'bun:test'
import { readRounds } from '../../core/report.ts'
import { fold, INITIAL, view } from '../../projection.ts'
import { called, ended, fact, foldAll, opened, replied, row, started, wholeRound } from './rows.ts'

const shown = (...rows) => view(foldAll(rows))
const reopened = (time = 0) => row('session/end-seed', {}, time)
const personsTurn = [
  row('turn/start'),
  row('user/message', { id: 'x', source: { kind: 'user' } }),
  replied('Hi'),
  ended(),
]

test("a row that is not the loop's own returns the same state", () => {
  for (const state of [INITIAL, foldAll([started(), wholeRound(1)])]) {
    for (const each of [...personsTurn, ...called('read', {}, 'x'), row('assistant/chunk')])
      expect(fold(state, each)).toBe(state)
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
  const { report } = shown(started(), wholeRound(1, ...work, replied('\nFixed it.\nDetails')))
  expect(readRounds(report)).toMatchObject([
    { round: 1, outcome: 'completed', tools: 4, filesChanged: 2, files: ['a.ts', 'b.ts'], reply: 'Fixed it.' },
  ])
})

test('the state stays under 16 KB however many rounds run, whatever they hold', () => {
  const long = '很长的一段话'.repeat(500)
  const work = Array.from({ length: 25 }, (_, file) => called('write', { file_path: `${long}/${file}` }, long)).flat()
  const check = fact({ type: 'checked', verdict: 'failed', exitCode: 1, timedOut: false, output: 'x'.repeat(2000) })
  const rounds = Array.from({ length: 100 }, (_, index) => [wholeRound(index + 1, ...work, replied(long, 1e6)), check])
  const state = foldAll([started({ rounds: 0, until: 'check' }), ...rounds, opened(101), work])
  expect(view(state)).toMatchObject({ completed: 100, totals: { tools: 2525 } })
  expect(Buffer.byteLength(JSON.stringify(state))).toBeLessThan(16_000)
})
