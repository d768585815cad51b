// The page's dictionaries: the browser half's words, and the sentences that it shares with the host half.
import { en } from '../core/wording/en.ts'
import type { Key, Params } from '../core/wording/index.ts'
import { translate } from '../core/wording/translate.ts'
import { packedChinese, packedWords } from './macros.ts' with { type: 'macro' }
import type { Word } from './words.ts'

export type Speak = (key: Word | Key, params?: Params) => string

export const NAMESPACE = 'loop'

const chinese = packedChinese().split('\n')
const rows = [
  ...Object.entries(en).map((entry, index) => [...entry, chinese[index]]),
  ...packedWords()
    .split('\n')
    .map((row) => row.split('^')),
]
const column = (index: number): Record<string, string> => Object.fromEntries(rows.map((row) => [row[0], row[index]]))

export const DICTIONARIES = { en: column(1), zh: column(2) }

export function headline(t: Speak, state: Word): string {
  return t('alert', { state: t(state).toLowerCase() })
}

/** Says an answer of the host half, which is always English, in the page's language. */
export function retell(t: Speak, answer: string): string {
  return t('language') === 'zh' ? translate(answer, t) : answer
}
