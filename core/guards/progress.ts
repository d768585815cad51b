// Spending with nothing to show for it: across rounds, and inside one.
import type { Change } from '../facts.ts'
import { type Loop, openFlight } from '../state.ts'
import { MINUTE } from '../units.ts'

const ALWAYS_IN_FULL = 10
const BREAKOUTS = 2

export function stalled({ plan, policy, pace, stale }: Loop): Change | undefined {
  const short = plan.counted && plan.rounds > 0 && plan.rounds <= ALWAYS_IN_FULL
  const polling = plan.everyMs >= MINUTE || pace !== null
  if (short || polling || policy.stallRounds === 0 || stale < policy.stallRounds) return undefined
  return { type: 'paused', reason: 'stalled' }
}

export function repeating(loop: Loop): Change | undefined {
  const { repeatLimit } = loop.policy
  const flight = openFlight(loop)
  // A person's turn cannot be broken off, so a round given up inside one would finish there and then run again.
  if (flight === undefined || flight.shared) return undefined
  if (repeatLimit === 0 || flight.repeat.times < Math.max(repeatLimit, 2)) return undefined
  return loop.round.breakouts < BREAKOUTS
    ? { type: 'dropped', because: 'repeating' }
    : { type: 'paused', reason: 'repeating' }
}
