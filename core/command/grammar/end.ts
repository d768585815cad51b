// Reads the phrases that close a prompt, and an interval near its start.
import { DAY, MINUTE } from '../../text/units.ts'
import { formatOptions } from '../line.ts'
import type { Request } from '../options.ts'
import { type Draft, setsPace } from './draft.ts'
import { isTrouble, type Phrase, phraseAtEnd, phraseInside } from './phrases.ts'
import { beginsClause, beginsWithWatching, breaksOff, claims, isErrand, mayBindCloser } from './sentences.ts'
import type { Span } from './typed.ts'

/** Enough for an interval, a count and every budget. */
const MOST_PHRASES = 6

/** A word or two, as in "queue depth every minute", are too few to have a use for the phrase. */
const LABEL = /^(?!add |implement |create |enable |make )(?:[\w/-]+\s+){1,2}$/

/** A count or a length in these words is seldom that of a condition or a state. */
const NAMES_THE_LOOP = /\b(?:rounds?|iterations?|repeat|(?:stop|give up) after|the next|up to)\b|轮|停止|结束/

/** Adds the closing phrases to the draft, and returns the prompt without them. */
export function readEnd(draft: Draft, whole: Span): Span {
  const { line, paced } = draft
  let prompt = whole
  for (let taken = 0; taken < MOST_PHRASES; taken++) {
    const phrase = phraseAtEnd(line, prompt)
    if (phrase === undefined) break
    const before = line.before(phrase.from, prompt.from)
    const [gap = ''] = /(?:\s[-–—]|[,;:、])?\s*$/.exec(before) ?? []
    const rest = { from: prompt.from, to: phrase.from - gap.length }
    if (rest.to <= rest.from) break

    const words = line.after(phrase.from, phrase.to)
    const setOff = /[^ \t]/.test(gap) || /[.!?。]\s*$/.test(before) || words.startsWith('(')
    const claimed = !setOff && claims(before)
    const { meaning, trust } = phrase
    const literal = draft.write('--', line.slice(prompt))
    if (isTrouble(meaning)) {
      const instead = meaning.instead && draft.write(formatOptions(meaning.instead), line.slice(rest))
      throw draft.troubled(meaning, phrase, claimed ? literal : instead)
    }
    const chained = isPlain(phraseAtEnd(line, rest))
    if (!setOff && !chained && breaksOff(before)) {
      throw claimed ? draft.unsure(phrase, literal) : draft.troubled({ trouble: 'leftover' }, phrase)
    }
    const alone = (trust === 'ask' || (!paced && isUnlikely(meaning))) && taken === 0 && !chained
    // After a count or an interval, "run the test 10 times" may be what each round should do.
    const second = paced && setsPace(meaning) && !setOff && (draft.clashes(meaning) || !repeats(draft, meaning))
    const loopLike = 'everyMs' in meaning || NAMES_THE_LOOP.test(words)
    const closer = !setOff && !chained && (mayBindCloser(before, loopLike) || (!loopLike && isAge(meaning)))
    if (claimed || alone || second || closer || !(setOff || isErrand(before) || LABEL.test(before))) {
      const meant = draft.write(formatOptions(meaning), line.slice(rest))
      throw claimed || closer ? draft.unsure(phrase, literal, meant) : draft.unsure(phrase, meant, literal)
    }
    draft.add(meaning, phrase)
    prompt = rest
  }
  return prompt
}

/** "Hit the endpoint 1000 times" and "hold the key for 2 seconds" are more likely one round's work. */
function isUnlikely({ rounds = 0, forMs = Infinity }: Request): boolean {
  return rounds > 50 || forMs < 10 * MINUTE
}

/** "Archive channels silent for 2 weeks": few loops are given days, and many things are that old. */
function isAge({ forMs = 0 }: Request): boolean {
  return forMs > DAY
}

function isPlain(phrase: Phrase | undefined): boolean {
  return phrase !== undefined && phrase.trust !== 'ask'
}

function repeats(draft: Draft, meaning: Request): boolean {
  return Object.keys(meaning).every((key) => key in draft.request)
}

/** "Check the deploy every 5 minutes and tell me" has an interval. Its words stay in the prompt. Returns where they are. */
export function readInside(draft: Draft, prompt: Span, counted: boolean): Span | undefined {
  const { line } = draft
  const phrase = 'everyMs' in draft.request ? undefined : phraseInside(line, prompt)
  if (phrase === undefined || phrase.from === prompt.from) return undefined
  const before = line.before(phrase.from, prompt.from)
  if (claims(before) || /["“`「]/.test(before.replace(/["“`「][^"”`」]*["”`」]/g, ''))) return undefined
  const { meaning, trust } = phrase
  const watching = beginsWithWatching(before) && !/\. |[\n。]/.test(before)
  const after = line.after(phrase.to, prompt.to)
  if (after.startsWith('的') || !(beginsClause(after) || (watching && trust !== 'weak'))) return undefined
  if (isTrouble(meaning)) throw draft.troubled(meaning, phrase)
  const chinese = /^\P{ASCII}/u.test(line.after(phrase.from))
  // With no spaces to go by, "每天" inside a clause is a schedule only beside "一次" or a verb of watching.
  const clause = line.after(phrase.from, prompt.to).split(/[,;。]/, 1)[0] ?? ''
  if (chinese && !/一[次遍下]/.test(clause) && !/[,;\s]$/.test(before)) return undefined
  if (counted || !watching) {
    const text = line.slice(prompt)
    throw draft.unsure(phrase, draft.write(formatOptions(meaning), '--', text), draft.write('--', text))
  }
  draft.add(meaning, phrase)
  return phrase
}
