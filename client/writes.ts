// Turns what was typed on the settings page into writes by path, so that neighbouring fields are never touched.
import { parseSetting, type SettingKey } from '../core/settings.ts'
import { parseCount } from '../core/units.ts'
import { isAnswer, say } from '../core/wording/index.ts'
import type { Write } from './host.ts'

const LONGEST_TIMER_MS = 2 ** 31 - 1

/** The numbers of a provider's retry policy: where each lies in the policy, and the least that it may be. */
export const RETRY_NUMBERS = {
  maxRetries: { path: ['maxRetries'], min: 0 },
  initialDelayMs: { path: ['backoff', 'initialDelayMs'], min: 1 },
  maxDelayMs: { path: ['backoff', 'maxDelayMs'], min: 1 },
}

export type RetryKey = keyof typeof RETRY_NUMBERS

export function valueAt(root: unknown, path: string[]): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], root)
}

/** Throws what the setting takes, if the text is not that. */
export function settingWrites(key: SettingKey, text: string): Write[] {
  const path = key.split('.')
  if (text.trim() === '') return [{ op: 'unset', path }]
  const parsed = parseSetting(key, text)
  if (isAnswer(parsed)) throw new Error(parsed.text)
  return [{ op: 'set', path, value: parsed.value }]
}

export function modeWrite(policy: string[], mode: unknown): Write {
  return { op: 'set', path: [...policy, 'mode'], value: mode }
}

/** A policy is not valid without its mode, so the present `mode` is written along with a number. */
export function retryWrites(policy: string[], mode: unknown, key: RetryKey, text: string): Write[] {
  const { path: within, min } = RETRY_NUMBERS[key]
  const path = [...policy, ...within]
  if (text.trim() === '') return [{ op: 'unset', path }]
  const value = parseCount(text.trim()) ?? -1
  if (value < min || value > LONGEST_TIMER_MS) {
    throw new Error(say('config.bad', { key, value: text, say: say('takes.range', { min, max: LONGEST_TIMER_MS }) }))
  }
  return [modeWrite(policy, mode), { op: 'set', path, value }]
}
