// When a snapshot is taken, and to which round the changes between two of them belong.
import { type Loop, roundAtWork, type State } from '../../loop/state.ts'
import { SECOND } from '../../text/units.ts'
import { payerOf } from '../ownership/rule.ts'
import type { Ledger } from './ledger.ts'

const HANDOVER_MS = 5 * SECOND

/** The host's tools that write no file themselves. Some wait for long, while a person may be at work. */
const HARMLESS =
  /^(read|read_image|glob|grep|skill|present|todo_write|ask_user_question|send_message|workflow|(web|job|loop|list)_\w+|subagent\w*)$/

export function mayWrite(tool: string): boolean {
  return !HARMLESS.test(tool)
}

/** A background job's writes count only during a turn of the loop's. At other times a person may be at work. */
export function jobsMayWrite({ loop, work }: State): boolean {
  return loop !== null && payerOf(work)?.loop === loop.id && work.jobs.some(({ owner }) => owner?.loop === loop.id)
}

/** The loop's work that may write, as only the live host knows it. */
export interface Running {
  tools: number
  checks: number
  jobs: boolean
  /** For each wait for a person, the running calls that it holds up. */
  waits: Set<string[]>
}

/** Whose the changes from now on are. While `checking`, only the files that the round had changed are its own. */
export interface Claim {
  round: number
  checking: boolean
}

/** None while nothing of the loop's can write. A snapshot is taken wherever a claim begins or ends. */
export function claimOf(loop: Loop, { tools, checks, jobs, waits }: Running, ledger: () => Ledger): Claim | undefined {
  const round = roundAtWork(loop)
  if (jobs || tools > new Set([...waits].flat()).size) return { round, checking: false }
  // A check matters only to a round that has changed something.
  return checks > 0 && ledger().keptSpans(round).length > 0 ? { round, checking: true } : undefined
}

/** A job is heard of only once the tool that started it has ended, and may have written by then. */
export function jobFollowsOn(msSinceTool: number): boolean {
  return msSinceTool < HANDOVER_MS
}
