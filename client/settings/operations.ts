// Turns what was typed on the settings page into writes by path, so that neighbouring fields are never touched.
import { parseSetting, type SettingKey, type Settings } from '../../core/command/settings.ts'
import { normalise, parseCount } from '../../core/text/units.ts'
import { isAnswer, say } from '../../core/text/answer.ts'
import { t } from '../text/translate.ts'
import { Objection, Refusal } from '../host/calls.ts'
import type { Write } from '../host/types.ts'

const LONGEST_TIMER_MS = 2 ** 31 - 1

/** The numbers of a provider's retry policy: where each lies in the policy, and the host's default for it. */
export const RETRY_NUMBERS = {
  maxRetries: { path: ['maxRetries'], usual: 5 },
  initialDelayMs: { path: ['backoff', 'initialDelayMs'], usual: 500 },
  maxDelayMs: { path: ['backoff', 'maxDelayMs'], usual: 10_000 },
}

export type RetryKey = keyof typeof RETRY_NUMBERS

export function valueAt(root: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root)
}

/** Throws what the setting takes, if the text is not that. */
export function settingWrites(key: SettingKey, text: string, label: string): Write[] {
  const path = key.split('.')
  if (text.trim() === '') return [{ op: 'unset', path }]
  const parsed = parseSetting(key, text)
  if (isAnswer(parsed))
    throw new Refusal(
      parsed.lines.map((line) => ('key' in line ? say(line.key, { ...line.params, key: label }) : line)),
    )
  return [{ op: 'set', path, value: parsed.value }]
}

export const PRICE_KINDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const

export type Prices = Settings['prices']
export type PriceDraft = Record<string, Partial<Record<(typeof PRICE_KINDS)[number], string>>>

function mapValues<From, To>(
  table: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value, key)]))
}

export function priceTexts(prices: Prices): PriceDraft {
  return mapValues(prices, (price) => mapValues({ ...price }, String))
}

/** Throws which price is missing or is no number. The cache's may be left empty. */
export function pricesOf(draft: PriceDraft): Prices {
  return mapValues(draft, (texts, model) => {
    const given = PRICE_KINDS.flatMap((kind) => {
      const text = normalise(texts[kind] ?? '').trim()
      if (text === '' && kind.startsWith('cache')) return []
      if (!/^\d*\.?\d+(e-\d+)?$/.test(text)) throw new Objection(t('price.bad', { model, kind: t(`price.${kind}`) }))
      return [[kind, Number(text)]]
    })
    return Object.fromEntries(given)
  })
}

export function modeWrite(at: string[], mode: unknown): Write {
  return { op: 'set', path: [...at, 'mode'], value: mode }
}

export function retryNumber(policy: unknown, key: RetryKey): number {
  const { path, usual } = RETRY_NUMBERS[key]
  return Number(valueAt(policy, path) ?? usual)
}

/** `policy` is what lies at the path `at` now. Throws what the number takes, if the text is not that. */
export function retryWrites(at: string[], policy: unknown, key: RetryKey, text: string, label: string): Write[] {
  const { path: within, usual } = RETRY_NUMBERS[key]
  const path = [...at, ...within]
  const typed = text.trim()
  const value = typed ? (parseCount(typed) ?? -1) : usual
  // The host saves a first delay that is longer than the longest, and only then finds that it cannot use it.
  const min = key === 'maxDelayMs' ? retryNumber(policy, 'initialDelayMs') : Number(key === 'initialDelayMs')
  const max = key === 'initialDelayMs' ? retryNumber(policy, 'maxDelayMs') : LONGEST_TIMER_MS
  if (value < min || value > max) {
    throw new Refusal([
      say('config.bad', { key: label, value: typed || usual, takes: say('takes.range', { min, max }) }),
    ])
  }
  // A policy is not valid without its mode.
  return [
    modeWrite(at, valueAt(policy, ['mode']) ?? 'normal'),
    typed ? { op: 'set', path, value } : { op: 'unset', path },
  ]
}
