// What every part of the host half is handed.
import type { Context } from '@deepseek-ai/cordis'
import type { Leases } from './leases.ts'
import type { Log } from './log.ts'
import type { SettingsStore } from './settings.ts'
import type { Subagents } from './subagents.ts'

export interface Clock {
  now: () => number
  /** Returns a function that cancels the timer. */
  after: (ms: number, callback: () => void) => () => void
}

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, callback) {
    const timer = setTimeout(callback, ms)
    return () => clearTimeout(timer)
  },
}

export interface Host {
  ctx: Context
  clock: Clock
  log: Log
  settings: SettingsStore
  leases: Leases
  subagents: Subagents
}

/** Frozen, or Node's fetch adds a `stack` to it and the host then cannot log the turn's end. */
export const CANCEL_CAUSE = Object.freeze({ kind: 'user' } as const)

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** Lets work go on in the background. An unhandled rejection would end the host process. */
export function detach(ctx: Context, work: Promise<unknown>): void {
  work.catch((error: unknown) => ctx.logger.warn(`loop: ${messageOf(error)}`))
}
