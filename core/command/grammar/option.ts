// Reads one `--name value` or `--name=value`.
import { say } from '../../text/answer.ts'
import { formatDuration } from '../../text/units.ts'
import { type OptionKey, optionOf, type Request } from '../options.ts'
import { inRange, quote } from '../values.ts'
import { lookUp, USABLE_NAMES } from './foreign.ts'
import { isTrouble, phraseAtStart } from './phrases.ts'
import { opensQuote, readQuoted } from './quotes.ts'
import { whatFollows } from './sentences.ts'
import { lengthOf, respellLength } from './spoken.ts'
import { fold, REACH, slipOf, type Span, Typed, Unreadable, type Word } from './typed.ts'

/** An option's name, and whether `=` follows it. */
export interface Name extends Word {
  equals: boolean
}

export interface Given extends Span {
  request: Request
}

/** The most words in a value without quotes: `1 hour and 30 minutes`. */
const MOST_WORDS = 5

/** Commands so common that their end is known without quotes, well enough to offer. */
const USUAL_COMMAND =
  /^(?:(?:npm|pnpm|yarn|bun) (?:run \S+|test)|(?:cargo|go|make|dotnet|mvn|gradle) (?:test|check|build)(?: \.\S*)?|pytest|jest|tsc|\S*[/\\]\S*)(?=\s|$)/

/** The name of an option, known or not, if one starts at `from`. Without dashes, only a known `name=` is one. */
export function nameAt(line: Typed, from: number): Name | undefined {
  const [, dashes = '', name, equals] = /^(--?|[–—]{1,2})?([a-z][^\s=]*)(=)?/.exec(line.after(from)) ?? []
  if (name === undefined || (dashes === '' && !(equals && name.length > 1 && lookUp(name)))) return undefined
  const plain = (dashes === '-' ? '-' : '--') + name
  return { from, to: from + dashes.length + name.length, plain, equals: equals !== undefined }
}

export function readOption(line: Typed, name: Name): Given {
  const named = lookUp(name.plain)
  if (named === undefined) {
    const nearest = slipOf(name.plain, USABLE_NAMES)
    throw new Unreadable(say('line.option', line.excerpt(name)), [nearest && respell(line, name, nearest)], {
      maybePrompt: true,
    })
  }
  if ('lacking' in named) throw new Unreadable(say(named.lacking, line.excerpt(name)))
  if ('key' in named && optionOf(named.key).takes !== 'flag') return readValue(line, name, named.key)
  if (name.equals) {
    const word = line.wordAt(name.from) ?? name
    const meantOn = /=(?:true|yes|on|1)$/.test(word.plain)
    throw new Unreadable(say('line.flag', { option: name.plain }), [meantOn && line.rewrite(word, name.plain)])
  }
  return { ...name, request: 'key' in named ? { [named.key]: true } : named.request }
}

function respell(line: Typed, { from, to }: Span, text: string): string {
  return line.text.slice(0, from) + text + line.text.slice(to)
}

function readValue(line: Typed, name: Name, key: OptionKey): Given {
  const { name: option, sample = '', kind, takes, repeats } = optionOf(key)
  const first = line.wordAt(name.to + Number(name.equals))
  if (first === undefined || first.plain.startsWith('--') || (name.equals && first.from > name.to + 1)) {
    throw new Unreadable(say('line.no-value', { option, sample }))
  }
  const quoted = opensQuote(line.text, first.from)
  const candidates = quoted ? [readQuoted(line.text, first.from)] : bareValues(line, first, kind.free ? 1 : MOST_WORDS)
  const timed = takes === 'interval' || takes === 'duration'
  for (const candidate of candidates) {
    if (candidate === undefined) {
      throw new Unreadable(say('line.quote', { option }), [takes === 'command' && quoteUsual(line, first.from, 1)])
    }
    if (!kind.free && candidate.text.length > REACH) continue
    const ms = timed ? lengthOf(fold(candidate.text)) : undefined
    const span = { from: first.from, to: candidate.to }
    if (ms !== undefined && !inRange(ms)) throw new Unreadable(say('line.range', line.excerpt(span)))
    const value = kind.read(ms === undefined ? candidate.text : formatDuration(ms), quoted)
    if (value === undefined) continue
    if (key === 'until') refuseTime(line, span, candidate.text)
    if (takes === 'command' && !quoted && !endsCommand(line, first)) {
      throw new Unreadable(say('line.unquoted', { ...line.excerpt(first), option, sample }), [
        quoteUsual(line, first.from, 0),
      ])
    }
    return { from: name.from, to: candidate.to, request: { [key]: repeats ? [value ?? []].flat() : value } }
  }

  const { text: typed = '', to = first.to } = candidates.at(-1) ?? {}
  const text = typed.slice(0, REACH)
  const span = { from: first.from, to }
  if (timed && !/^\d+$/.test(text)) refuseTime(line, span, text)
  const mended = timed ? respellLength(fold(text)) : slipOf(fold(text), kind.choices ?? [])
  throw new Unreadable(say('line.value', { ...line.excerpt(span), option, sample }), [
    mended && respell(line, span, mended),
  ])
}

/** The runs of words that could be the value, longest first. In `--for 2h 5m`, each length stands alone. */
function bareValues(line: Typed, first: Span, most: number): { text: string; to: number }[] {
  const compact = (word: Span): boolean => /^[\d.]+[a-z]/.test(line.after(word.from))
  const words = [first]
  for (let next = line.wordAt(first.to); next !== undefined; next = line.wordAt(next.to)) {
    if (words.length === most || compact(first) || compact(next)) break
    words.push(next)
  }
  return words.map(({ to }) => ({ text: line.slice({ from: first.from, to }), to })).toReversed()
}

/** `--until 7am` and `--every monday` name a time. */
function refuseTime(line: Typed, span: Span, value: string): void {
  for (const said of [`until ${value}`, `every ${value}`].map((text) => new Typed(text))) {
    const phrase = phraseAtStart(said, 0)
    if (phrase?.to === said.text.length && isTrouble(phrase.meaning) && phrase.meaning.trouble === 'calendar') {
      throw new Unreadable(say('line.calendar', line.excerpt(span)))
    }
  }
}

/** In `--until npm test go` the command could be one word or two. Guessing wrong would fail every round. */
function endsCommand(line: Typed, word: Word): boolean {
  const next = line.wordAt(word.to)
  if (next === undefined || /^(?:true|false|none)$/.test(word.plain) || next.plain.startsWith('--')) return true
  if (/^\d/.test(next.plain)) return !/^(?:sleep|exit|timeout|test)$/.test(word.plain)
  return /[/\\]/.test(word.plain) && !next.plain.startsWith('-') && whatFollows(line.after(word.to)) !== 'unknown'
}

/** The line with the command at `from` in quotes, if it is a usual one. `skip` passes over a quote left open. */
function quoteUsual(line: Typed, from: number, skip: number): string | undefined {
  const [command] = USUAL_COMMAND.exec(line.after(from + skip)) ?? []
  if (command === undefined) return undefined
  const to = from + skip + command.length
  const rest = line.after(to)
  const ends = /^\s+\d+[smh]?\s/.test(rest) || (!/^\s+["'/-]/.test(rest) && whatFollows(rest) === 'task')
  return ends ? respell(line, { from, to }, quote(line.slice({ from: from + skip, to }))) : undefined
}
