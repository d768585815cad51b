// A round's figures and result, as the table, the charts and the round's own page show them.
import type { Tokens } from '../../core/loop/facts.ts'
import type { AttemptRecord } from '../../core/loop/history.ts'
import type { RoundRecord } from '../../core/loop/report.ts'
import { billed, type LoopView } from '../../core/loop/view.ts'
import { formatAmount } from '../../core/text/units.ts'
import { type Word, WORDS } from '../text/words.ts'
import type { Tone } from '../ui/phase.ts'

export interface Result {
  word: Word
  tone: Tone
}

/** Six digits, or all of a larger whole number. */
const MEASURE = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 6,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
})
const PERCENT = new Intl.NumberFormat('en', {
  style: 'percent',
  maximumSignificantDigits: 3,
  // A gain is never overstated, and only a fall to 0 is 100%.
  roundingMode: 'trunc',
  signDisplay: 'exceptZero',
})

export function formatMeasure(value: number): string {
  return MEASURE.format(value)
}

/** Marks a figure that rests on an estimate, which is made where the provider reports no usage. */
export function roughly(tokens: Tokens, figure: string): string {
  return tokens.estimated ? `~${figure}` : figure
}

export function formatTokens(tokens: Tokens): string {
  return roughly(tokens, formatAmount(billed(tokens)))
}

export function formatChange(from: number, to: number): string {
  return from === 0 ? '' : PERCENT.format(Number(((to - from) / Math.abs(from)).toPrecision(12)))
}

export function formatMoment(time: number, language: string): string {
  return new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' })
}

/** Counts the attempt that is still open, up to `now`. */
export function msOf({ ms, attempts }: RoundRecord, now: number): number {
  const last = attempts.at(-1)
  return last?.outcome === 'running' ? ms + Math.max(now - last.startedAt, 0) : ms
}

export function endingOf(outcome: AttemptRecord['outcome']): Result {
  if (outcome === 'running') return { word: 'running', tone: 'live' }
  if (outcome === 'completed' || outcome === 'done') return { word: outcome, tone: 'good' }
  const word = `outcome.${outcome}`
  return { word: word in WORDS ? (word as Word) : 'unfinished', tone: 'warn' }
}

/** What became of the round's changes. A person may have undone a round that was kept, or kept one that lost. */
export function verdictOf({ undone, verdict, filesChanged }: RoundRecord): RoundRecord['verdict'] {
  if (undone) return 'undone'
  return verdict === 'undone' && filesChanged > 0 ? null : verdict
}

/** The view still has the best round after a person has undone it. */
export function standingMeasure({ measure }: LoopView, records: RoundRecord[]): LoopView['measure'] {
  if (!measure || !records.some(({ round, undone }) => undone && round === measure.round)) return measure
  const kept = records.findLast((record) => verdictOf(record) === 'kept')
  return { ...measure, best: kept?.measure ?? measure.baseline, round: kept?.round ?? 0 }
}

export function resultOf(record: RoundRecord): Result {
  const verdict = verdictOf(record)
  return verdict ? { word: verdict, tone: verdict === 'kept' ? 'good' : 'quiet' } : endingOf(record.outcome)
}

export function failedAttempts({ attempts }: RoundRecord): number {
  return attempts.filter(({ outcome }) => endingOf(outcome).tone === 'warn').length
}
