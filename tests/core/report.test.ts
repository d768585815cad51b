// The packed report gives back what was put in it.
import { expect, test } from 'bun:test'
import * as fc from 'fast-check'
import { addRound, amendLatest, readRounds, REPORT_ROUNDS } from '../../core/report.ts'

const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\n', '"]\n[', '\\n', '\u2028', '\ud83d'))
const record = fc.record({
  outcome: fc.constantFrom('completed', 'running', 'budget'),
  ms: fc.nat(),
  tokens: fc.record({ input: fc.nat(), output: fc.nat(), cacheRead: fc.nat() }),
  tools: fc.nat(),
  filesChanged: fc.nat(),
  files: fc.array(text, { maxLength: 3 }),
  check: fc.constantFrom(null, 'failed'),
  reply: text,
})
const rounds = fc
  .array(record, { maxLength: 2 * REPORT_ROUNDS, size: 'max' })
  .map((records) => records.map((each, index) => ({ ...each, round: index + 1 })))

test('it holds the latest rounds whole, whatever their text', async () => {
  await fc.assert(
    fc.asyncProperty(rounds, async (records) => {
      expect(readRounds(records.reduce(addRound, ''))).toEqual(records.slice(-REPORT_ROUNDS))
    }),
  )
})

test('an amendment changes the latest round alone, and leaves an empty report empty', async () => {
  await fc.assert(
    fc.asyncProperty(rounds, async (records) => {
      const amended = amendLatest(records.reduce(addRound, ''), ({ tools }) => ({ tools: tools + 1 }))
      const expected = records.map((each) => (each === records.at(-1) ? { ...each, tools: each.tools + 1 } : each))
      expect(readRounds(amended)).toEqual(expected.slice(-REPORT_ROUNDS))
    }),
    { examples: [[[]]] },
  )
})
