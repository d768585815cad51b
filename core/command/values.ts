// The kinds of value that an option can take. Each reads what was typed, and prints a value so that it reads back.
import { formatDuration, LONGEST_DURATION, normalise, parseCount, parseDuration, SECOND } from '../text/units.ts'

export interface Kind<Value> {
  /** `undefined` for a text that is no such value. */
  read(text: string, quoted: boolean): Value | undefined
  print(value: Value): string
  /** Set where any text is a value, so that only quotes or a space can end one. */
  free?: true
  choices?: readonly string[]
}

const SCALES: Record<string, number> = { '': 1, k: 1e3, thousand: 1e3, 万: 1e4, m: 1e6, million: 1e6, 亿: 1e8 }

const plain = new Intl.NumberFormat('en', { useGrouping: false, maximumSignificantDigits: 21 })

export function quote(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&')}"`
}

export function inRange(ms: number | undefined): ms is number {
  return ms !== undefined && ms >= SECOND && ms <= LONGEST_DURATION
}

/** Separators count only between groups of three digits: `1,5` is a fraction in much of the world. */
function readNumber(text: string): number | undefined {
  if (!/^[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[,_]\d{3})+)(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?$/.test(text)) return undefined
  const value = Number(text.replace(/[,_]/g, ''))
  return Number.isFinite(value) ? value : undefined
}

function readAmount(text: string): number | undefined {
  const [, digits = '', scale = ''] = /^([\d.,_]+) ?(\p{L}*)$/u.exec(text) ?? []
  // `2.000` is two thousand in much of the world.
  if (scale === '' && digits.includes('.')) return undefined
  const scaled = (readNumber(digits) ?? 0) * (SCALES[scale] ?? 0)
  const value = scale === '' ? scaled : Number(scaled.toPrecision(15))
  return Number.isSafeInteger(value) && value > 0 ? value : undefined
}

function readMoney(text: string): number | undefined {
  const value = readNumber(text.replace(/^[$¥€£]| ?(?:[$¥€£元]|美元|usd|dollars?)$/, ''))
  return value !== undefined && value > 0 && value <= Number.MAX_SAFE_INTEGER ? value : undefined
}

function readDuration(text: string): number | undefined {
  const ms = parseDuration(text)
  return inRange(ms) ? ms : undefined
}

function readText(text: string): string | undefined {
  return text.trim() === '' ? undefined : text
}

/** A limit, which `none` switches off. Off is 0. */
function limit(read: (text: string) => number | undefined, print: (value: number) => string): Kind<number> {
  return {
    read: (text) => (normalise(text) === 'none' ? 0 : read(normalise(text))),
    print: (value) => (value === 0 ? 'none' : print(value)),
  }
}

/** A value that a bare `none` removes. */
function removable<Value>(kind: Kind<Value>): Kind<Value | null> {
  return {
    ...kind,
    read: (text, quoted) => (!quoted && normalise(text) === 'none' ? null : kind.read(text, quoted)),
    print: (value) => (value === null ? 'none' : kind.print(value)),
  }
}

function oneOf<const Choice extends string>(...choices: Choice[]): Kind<Choice> {
  return { read: (text) => choices.find((choice) => choice === normalise(text)), print: String, choices }
}

const text: Kind<string> = { read: readText, print: quote, free: true }
const flag: Kind<boolean> = { read: () => undefined, print: () => '' }

export const VALUES = {
  flag,
  count: { ...limit(parseCount, String), print: String } as Kind<number>,
  interval: limit(readDuration, formatDuration),
  duration: limit((typed) => (typed === '0' ? 0 : readDuration(typed)), formatDuration),
  amount: limit(readAmount, String),
  money: limit(readMoney, plain.format),
  number: removable<number>({ read: (typed) => readNumber(normalise(typed).replace('−', '-')), print: String }),
  command: removable(text),
  path: text,
  glob: removable(text),
  context: oneOf('keep', 'compact', 'fresh'),
  restart: oneOf('pause', 'continue'),
}

export type KindName = keyof typeof VALUES
export type ValueOf<Name extends KindName> = (typeof VALUES)[Name] extends Kind<infer Value> ? Value : never
