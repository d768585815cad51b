// A typed line, with the means to match it and to refuse it.
import { distance } from 'fastest-levenshtein'
import { head } from '../../text/clip.ts'
import type { Line } from '../../text/answer.ts'

export interface Span {
  from: number
  to: number
}

/** `plain` is the word folded, for matching. */
export interface Word extends Span {
  plain: string
}

/** More than any phrase needs. Patterns see only this much at a time, so a long line costs no more than a short one. */
export const REACH = 160

/** Folds letter case, full-width forms and kinds of space. Every character keeps its place, so a match is also a span of the original. */
export function fold(text: string): string {
  return text.replace(/[A-Z！-～]/g, (char) => char.normalize('NFKC').toLowerCase()).replace(/[^\S \r\n]/g, ' ')
}

/** For judging a sentence, where places no longer matter. */
export function singleSpaced(folded: string): string {
  return folded.replace(/ {2,}/g, ' ')
}

/** Stops, courtesies, emoji and invisible characters. */
const SIGN_OFF =
  /(?:[\s,.!?。…~吧吗\p{Cf}\p{Extended_Pictographic}\p{Emoji_Modifier}]|\uFE0F|\b(?:please|pls|thanks|thx|thank you)|谢谢)*$/u

export class Typed {
  readonly text: string

  constructor(text: string) {
    this.text = text.trim()
  }

  /** The folded text that starts at `from`. */
  after(from: number, end = this.text.length): string {
    return fold(this.text.slice(from, Math.min(from + REACH, end)))
  }

  /** The folded text that ends at `to`. */
  before(to: number, start = 0): string {
    return fold(this.text.slice(Math.max(to - REACH, start), to))
  }

  /** `span` without what closes it and says nothing, unless that is all of it. */
  withoutSignOff({ from, to }: Span): Span {
    const end = to - (SIGN_OFF.exec(this.before(to, from))?.[0].length ?? 0)
    return { from, to: end > from ? end : to }
  }

  /** The first word at or after `position`. */
  wordAt(position: number): Word | undefined {
    const pattern = /\S+/g
    pattern.lastIndex = position
    const match = pattern.exec(this.text)
    if (match === null) return undefined
    const [from, to] = [match.index, pattern.lastIndex]
    // Phones and word processors turn two hyphens into a dash.
    return { from, to, plain: this.after(from, to).replace(/^[–—]{1,2}(?=[a-z]|$)/, '--') }
  }

  slice({ from, to }: Span): string {
    return this.text.slice(from, to).trim()
  }

  /** Enough of a span, or of the line, to recognise it in an error. */
  excerpt(span: Span = { from: 0, to: this.text.length }): { words: string } {
    return { words: head(this.slice(span), 60) }
  }

  /** The whole line, with `span` replaced. */
  rewrite({ from, to }: Span, replacement: string): string {
    return join(this.text.slice(0, from), replacement, this.text.slice(to))
  }

  /** The whole line, with everything from `from` on as the prompt. */
  literal(from: number): string {
    return this.rewrite({ from, to: from }, '--')
  }
}

export function join(...parts: (string | undefined)[]): string {
  return parts
    .map((part) => part?.trim())
    .filter(Boolean)
    .join(' ')
}

/** The name that `word` is one slip away from: a letter wrong, missing or extra, or two letters swapped. */
export function slipOf(word: string, names: readonly string[]): string | undefined {
  const letters = (text: string): string => Array.from(text).toSorted().join('')
  return names.find((name) => distance(word, name) <= (letters(word) === letters(name) ? 2 : 1))
}

/** Thrown inside the grammar and caught at its entry. */
export class Unreadable extends Error {
  readonly reason: Line
  /** What the person most likely meant, each as the whole text after `/loop`. The entry offers those that parse. */
  readonly fixes: readonly string[]
  /** The words at fault might have been meant for the model. */
  readonly maybePrompt: boolean

  constructor(reason: Line, fixes: readonly (string | false | undefined)[] = [], { maybePrompt = false } = {}) {
    super('unreadable line')
    this.reason = reason
    this.fixes = fixes.filter((fix) => typeof fix === 'string')
    this.maybePrompt = maybePrompt
  }
}

export function attempt<Result>(read: () => Result): Result | Unreadable {
  try {
    return read()
  } catch (error) {
    if (error instanceof Unreadable) return error
    throw error
  }
}
