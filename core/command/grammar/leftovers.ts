// The net under the phrase forms: a time or a count that is left near either end of the prompt, and that nothing in its
// sentence accounts for, is refused. So a wording that no form knows cannot start a loop that ignores it.
import { say } from '../../text/answer.ts'
import { SIGN } from './forms/signs.ts'
import { beginsWithWatching, claims, isErrand, isInCondition, whatFollows } from './sentences.ts'
import { condense } from './spoken.ts'
import { REACH, singleSpaced, type Span, type Typed, Unreadable } from './typed.ts'

const r = String.raw

const MARKS = r`[^\p{L}\p{N}\p{sc=Han}]*`
/** At most three words, or six Chinese characters, lie between a sign and its end of the prompt. */
const NEAR = new RegExp(r`^${MARKS}(?:(?:[^\s\p{sc=Han}]+(?:\s+|$)){0,3}|(?:\p{sc=Han}${MARKS}){0,6})$`, 'u')

const OPENS_STATEMENT = /^(?:the|our|my|its?|this|we|there|add|make|implement|create|allow|use|set|show)\b|[成为]$/
const BREAK = /,(?!\d{3}) ?|[;:] |[;:](?=\p{sc=Han})|\n/u

/** Before a sign, these make it a value, a bound or a thing of the past. */
const GOVERNED =
  /(?:\b(?:to|of|than|under|over|below|above|within|the|an?|last|past|first|from|since|with|by|is|are|was|were|as|takes?|took|its|our|my|this|that|these|\w+ed(?: at| on| in| for| after)?|broke \w+) |[成为到近去过前超于了的是这上第] ?|["'`“「=<>]\s?)$/
/** After it, these make it the measure of something else. */
const MEASURES =
  /^ (?:of|ago|old|long|late|early|ahead|behind|in the past|\w+er\b(?<!after|over|per))|^ ?(?:的|内|以[内上下前]|之?前|太)/
/** "5 minute polling" and "daily digest" name a kind of thing. */
const DESCRIBES = /(?:(?:\d|half)[ -](?:second|minute|hour|day|week|month|year)|\d[a-z]+|ly)$/
/** After these, it is for the loop, although the last of them would otherwise account for it. */
const HEDGED = /(?:^about|^(?!add|use|replace)[^,;.]* with|\bfor the) $/

/** `taken` is a phrase that was understood and left in the prompt. */
export function refuseLeftovers(line: Typed, whole: Span, taken?: Span): void {
  const prompt = line.withoutSignOff(whole)
  for (const offset of new Set([prompt.from, Math.max(prompt.to - REACH, prompt.from)])) {
    const { seen, placeOf } = condense(line.after(offset, prompt.to))
    for (const { 0: words, index, groups } of seen.matchAll(SIGN)) {
      const sign = { from: offset + placeOf(index), to: offset + placeOf(index + words.length) }
      if (taken !== undefined && sign.from < taken.to && sign.to > taken.from) continue
      const before = singleSpaced(line.before(sign.from, prompt.from))
      const after = singleSpaced(line.after(sign.to, prompt.to))
      const stray =
        (groups?.rule && isOwnRule(before, after)) ||
        isStray(before, singleSpaced(line.after(sign.from, sign.to)), after)
      if (stray) throw new Unreadable(say('line.leftover', line.excerpt(sign)), [], { maybePrompt: true })
    }
  }
}

function isOwnRule(before: string, after: string): boolean {
  return (NEAR.test(before) || NEAR.test(after)) && !isInCondition(before)
}

function isStray(before: string, sign: string, after: string): boolean {
  if (isAside(before, after) || isOfWatching(before, after)) return true
  if (!NEAR.test(before) && !NEAR.test(after)) return false
  const bounded = /\bwithin $/.test(before) && /(?:tries|attempts|rounds|iterations)$/.test(sign)
  if ((HEDGED.test(before) || bounded) && !isInCondition(before)) return true
  if (GOVERNED.test(before) || MEASURES.test(after) || claims(before) || isInCondition(before)) return false
  const follows = whatFollows(after)
  return (
    follows === 'task' ||
    !(follows === 'same' || (DESCRIBES.test(sign) && !/^ (?:and|on|in|at|for|until)\b/.test(after)))
  )
}

/** In an order to keep an eye on something, a time after "with", "on" or a comma is how often. */
function isOfWatching(before: string, after: string): boolean {
  const manner = /(?:\b(?:with|on) an? (?:\w+ of )?|, \w+ )$/.test(before)
  return manner && beginsWithWatching(before) && !isInCondition(before) && !after.startsWith(' timeout')
}

/** A short first or last clause that is no order of its own, as in "with a 5 minute gap, retry the upload". */
function isAside(before: string, after: string): boolean {
  const [earlier, later] = [before.split(BREAK), after.split(BREAK)]
  const [lead = '', trail = ''] = [earlier.at(-1), later[0]]
  const atOneEnd = (earlier.length === 1) !== (later.length === 1)
  const short = `${lead}${trail}`.split(/ +|(?=\p{sc=Han})/u).length <= 6
  return (
    atOneEnd &&
    short &&
    before !== '' &&
    (lead === '' || !isErrand(lead)) &&
    !OPENS_STATEMENT.test(lead) &&
    !MEASURES.test(trail)
  )
}
