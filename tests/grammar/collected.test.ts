// Lines of the kind that people type into other loop tools, with what each means.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'bun:test'
import { parse } from '../../core/command/grammar/index.ts'
import { labelled, reading } from './reading.ts'

const SETS = readdirSync(join(import.meta.dir, 'lines'))

test.each(SETS)('no line of %s is misread, and few clear ones are refused', (name) => {
  const rows = labelled(name).map((row) => ({ ...row, read: reading(row.line) }))
  const clear = rows.filter((row) => row.clear)
  expect(clear).not.toBeEmpty()
  expect(rows.filter(({ read, meant }) => read !== 'refused' && read !== meant)).toEqual([])
  expect(clear.filter(({ read }) => read === 'refused').length).toBeLessThanOrEqual(clear.length / 20)
})

/** The verb and the limits, without the texts, which keep whatever was typed. */
function planOf(line) {
  const { verb = 'refused', request = {} } = parse(line)
  return [verb, ...Object.entries(request).filter(([, value]) => typeof value === 'number')].join(' ')
}

test.each([
  ['no-break spaces', (line) => line.replaceAll(' ', '\u00A0')],
  ['double spaces', (line) => line.replaceAll(' ', '  ')],
  ['no space after a comma', (line) => line.replaceAll(', ', ',')],
  ['line breaks for commas', (line) => line.replaceAll(', ', '\r\n')],
  ['capitals', (line) => line.toUpperCase()],
  ...['.', '…', ' thx', '，谢谢', ' 🙏', '\u200B'].map((end) => [`"${end}" at its end`, (line) => line + end]),
])('with %s, a line gets the same plan or a refusal', (_name, retyped) => {
  const lines = SETS.flatMap(labelled).map(({ line }) => line)
  expect(lines.filter((line) => ![planOf(line), 'refused'].includes(planOf(retyped(line))))).toEqual([])
})
