// The settings, their defaults and limits, and how a typed value is read.
import { z } from 'zod'
import { type Policy, prices } from '../loop/plan.ts'
import { normalise, parseCount } from '../text/units.ts'
import { type Answer, refuse, say, type Sentence } from '../text/answer.ts'

export interface Settings {
  enabled: boolean
  tools: boolean
  rescue: (typeof RESCUE_MODES)[number]
  snapshots: boolean
  defaultRounds: number
  stallRounds: number
  maxContinuations: number
  repeatLimit: number
  checkTimeoutSeconds: number
  fallback: { models: string[] }
  /** Money for a million tokens, by `provider/model` or by the model alone. */
  prices: Policy['prices']
  /** It often holds a secret, so it is not among the keys that are typed or shown. */
  notifyCommand: string
}

const SWITCHES = ['enabled', 'tools', 'snapshots'] as const

export const RESCUE_MODES = ['loops', 'everywhere'] as const

export const NUMBERS = {
  defaultRounds: { min: 1, max: 10_000, default: 20 },
  stallRounds: { min: 0, max: 1000, default: 3 },
  maxContinuations: { min: 0, max: 100, default: 3 },
  repeatLimit: { min: 0, max: 1000, default: 10 },
  checkTimeoutSeconds: { min: 1, max: 86_400, default: 600 },
} as const

export type NumberKey = keyof typeof NUMBERS
export type SettingKey = (typeof SWITCHES)[number] | NumberKey | 'rescue' | 'fallback.models' | 'prices'

export const SETTING_KEYS = [
  ...SWITCHES,
  ...Object.keys(NUMBERS),
  'rescue',
  'fallback.models',
  'prices',
] as SettingKey[]

/** `/loop config` says only whether this one is set. */
export const SECRET_KEY = 'notifyCommand'

export const ROUTE_PATTERN = /^[^\s/]+\/\S+$/

/** A misspelt field would otherwise be dropped, and its tokens charged at another price. */
const TYPED_PRICES = z.record(z.string(), prices.valueType.strict())

export function settingValue(settings: Settings, key: SettingKey): unknown {
  return key === 'fallback.models' ? settings.fallback.models : settings[key]
}

/** Reads a typed value for `key`, or says what the setting takes. */
export function parseSetting(key: SettingKey, typed: string): { value: unknown } | Answer {
  const text = typed.normalize('NFKC').replace(/[“”]/g, '"').replace(/[‘’]/g, "'").trim()
  const checked = (value: unknown, takes: Sentence): { value: unknown } | Answer =>
    value === undefined ? refuse(say('config.bad', { key, value: typed, takes })) : { value }
  switch (key) {
    case 'enabled':
    case 'tools':
    case 'snapshots':
      return checked(parseSwitch(text), say('takes.switch'))
    case 'rescue':
      return checked(
        RESCUE_MODES.find((mode) => mode === normalise(text)),
        say('takes.rescue'),
      )
    case 'fallback.models':
      return checked(parseRoutes(text), say('takes.routes'))
    case 'prices':
      return checked(parsePrices(text), say('takes.prices'))
    default: {
      const { min, max } = NUMBERS[key]
      const value = parseCount(text) ?? -1
      return checked(value >= min && value <= max ? value : undefined, say('takes.range', { min, max }))
    }
  }
}

function parseSwitch(text: string): boolean | undefined {
  if (/^(true|on|yes)$/.test(normalise(text))) return true
  return /^(false|off|no)$/.test(normalise(text)) ? false : undefined
}

function parseRoutes(text: string): string[] | undefined {
  const routes = normalise(text) === 'none' ? [] : text.split(/[\s,、"'[\]]+/).filter(Boolean)
  return routes.every((route) => ROUTE_PATTERN.test(route)) ? routes : undefined
}

function parsePrices(text: string): unknown {
  try {
    return TYPED_PRICES.parse(JSON.parse(text))
  } catch {
    return undefined
  }
}

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}
