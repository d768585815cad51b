// The figures and verdicts that the Loop tab shows.
import { expect, test } from 'bun:test'
import { formatMeasure, standingMeasure, verdictOf } from '../../client/review/figures.ts'
import { view } from './fixtures.ts'

test('a measure keeps every digit of a large count, and six of a fraction', () => {
  expect([12_345_678, 1234.56789, 0.000123456789].map(formatMeasure)).toEqual(['12,345,678', '1,234.57', '0.000123457'])
})

test('a round that lost is shown as undone only if its changes are gone', () => {
  const lost = { verdict: 'undone', undone: false, filesChanged: 1 }
  expect(verdictOf(lost)).toBeNull()
  expect(verdictOf({ ...lost, undone: true })).toBe('undone')
  expect(verdictOf({ ...lost, filesChanged: 0 })).toBe('undone')
})

test('the measure falls back to the last round that stands', () => {
  const loop = view({ measure: { baseline: 100, best: 70, round: 2 } })
  const keeping = (last) =>
    [90, 70].map((measure, index) => ({ round: index + 1, verdict: 'kept', measure, undone: index >= last }))
  expect([2, 1, 0].map((last) => standingMeasure(loop, keeping(last)))).toMatchObject([
    { best: 70, round: 2 },
    { best: 90, round: 1 },
    { best: 100, round: 0 },
  ])
})
