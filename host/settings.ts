// The plugin's settings, live through the host's own service, and the `config` verb.
import type { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import type { Intent } from '../core/grammar/index.ts'
import type { Conditions } from '../core/plan.ts'
import {
  type NumberKey,
  NUMBERS,
  parseSetting,
  ROUTE_PATTERN,
  SETTING_KEYS,
  type SettingKey,
  type Settings,
  settingValue,
} from '../core/settings.ts'
import { type Answer, answer, isAnswer, refuse, say, verbatim } from '../core/wording/index.ts'
import { bindSettings, editable, NAMESPACE, onConfigEdited, optional, unwrapConfig } from './compat.ts'
import { messageOf } from './host.ts'

function count(key: NumberKey): Schema<number> {
  const { min, max, default: value } = NUMBERS[key]
  return editable(Schema.natural().min(min).max(max).default(value))
}

const money = Schema.number().min(0)

export const Config: Schema<Settings> = Schema.object({
  enabled: editable(Schema.boolean().default(true)),
  tools: editable(Schema.boolean().default(true)),
  defaultRounds: count('defaultRounds'),
  stallRounds: count('stallRounds'),
  maxContinuations: count('maxContinuations'),
  repeatLimit: count('repeatLimit'),
  checkTimeoutSeconds: count('checkTimeoutSeconds'),
  fallback: editable(Schema.object({ models: Schema.array(Schema.string().pattern(ROUTE_PATTERN)).default([]) })),
  prices: editable(
    Schema.dict(Schema.object({ input: money.required(), output: money.required(), cacheRead: money })).default({}),
  ),
})

export class SettingsStore {
  readonly #config: Settings
  readonly #listeners: (() => void)[] = []
  readonly #changed = (): void => this.#listeners.forEach((listener) => listener())
  #scope: Context | undefined
  #read: (() => Settings) | undefined

  constructor(ctx: Context, config: Settings) {
    this.#config = config
    onConfigEdited(ctx, this.#changed)
    ctx.inject(['settings'], (scope) => {
      this.#scope = scope
      scope.effect(() => () => void (this.#scope = this.#read = undefined))
      const fault = this.fault()
      if (fault !== undefined) ctx.logger.warn(`loop: ${fault}`)
    })
  }

  get(): Settings {
    return this.#read?.() ?? unwrapConfig(this.#config)
  }

  watch(listener: () => void): void {
    this.#listeners.push(listener)
  }

  disabled(): Conditions['disabled'] {
    if (process.env.DSH_DISABLE_LOOP) return 'variable'
    return this.get().enabled ? undefined : 'setting'
  }

  /** Why the stored settings cannot be used. Asking tries them again, so that a corrected file needs no restart. */
  fault(): string | undefined {
    if (this.#scope === undefined || this.#read !== undefined) return undefined
    try {
      this.#read = bindSettings(this.#scope, Config, this.#config, this.#changed)
    } catch (error) {
      return messageOf(error)
    }
    this.#changed()
    return undefined
  }

  async configure({ key, value, reset }: Extract<Intent, { verb: 'config' }>): Promise<Answer> {
    const fault = this.fault()
    if (fault !== undefined) return refuse(say('config.broken'), verbatim(fault))
    if (key === undefined) return answer(say('config.all'), ...SETTING_KEYS.map((each) => this.#show(each)))
    if (value === undefined && !reset) return answer(this.#show(key))
    const parsed = value === undefined ? undefined : parseSetting(key, value)
    if (parsed !== undefined && isAnswer(parsed)) return parsed
    const service = this.#scope && optional(this.#scope, 'settings')
    if (service === undefined) return refuse(say('config.no-service'))
    const path = key.split('.')
    try {
      await service.mutate(NAMESPACE, [parsed ? { op: 'set', path, ...parsed } : { op: 'unset', path }])
    } catch (error) {
      return refuse(say('config.failed', { key }), verbatim(messageOf(error)))
    }
    return answer(say('config.saved'), this.#show(key))
  }

  #show(key: SettingKey): string {
    return verbatim(`${key}: ${JSON.stringify(settingValue(this.get(), key))}`)
  }
}
