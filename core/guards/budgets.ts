// Limits on time, tokens and money.
import type { Change, PauseCause } from '../facts.ts'
import { totalCost, totalTokens } from '../spend.ts'
import { type Loop, openFlight } from '../state.ts'
import { billed, elapsedMs } from '../view.ts'

export function spentBudget(loop: Loop, now: number): PauseCause | undefined {
  const { forMs, maxTokens, maxCost } = loop.plan
  if (forMs > 0 && elapsedMs(loop, now) >= forMs) return 'time'
  if (maxTokens > 0 && billed(totalTokens(loop)) >= maxTokens) return 'tokens'
  if (maxCost === 0) return undefined
  const cost = totalCost(loop)
  if (typeof cost !== 'number') return 'unpriced'
  return cost >= maxCost ? 'cost' : undefined
}

export function overBudget(loop: Loop, now: number): Change | undefined {
  const cause = spentBudget(loop, now)
  return cause && { type: 'paused', reason: 'budget', cause }
}

/** When the time budget of an active loop runs out. */
export function budgetDeadline(loop: Loop, now: number): number {
  return loop.plan.forMs > 0 ? now + loop.plan.forMs - elapsedMs(loop, now) : Infinity
}

/** When the round runs out of time, if the work in hand began at `since`. */
export function roundDeadline({ plan, round }: Loop, since: number): number {
  return plan.timeoutMs > 0 ? since + plan.timeoutMs - round.tryMs : Infinity
}

export const TIMED_OUT: Change = { type: 'paused', reason: 'timeout' }

export function timedOut(loop: Loop, now: number): Change | undefined {
  return now >= roundDeadline(loop, openFlight(loop)?.since ?? now) ? TIMED_OUT : undefined
}
