// What the pill's editor and the settings page send for what was typed.
import { expect, test } from 'bun:test'
import { editArguments, type Field, fieldText } from '../../client/edit-line.ts'
import { retryWrites, settingWrites } from '../../client/writes.ts'
import { view } from './fixtures.ts'

const loop = view({ prompt: 'one\r\ntwo', everyMs: 90_000, until: 'make\ntest', maxTokens: 200_000 })

/** Stands for the form, whose controls change the line breaks of the values that they are given. */
function edited(changes: Partial<Record<Field | 'prompt', string>>) {
  return editArguments(
    loop,
    (field) => changes[field] ?? (field === 'prompt' ? 'one\ntwo' : fieldText(loop, field).replaceAll('\n', '')),
  )
}

test('an untouched editor sends nothing', () => {
  expect(fieldText(loop, 'everyMs')).toBe('1m30s')
  expect(edited({})).toBe('')
})

test('only changed fields are sent, quoted, with the prompt last', () => {
  expect(edited({ until: 'echo "a b"', prompt: '--stop' })).toBe(' --until "echo \\"a b\\"" -- --stop')
})

test('an emptied field switches its limit off', () => {
  expect(edited({ rounds: '', maxTokens: ' ' })).toBe(' --rounds 0 --max-tokens none')
})

test('a setting is written by its path, and an empty one goes back to its default', () => {
  expect(settingWrites('fallback.models', 'a/b, c/d')).toEqual([
    { op: 'set', path: ['fallback', 'models'], value: ['a/b', 'c/d'] },
  ])
  expect(settingWrites('stallRounds', '')).toEqual([{ op: 'unset', path: ['stallRounds'] }])
  expect(() => settingWrites('defaultRounds', '0')).toThrow('defaultRounds cannot be "0"')
})

test("a retry number is written by its path inside the provider's own section", () => {
  const policy = ['providers', 'acme', 'retryPolicy']
  expect(retryWrites(policy, undefined, 'maxDelayMs', '9000')).toEqual([
    { op: 'set', path: [...policy, 'mode'], value: 'normal' },
    { op: 'set', path: [...policy, 'backoff', 'maxDelayMs'], value: 9000 },
  ])
  for (const text of ['0', '-1', '1.5', 'soon', '3000000000']) {
    expect(() => retryWrites(policy, undefined, 'maxDelayMs', text)).toThrow('whole number')
  }
})

test('the first delay never ends up longer than the longest', () => {
  const policy = { mode: 'always', backoff: { initialDelayMs: 15_000, maxDelayMs: 20_000 } }
  expect(() => retryWrites([], policy, 'initialDelayMs', '20001')).toThrow('from 1 to 20000')
  expect(() => retryWrites([], policy, 'maxDelayMs', '')).toThrow('from 15000 to')
  expect(retryWrites([], policy, 'initialDelayMs', '')).toEqual([
    { op: 'set', path: ['mode'], value: 'always' },
    { op: 'unset', path: ['backoff', 'initialDelayMs'] },
  ])
})
