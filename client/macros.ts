// Runs when the bundle is built, and only the results go into it, to keep it small.
import { en } from '../core/wording/en.ts'
import type { Key } from '../core/wording/index.ts'
import { zh } from '../core/wording/zh.ts'
import css from './styles.css' with { type: 'text' }

/** The style sheet without its comments and spacing. */
export function stylesheet(): string {
  return css
    .replace(/\/\*.*?\*\//gs, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([{};,>]) ?|(:) /g, '$1$2')
    .replaceAll(';}', '}')
    .trim()
}

/** The Chinese templates in the order of the English ones, so that each key is bundled once. */
export function chineseInOrder(): string[] {
  return (Object.keys(en) as Key[]).map((key) => zh[key] ?? en[key])
}
