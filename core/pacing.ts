// When the next attempt is due. Every wait is worked out from the log's timestamps.
import type { Loop } from './state.ts'
import { MINUTE, SECOND } from './units.ts'

export const RETRY_TRIES = 8
export const FORGOTTEN_PACE_MS = 20 * MINUTE
export const SUBAGENT_PATIENCE_MS = 30 * MINUTE

const FIRST_RETRY_MS = 30 * SECOND
const LONGEST_RETRY_MS = 15 * MINUTE

export interface Wait {
  reason: 'interval' | 'retry'
  until: number
}

/** The wait that stands before the next attempt, unless it was over by `now`. */
export function pendingWait(loop: Loop, now: number): Wait | undefined {
  const wait = loop.flight === null && !loop.round.skipWait ? scheduledWait(loop) : undefined
  return wait !== undefined && wait.until > now ? wait : undefined
}

function scheduledWait({ round, last, plan, pace }: Loop): Wait | undefined {
  if (round.failure?.kind === 'error') {
    const backoff = Math.min(FIRST_RETRY_MS * 2 ** (round.errors - 1), LONGEST_RETRY_MS)
    return { reason: 'retry', until: round.failure.at + (round.failure.retryAfterMs ?? backoff) }
  }
  if (last === null || round.startedAt !== null) return undefined
  // Start to start, from the last round alone, so that missed ticks merge into one.
  if (plan.everyMs > 0) return { reason: 'interval', until: last.startedAt + plan.everyMs }
  return pace === null ? undefined : { reason: 'interval', until: last.endedAt + pace.waitMs }
}
