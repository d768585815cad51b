// What the pill's editor and the settings page send for what was typed.
import { expect, test } from 'bun:test'
import { Refusal } from '../../client/host/calls.ts'
import { changedFields, fieldText, inFieldTerms } from '../../client/pill/fields.ts'
import { pricesOf, retryWrites, settingWrites } from '../../client/settings/operations.ts'
import { say } from '../../core/text/answer.ts'
import { view } from './fixtures.ts'

test('the editor sends only the fields that differ from the loop', () => {
  const loop = view({ everyMs: 90_000, maxTokens: 200_000 })
  expect(fieldText(loop, 'everyMs')).toBe('1m30s')
  expect(changedFields({ view: loop, typed: { everyMs: '1m30s', until: '' } })).toEqual({})
  expect(changedFields({ view: loop, typed: { maxTokens: '', prompt: '--stop' } })).toEqual({
    maxTokens: '',
    prompt: '--stop',
  })
})

test("a refusal names the editor's fields, and leaves what was typed as it was", () => {
  const told = (key, params) => inFieldTerms(new Refusal([say(key, params)])).message
  expect(told('line.value', { option: '--for', words: '"--every 5m"', sample: '8h' })).toStartWith(
    'Time budget cannot take "--every 5m".',
  )
  expect(told('bad.target')).toStartWith('Target needs a measure.')
})

test('a setting is written by its path, and an empty one goes back to its default', () => {
  expect(settingWrites('fallback.models', 'a/b, c/d')).toEqual([
    { op: 'set', path: ['fallback', 'models'], value: ['a/b', 'c/d'] },
  ])
  expect(settingWrites('stallRounds', '')).toEqual([{ op: 'unset', path: ['stallRounds'] }])
  expect(() => settingWrites('defaultRounds', '0', 'Default rounds')).toThrow('Default rounds cannot be "0"')
})

test('prices are read as people type them, and a missing one is named', () => {
  expect(pricesOf({ 'a/b': { input: ' １．５ ', output: '.2', cacheRead: '' } })).toEqual({
    'a/b': { input: 1.5, output: 0.2 },
  })
  for (const output of ['', '-1', '$2', '1,5']) {
    expect(() => pricesOf({ 'a/b': { input: '1', output } })).toThrow('a/b needs a number such as 0.5 under Output')
  }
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
