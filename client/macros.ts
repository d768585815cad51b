// Runs when the bundle is built, and only the results go into it, to keep it small.
import { en } from '../core/wording/en.ts'
import type { Key } from '../core/wording/index.ts'
import { zh } from '../core/wording/zh.ts'
import css from './styles.css' with { type: 'text' }
import { WORDS } from './words.ts'

/** The style sheet without its comments and spacing. */
export function stylesheet(): string {
  return css
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,>]) ?|(:) /g, '$1$2')
    .replace(/='([\w-]+)'/g, '=$1')
    .replaceAll(';}', '}')
    .trim()
}

/** The Chinese sentences, a line each, in the order of the English ones so that each key is bundled once. */
export function packedChinese(): string {
  return (Object.keys(en) as Key[]).map((key) => zh[key] ?? en[key]).join('\n')
}

/** A line for each word: its key, English and Chinese, with `^` between. */
export function packedWords(): string {
  return Object.entries(WORDS)
    .map((entry) => entry.flat().join('^'))
    .join('\n')
}
