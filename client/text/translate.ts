// Says the page's own words, and the host half's sentences, in the page's language.
import { NAMESPACE } from '../../core/command/rpc.ts'
import { type Catalogue, type Line, render } from '../../core/text/answer.ts'
import { en } from '../../core/text/en/index.ts'
import { zh } from '../../core/text/zh/index.ts'
import type { Dispose, Locale } from '../host/types.ts'
import { type Word, WORDS } from './words.ts'

/** Follows the page's language. When that changes, the host draws every piece again. */
export let t: (word: Word, params?: Record<string, string | number>) => string

function dictionary(column: 0 | 1): Record<string, string> {
  return Object.fromEntries(Object.entries(WORDS).map(([word, pair]) => [word, pair[column]]))
}

export function addWords(locale: Locale): Dispose {
  t = locale.bind(NAMESPACE)
  return locale.register(NAMESPACE, { en: dictionary(0), zh: dictionary(1) })
}

export function catalogue(): Catalogue {
  return t('language') === 'zh' ? zh : en
}

export function tell(lines: Line | Line[]): string {
  return render(lines, catalogue())
}
