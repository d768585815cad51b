// English answers are read back into their templates and said again in Chinese.
import { expect, test } from 'bun:test'
import { DICTIONARIES } from '../../client/speech.ts'
import { WORDS } from '../../client/words.ts'
import { en } from '../../core/wording/en.ts'
import { fill, type Key, lines, list, type Params, say, verbatim } from '../../core/wording/index.ts'
import { readSentence, translate } from '../../core/wording/translate.ts'
import { zh } from '../../core/wording/zh.ts'

const KEYS = Object.keys(en) as Key[]
const namesIn = (template: string) => [...new Set(template.match(/(?<=\{)\w+(?=\}) */g))].sort()
const inChinese = (key: Key, params: Params = {}) => fill(zh[key], params)
const chinese = (text: string) => translate(text, inChinese)

test('every sentence is read back to its own key and parameters', () => {
  for (const key of KEYS) {
    const params = Object.fromEntries(namesIn(en[key]).map((name) => [name, `<${name} $& 值>`]))
    expect(readSentence(say(key, params))).toEqual({ key, params })
    expect(chinese(say(key, params))).toBe(inChinese(key, params))
  }
})

test('every word has the same parameters in both languages', () => {
  const { en: english, zh: translated } = DICTIONARIES as Record<'en' | 'zh', Record<string, string>>
  for (const [key, template] of Object.entries(english)) {
    expect([key, namesIn(translated[key]!)]).toEqual([key, namesIn(template)])
  }
})

test('the bundle pairs each key with its own Chinese', () => {
  expect(DICTIONARIES.zh).toMatchObject(zh)
  for (const [key, pair] of Object.entries(WORDS)) expect([DICTIONARIES.en[key], DICTIONARIES.zh[key]]).toEqual(pair)
})

test('lists and nested sentences are translated too', () => {
  const plan = list([say('plan.cap', { rounds: 20 }), say('plan.every', { every: '5m' })])
  expect(chinese(say('did.start', { list: plan }))).toBe('循环已开始：最多 20 轮；每 5m 一轮。')
  const refusal = say('config.bad', { key: 'tools', value: 'x', say: say('takes.switch') })
  expect(chinese(refusal)).toBe('tools 不能是“x”。可用的值：true 或 false。')
})

test('a check command keeps its own semicolons', () => {
  const plan = list([say('plan.until', { command: 'make; 3 rounds; true' }), say('plan.one')])
  expect(chinese(say('did.start', { list: plan }))).toBe('循环已开始：直到 `make; 3 rounds; true` 通过；1 轮。')
})

test('verbatim lines and unknown lines stay as they are', () => {
  const text = lines(verbatim('3 rounds\nWait skipped.'), 'Something from a newer release.')
  expect(chinese(lines(say('did.skip'), text))).toBe(lines('已跳过等待。', text))
})

test.each(['; ', '`; ', '" is not ', 'Spent: ', 'x from cache; '])('a megabyte of %p does not hang it', (piece) => {
  const text = say('did.start', { list: piece.repeat(1e6 / piece.length) })
  const started = performance.now()
  expect(chinese(text)).toStartWith('循环已开始：')
  expect(performance.now() - started).toBeLessThan(10_000)
})
