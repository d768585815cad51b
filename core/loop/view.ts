// What the projection shows of a loop: the one source for the pill, the sidebar and `/loop status`.
import type { SnapshotFailure } from '../features/snapshots/state.ts'
import type { Sentence } from '../text/answer.ts'
import type { CheckResult, EndReason, PauseReason, Tokens, WaitingOn } from './facts.ts'
import type { Plan } from './plan.ts'

export type Phase = 'running' | 'waiting' | 'paused' | 'ended'
export type Reason = 'interval' | 'retry' | 'watch' | 'question' | 'approval' | WaitingOn | PauseReason | EndReason

export interface LoopView extends Omit<Plan, 'parts' | 'author' | 'check'> {
  id: string
  directory: string | null
  by: 'human' | 'model'
  phase: Phase
  reason: Reason | null
  /** Paused, with the running round still finishing. */
  finishing: boolean
  /** A person paused or ended it. */
  byPerson: boolean
  /** Checking or measuring, between rounds. */
  checking: boolean
  /** Why the loop is not running and how to go on, with any text from a provider, a check or the model. */
  why: Sentence | null
  detail: string | null
  /** `prompt` is only the start of a long one. The status has it whole. */
  promptClipped: boolean
  /** The last round that may run, by the count or the cap. */
  rounds: number
  completed: number
  nextAt: number | null
  startedAt: number
  /** Time spent, pauses excluded, is `activeMs` plus the time since `activeSince`. */
  activeMs: number
  activeSince: number | null
  tokens: Tokens
  /** `null` unless every model used has a price. */
  cost: number | null
  /** The latest result of `--until`, and the command of `--check`. */
  check: CheckResult | null
  mustPass: string | null
  /** `best` is the measure as `round` left it, the last one kept. Round 0 is the start. */
  measure: { baseline: number; best: number; round: number } | null
  /** The last finished round broke `--check`, and has been reopened. */
  repairing: boolean
  /** The round whose changes a halt has left in the workspace with no verdict. */
  unjudged: number | null
  /** Approvals that were refused because nobody could be asked. */
  refusedApprovals: number
  /** Rounds in a row that the model called quiet. */
  quiet: number
  /** The `provider/model` standing in for the person's own. */
  fallback: string | null
  /** The loop's shell jobs that are running in the background. */
  jobs: { id: string; label: string }[]
  /** Whether the loop's changes are recorded, or why they last were not. */
  snapshots: 'on' | 'off' | SnapshotFailure
  /** The rounds that a person has undone since the last one began, which `check` and `measure` may not reflect. */
  undone: string | null
  /** Goes up whenever the loop's diff changes. */
  revision: number
}

/** The answer to `status --json`. `line` starts the same loop again. */
export type LoopStatus = Omit<LoopView, 'id' | 'why' | 'promptClipped' | 'undone' | 'revision' | 'activeSince'> & {
  session: string
  counted: boolean
  line: string
}

/** The tokens that count against `--max-tokens`. */
export function billed(tokens: Tokens): number {
  return tokens.input + tokens.output
}

export function elapsedMs(clock: Pick<LoopView, 'activeMs' | 'activeSince'>, now: number): number {
  return clock.activeMs + (clock.activeSince === null ? 0 : Math.max(now - clock.activeSince, 0))
}

export function isSuccess(reason: Reason | null): boolean {
  return reason === 'completed' || reason === 'passed' || reason === 'done'
}
