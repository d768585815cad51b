// The verbs, a row each with its arguments. A verb is one only alone or with exactly those.
import { closest } from 'fastest-levenshtein'
import { SECRET_KEY, SETTING_KEYS, type SettingKey } from '../settings.ts'
import { say } from '../../text/answer.ts'
import type { Request } from '../options.ts'
import { join, REACH, slipOf, type Typed, Unreadable } from './typed.ts'

export type Intent =
  | { verb: 'start' | 'edit'; request: Request }
  | { verb: 'bare' | 'pause' | 'resume' | 'stop' | 'next' | 'done' | 'again' | 'help' }
  | { verb: 'status' | 'history'; json: boolean }
  | { verb: 'report'; json: boolean; loop?: number }
  | { verb: 'diff'; round?: number }
  | { verb: 'undo'; to?: number | undefined; force?: boolean | undefined }
  | { verb: 'redo'; force?: boolean | undefined }
  | { verb: 'extend'; rounds: number }
  | { verb: 'config'; key?: SettingKey | typeof SECRET_KEY; value?: string; reset?: true }

export type Verb = Exclude<Intent['verb'], 'start' | 'bare'>

interface Row {
  usage?: string
  aliases?: readonly string[]
  /** For each field of the intent, the words that give it: a number if the pattern has a group, else a switch. */
  takes?: Record<string, RegExp>
  needs?: string
  /** Words that may follow and add nothing. */
  allows?: RegExp
}

const CONFIG_KEYS = [...SETTING_KEYS, SECRET_KEY] as const
const GIVES_SECRET = /^(?:set\s+)?notifycommand\s+\S/
const json = / --json(?= )/
const force = / --force(?= )/

const VERBS: Record<Verb, Row> = {
  pause: {},
  resume: {},
  stop: { aliases: ['cancel', 'clear'], allows: / (?:all|now)(?= )/ },
  next: {},
  done: {},
  extend: { usage: 'N', takes: { rounds: / \+?(0*[1-9]\d{0,8})(?= )/ }, needs: 'rounds' },
  again: {},
  edit: { usage: '[options] [prompt]' },
  status: { usage: '[--json]', aliases: ['list'], takes: { json } },
  report: { usage: '[--loop K] [--json]', takes: { json, loop: / --loop[ =](0*[1-9]\d{0,8})(?= )/ } },
  history: { usage: '[--json]', takes: { json } },
  diff: { usage: '[N]', takes: { round: / (0*[1-9]\d{0,8})(?= )/ } },
  undo: { usage: '[all | --to N] [--force]', takes: { force, to: / (?:--to[ =](\d{1,9})|all)(?= )/ } },
  redo: { usage: '[--force]', takes: { force } },
  config: { usage: '[key [value] | reset key]' },
  help: { aliases: ['-h', '?'] },
}

export const VERB_NAMES = Object.keys(VERBS) as Verb[]

/** Other tools write `--stop`. */
export function verbNamed(word: string): Verb | undefined {
  const name = word.replace(/^--/, '')
  return VERB_NAMES.find((verb) => verb === name || VERBS[verb].aliases?.includes(name))
}

export function usageOf(verb: Verb): string {
  return join(verb, VERBS[verb].usage)
}

/** The intent, if what follows `from` is exactly the verb's arguments. */
export function readArguments(verb: Verb, line: Typed, from: number): Intent | undefined {
  if (line.text.length - from > REACH) return undefined
  const { takes = {}, needs, allows = /^$/ } = VERBS[verb]
  let rest = `${line.after(from).replace(/\s+/g, ' ')} `.replace(/ [–—]{1,2}/g, ' --').replace(allows, '')
  const intent: Record<string, unknown> = { verb }
  for (const [field, pattern] of Object.entries(takes)) {
    const match = pattern.exec(rest)
    if (pattern === json || pattern === force) intent[field] = match !== null
    else if (match !== null) intent[field] = Number(match[1] ?? 0)
    rest = rest.replace(pattern, '')
  }
  return rest.trim() === '' && (needs === undefined || needs in intent) ? (intent as Intent) : undefined
}

/** `undefined` for a sentence that only begins with the word, such as "config the linter". */
export function readConfig(line: Typed, from: number): Intent | undefined {
  const second = line.wordAt(from)
  if (second === undefined) return { verb: 'config' }
  if (GIVES_SECRET.test(line.after(second.from))) throw new Unreadable(say('config.secret'))
  const reset = second.plain === 'reset'
  const name = reset ? line.wordAt(second.to) : second
  const misused = (...fixes: (string | false)[]): Unreadable =>
    new Unreadable(say('line.verb', { ...line.excerpt(), usage: usageOf('config') }), fixes)
  if (name === undefined) throw misused()
  if (/^(?:set|get|show|list)$/.test(name.plain)) throw misused(!reset && line.rewrite(name, ''))

  const key = CONFIG_KEYS.find((candidate) => candidate.toLowerCase() === name.plain)
  const value = line.text.slice(name.to).trim()
  if (key !== undefined) {
    if (value === '') return { verb: 'config', key, ...(reset && { reset }) }
    if (reset) throw misused()
    return { verb: 'config', key, value }
  }

  const [typed = ''] = name.plain.split(/[=:]/)
  const names = CONFIG_KEYS.map((candidate) => candidate.toLowerCase())
  const meant = CONFIG_KEYS[names.indexOf(slipOf(typed.replace(/[-_]/g, ''), names) ?? '')]
  const sentence = /^(?:the|an?|my|our|this|all)$/.test(typed) || /^\S+\s+\S+\s+\S/.test(value)
  if (meant === undefined && !reset && sentence) return undefined
  if (meant === SECRET_KEY) throw new Unreadable(say('config.secret'))
  const span = { from: name.from, to: Math.min(name.from + typed.length + 1, name.to) }
  const nearest = meant ?? closest(typed, CONFIG_KEYS)
  throw new Unreadable(say('line.setting', { ...line.excerpt(name), nearest }), [meant && line.rewrite(span, meant)], {
    maybePrompt: true,
  })
}
