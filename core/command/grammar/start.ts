// Reads the options and phrases that stand before the prompt.
import { formatDuration } from '../../text/units.ts'
import { formatOptions } from '../line.ts'
import type { Request } from '../options.ts'
import { type Draft, setsPace } from './draft.ts'
import { nameAt, readOption } from './option.ts'
import { isTrouble, type Phrase, phraseAtStart } from './phrases.ts'
import { whatFollows } from './sentences.ts'
import { respellLength } from './spoken.ts'
import type { Word } from './typed.ts'

/** No line needs more, and saying the same thing over and over must not make one slow to read. */
const MOST_PHRASES = 8

/** Returns where the prompt starts, and whether `--` stands before it. */
export function readStart(draft: Draft, position: number): { from: number; literal: boolean } {
  const { line } = draft
  const phrases: Phrase[] = []
  for (let word = line.wordAt(position); word !== undefined; word = line.wordAt(position)) {
    if (word.plain === '--') return { from: word.to, literal: true }
    const name = nameAt(line, word.from)
    if (name !== undefined) {
      const option = readOption(line, name)
      draft.add(option.request, option)
      position = option.to
      continue
    }
    const phrase = phrases.length < MOST_PHRASES ? phraseAtStart(line, word.from) : undefined
    if (phrase === undefined && !draft.paced) refuseNumber(draft, word)
    if (phrase === undefined || !take(draft, phrase, phrases)) return { from: word.from, literal: false }
    phrases.push(phrase)
    position = afterBreak(draft, phrase)
  }
  return { from: line.text.length, literal: false }
}

/** Past the punctuation that sets a phrase off. After a bare `3`, a dash or a full stop begins the prompt. */
function afterBreak({ line }: Draft, phrase: Phrase): number {
  const gap = phrase.trust === 'sure' ? /^[,:;、]/ : /^\)?(?: ?[,:;、。]|[.!](?=\s)| [-–](?= ))?/
  return phrase.to + (gap.exec(line.after(phrase.to))?.[0].length ?? 0)
}

/** Adds the phrase to the draft, or refuses it. `false` when it is the start of the prompt. */
function take(draft: Draft, phrase: Phrase, earlier: readonly Phrase[]): boolean {
  const { line } = draft
  const { meaning, trust } = phrase
  const end = afterBreak(draft, phrase)
  const next = line.wordAt(end)
  const chained = next !== undefined && isAnother(draft, next.from)
  const follows = chained ? 'task' : whatFollows(line.after(phrase.to))
  const numeric = /^\d/.test(line.after(phrase.from))
  const bare = numeric && /^[\d. ]+(?:[a-wyz]+[\d. ]*)*$/.test(line.after(phrase.from, phrase.to)) && trust !== 'firm'
  const sentence = follows === 'same' && trust !== 'sure'
  if (sentence && (numeric ? draft.paced : trust !== 'firm')) return false

  const literal = line.literal(phrase.from)
  const instead = (request: Request): string => line.rewrite({ from: phrase.from, to: end }, spell(request, draft))
  if (isTrouble(meaning)) {
    throw draft.troubled(meaning, phrase, sentence ? literal : meaning.instead && instead(meaning.instead))
  }
  if (bare && earlier.some((each) => !isTrouble(each.meaning) && setsPace(each.meaning))) {
    // In `3 404 errors`, the second number can only be the prompt's.
    if ('rounds' in meaning && 'rounds' in draft.request) return false
    throw draft.unsure(phrase, instead(meaning), literal)
  }
  const settled = {
    sure: true,
    firm: follows === 'task' || follows === 'unknown',
    weak: follows === 'task',
    ask: chained || earlier.length > 0,
  }
  if (!settled[trust]) {
    const count = line.wordAt(phrase.from)
    // `3 second pass` is three seconds, or three rounds of "second pass".
    const counted = bare && !sentence && count !== undefined && count.to < phrase.to && line.literal(count.to)
    throw draft.unsure(phrase, !(sentence && numeric) && instead(meaning), counted || literal)
  }
  draft.add(meaning, phrase)
  return true
}

function isAnother({ line }: Draft, from: number): boolean {
  return nameAt(line, from) !== undefined || phraseAtStart(line, from) !== undefined
}

/** An interval in its short form where that is safe, and anything else as options. */
function spell(request: Request, draft: Draft): string {
  return request.everyMs === undefined || draft.paced ? formatOptions(request) : formatDuration(request.everyMs)
}

/** A first word that begins like a number, and is neither a count nor an interval. */
function refuseNumber(draft: Draft, word: Word): void {
  const { line } = draft
  const { plain } = word
  // A number with a Chinese measure word counts something in the prompt.
  if (!/^[-+−.]?\p{Nd}/u.test(plain) || /^\d+[个条项处份种行年月号]/.test(plain)) return
  const length = respellLength(plain.replace(/[,:]$/, ''))
  const grouped = /^[1-9]\d{0,2}(?:,\d{3})+$/.test(plain) && plain.replaceAll(',', '')
  const glued = /^\d+(?=\p{sc=Han})/u.exec(plain)?.[0]
  const mended = length ?? grouped
  const prose = /^\d+[.)]$|^1、|^\d+(?:st|nd|rd|th|-?[a-z]{2,}|\.\d+\.\w+)\b/.test(plain)
  throw draft.troubled(
    { trouble: 'count' },
    word,
    mended ? line.rewrite(word, mended) : prose && line.literal(word.from),
    glued && line.literal(word.from + glued.length),
    glued && line.literal(word.from),
  )
}
