// What a phrase form is, and the meanings that the forms of both languages share.
import type { Request } from '../../options.ts'
import { inRange } from '../../values.ts'
import { lengthOf, wholeOf } from '../spoken.ts'

/** Why a phrase cannot be followed, with the nearest thing that can, if there is one. */
export interface Trouble {
  trouble: 'calendar' | 'vague' | 'range' | 'count' | 'leftover'
  instead?: Request
}

export interface Form {
  /** The source of a pattern. It sees folded text, in which each gap is one space. */
  pattern: string
  /** Gets the pattern's groups. `undefined` when the match is ordinary text after all. */
  means: (...groups: string[]) => Request | Trouble | undefined
  /** Where it counts: at the start of the prompt, at its end, or inside it near the start. */
  at: readonly ('start' | 'end' | 'inside')[]
  /**
   * How far the words alone settle it.
   * - `sure`: always.
   * - `firm`: unless the words beside it make it part of a sentence.
   * - `weak`: at the start, only if a task follows. At the end, as `firm`.
   * - `ask`: only beside another phrase.
   */
  trust: 'sure' | 'firm' | 'weak' | 'ask'
}

export const START = ['start'] as const
export const END = ['end'] as const
export const ENDS = ['start', 'end'] as const
export const ANYWHERE = ['start', 'end', 'inside'] as const

export function timed(key: 'everyMs' | 'forMs', ms: number | undefined): Request | Trouble {
  if (ms === undefined) return { trouble: 'vague' }
  return inRange(ms) ? { [key]: ms } : { trouble: 'range' }
}

export const every = (length: string): Request | Trouble => timed('everyMs', lengthOf(length))
export const lasting = (length: string): Request | Trouble => timed('forMs', lengthOf(length))
export const rounds = (count: string): Request => ({ rounds: wholeOf(count) })
export const atMost = (count: string): Request => ({ maxRounds: wholeOf(count) })
export const calendar = (): Trouble => ({ trouble: 'calendar' })
export const vague = (): Trouble => ({ trouble: 'vague' })

export function rate(count: string, length: string): Request | Trouble {
  return timed('everyMs', Math.round((lengthOf(length) ?? 0) / wholeOf(count)))
}
