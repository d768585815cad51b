// The `loop` projection: a pure fold over the session log, which is the plugin's only state, and its view.
import { isDeepStrictEqual } from 'node:util'
import type {} from '@deepseek-ai/dsh-compaction/types'
import type { SessionEvent, TurnEndReason } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-subagent'
import type {} from '@deepseek-ai/dsh-tools/types'
import { noteDecision } from './core/features/approvals.ts'
import { foldFallback } from './core/features/fallback.ts'
import { noteIdea } from './core/features/judging/fold.ts'
import { foldWork, foldWorkFact } from './core/features/ownership/fold.ts'
import { answersNotice, payerOf } from './core/features/ownership/rule.ts'
import { NO_WORK } from './core/features/ownership/state.ts'
import { reportedSpend } from './core/features/ownership/usage.ts'
import { noteProgress, progressEvents } from './core/features/progress/index.ts'
import { spend } from './core/features/spend.ts'
import { failureOf } from './core/features/trouble.ts'
import { decodeFact } from './core/loop/facts.ts'
import { foldFact, pause } from './core/loop/fold-facts.ts'
import { foldMessage, foldOutage, foldSplice, foldTurnEnd } from './core/loop/fold-turns.ts'
import { present } from './core/loop/present.ts'
import { advance } from './core/loop/rounds.ts'
import { factText, textOf } from './core/loop/rows.ts'
import { isInRound, isLive, type Loop, openAttempt, type State } from './core/loop/state.ts'
import type { LoopView } from './core/loop/view.ts'

declare module '@deepseek-ai/dsh-session-projection/types' {
  interface SessionProjectionStateMap {
    loop: State
  }
  interface SessionProjectionMap {
    loop: LoopView | null
  }
}

/** Raise this with any change to the state or the fold. The host then drops its cached copies and folds again. */
export const STATE_VERSION = 7

export const INITIAL: State = { loop: null, fallback: null, work: NO_WORK }

export type Fold = (state: State, row: SessionEvent) => State

/**
 * The fold returns the same reference for a row that tells it nothing. It never throws, which would break
 * every later projection: a row that it cannot read is reported, and pauses the loop.
 */
export function createFold(report: (problem: string) => void): Fold {
  return (state, row) => {
    try {
      const next = foldRow(state, row)
      if (next.loop === state.loop || next.loop === null) return next
      return { ...next, loop: { ...advance(next.loop), clock: { ...next.loop.clock, seenAt: row.time } } }
    } catch (error) {
      const detail = `Row ${row.seq} (${row.type}) cannot be read: ${String(error)}`
      report(detail)
      if (!isLive(state.loop)) return state
      return { ...state, loop: pause(state.loop, { reason: 'error', cause: 'internal', detail }, row.time) }
    }
  }
}

/** For going over rows again, whose problems have been reported. */
export const fold: Fold = createFold(() => {})

const views = new WeakMap<Loop, LoopView | null>()

/** The host pushes each new reference, and most changes to the session's work leave the view as it was. */
export function view(state: State): LoopView | null {
  if (state.loop === null) return null
  const next = present(state)
  if (!isDeepStrictEqual(next, views.get(state.loop))) views.set(state.loop, next)
  return views.get(state.loop) ?? null
}

function foldRow(state: State, row: SessionEvent): State {
  const stored = factText(row)
  if (stored !== undefined) {
    const fact = decodeFact(stored)
    const next = foldFact(state, fact, row.time)
    return withChanges(next, { work: foldWorkFact(state.work, fact, next.loop, row.time) })
  }
  const work = foldWork(state.work, row, state.loop)
  const fallback = foldFallback(state.fallback, row)
  if (state.loop === null) return withChanges(state, { fallback, work })
  // A forked subagent inherits its parent's rows, but not its loop.
  if (row.type === 'subagent/descriptor') return { ...state, loop: null }
  const folded = foldLoop(state.loop, state, row)
  const ownTurn = isInRound(folded) || answersNotice(work, folded)
  return withChanges(state, { loop: ownTurn ? noteProgress(folded, ...progressEvents(row)) : folded, fallback, work })
}

function withChanges(state: State, parts: Partial<State>): State {
  return Object.entries(parts).every(([key, part]) => state[key as keyof State] === part)
    ? state
    : { ...state, ...parts }
}

function foldLoop(loop: Loop, { fallback, work }: State, row: SessionEvent): Loop {
  switch (row.type) {
    case 'agent/inbox/spliced':
      return foldSplice(loop, row.data, row.time)
    case 'turn/start':
      // A stored turn can lack its end.
      return foldTurnEnd(loop, loop.clock.seenAt, { kind: 'interrupted' })
    case 'user/message':
      return foldMessage(loop, row.data.id, row.time)
    case 'assistant/message':
    case 'compaction/summary': {
      const spent = payerOf(work)?.loop === loop.id ? reportedSpend(row) : undefined
      const paid = spent === undefined ? loop : spend(loop, spent.model, spent.tokens)
      return row.type === 'assistant/message' && isInRound(loop)
        ? noteIdea(paid, textOf(row.data.message.content))
        : paid
    }
    case 'approval/decided':
      return noteDecision(loop, row.data.outcome)
    case 'turn/end': {
      const outage = outageOf(row.data.reason)
      // Migration also closes a turn that lost its end as if by a crash. A real one shows when the log is reopened.
      if (outage === 'crash' && openAttempt(loop) === undefined) return foldTurnEnd(loop, row.time)
      if (outage !== undefined) return foldOutage(loop, outage, row.time)
      return foldTurnEnd(loop, row.time, failureOf(row.data.reason, fallback, row.time))
    }
    case 'session/end-seed':
      // This row is stamped when the log is opened again. The time in between was not the loop's.
      return foldOutage(loop, 'reopened', loop.clock.seenAt)
    default:
      return loop
  }
}

function outageOf(reason: TurnEndReason): 'crash' | 'shutdown' | undefined {
  if (reason.kind === 'interrupted') return 'crash'
  return reason.kind === 'aborted' && reason.reason.kind === 'disposed' ? 'shutdown' : undefined
}
