// Every round of every loop in a session. It is no part of the state: it is read from the log when someone asks.
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import { isRepairing } from '../features/judging/phases.ts'
import type { Failure as CheckFailure } from '../features/judging/state.ts'
import type { Verdict } from '../features/judging/verdict.ts'
import { Ledger } from '../features/snapshots/ledger.ts'
import { isSnapshotFact } from '../features/snapshots/undo.ts'
import { writtenFile } from '../features/snapshots/recording.ts'
import { payerOf } from '../features/ownership/rule.ts'
import { reportedSpend } from '../features/ownership/usage.ts'
import { routeName, spend } from '../features/spend.ts'
import { type CheckResult, decodeFact, type Fact } from './facts.ts'
import { factText, textOf, type ToolCall, toolUseOf } from './rows.ts'
import { type Failure, isInRound, isLive, type Loop, type State } from './state.ts'
import type { Reason } from './view.ts'

/** One try at a round, or at one part of its chain. */
export interface AttemptRecord {
  /** How it ended: by itself, or by the pause or ending that cut it short. */
  outcome: 'running' | 'withdrawn' | Failure['kind'] | Reason
  /** The provider's words. */
  detail: string | null
  /** The `provider/model` that it last asked. */
  model: string | null
  startedAt: number
  ms: number
}

export interface Tally {
  round: number
  startedAt: number
  /** The round's first turn, and the row that opens it. A round of commands has none. */
  turn: { turn: number; seq: number } | null
  ms: number
  usage: Loop['usage']
  tools: number
  /** What the host's file tools wrote, which is all that is known of a loop with no snapshots. */
  files: Set<string>
  attempts: AttemptRecord[]
  check?: CheckResult
  verdict?: Verdict
  /** How `--check` or the measure last failed on it. */
  failure?: CheckFailure
  reply: string
}

/** One loop: its last state, and its rounds in order. */
export interface LoopHistory {
  state: State & { loop: Loop }
  endedAt: number | null
  rounds: Tally[]
  ledger: Ledger
}

export class History {
  readonly loops: LoopHistory[] = []
  readonly #calls = new Map<string, ToolCall>()
  #turn: Tally['turn'] = null
  #model: string | null = null

  /** Takes each row in turn, with the state on either side of it. */
  add(before: State, row: SessionEvent, state: State): void {
    if (row.type === 'turn/start') this.#turn = { turn: row.data.turn, seq: row.seq }
    if (row.type === 'request/header') this.#model = routeName(row.data.header.config)
    const { loop: after } = state
    if (after === null) return
    const { loop } = before
    if (after.id !== loop?.id)
      return void this.loops.push({ state: { ...state, loop: after }, endedAt: null, rounds: [], ledger: new Ledger() })
    const history = this.loops.at(-1) as LoopHistory
    const { rounds } = history
    const stored = factText(row)
    const fact = stored === undefined ? undefined : decodeFact(stored)
    history.state = { ...state, loop: after }
    history.endedAt = isLive(after) ? null : (history.endedAt ?? row.time)
    if ((isInRound(after) || fact?.type === 'ran') && rounds.at(-1)?.round !== loop.round.number) {
      rounds.push(emptyTally(loop.round.number, fact?.type === 'ran' ? fact.startedAt : row.time))
    }
    if (isInRound(after) ? !isInRound(loop) : fact?.type === 'ran') history.ledger.begin(loop.round.number)
    if (fact?.loop === loop.id && isSnapshotFact(fact)) history.ledger.add(fact)
    this.#addSpend(before, row, fact)
    // What is checked between rounds belongs to the round before.
    const tally = rounds.at(-1)
    if (tally === undefined) return
    const asLeft = tally.round === loop.completed && !loop.round.rechecked && loop.workspace.undone === null
    if (fact?.type === 'checked' && asLeft) tally.check = fact
    if (fact?.type === 'judged')
      Object.assign(tally, { verdict: fact, failure: after.judging.subject.failure ?? undefined })
    if (fact?.type === 'ran') tally.ms += Math.max(row.time - fact.startedAt, 0)
    if (isInRound(loop)) this.#addWork(tally, row, isRepairing(loop))
    this.#addAttempt(tally, loop, row, fact, after)
  }

  /** Spend goes under the round that caused it, which may be long over, or in an earlier loop. */
  #addSpend({ loop, work }: State, row: SessionEvent, fact: Fact | undefined): void {
    const [payer, spent] = fact?.type === 'spent' ? [fact, fact] : [payerOf(work), reportedSpend(row)]
    const history = this.loops.findLast(({ state }) => state.loop.id === payer?.loop)
    if (history === undefined || spent === undefined) return
    const { state, rounds } = history
    if (state.loop.id !== loop?.id) history.state = { ...state, loop: spend(state.loop, spent.model, spent.tokens) }
    const tally = rounds.findLast(({ round }) => round <= (payer?.round ?? round))
    if (tally !== undefined) tally.usage = spend(tally, spent.model, spent.tokens).usage
  }

  #addAttempt(tally: Tally, loop: Loop, row: SessionEvent, fact: Fact | undefined, after: Loop): void {
    const open = isInRound(loop) ? tally.attempts.at(-1) : undefined
    const rerouted = fact?.type === 'rerouted' ? fact : undefined
    if (open !== undefined && (rerouted || !isInRound(after))) {
      // An attempt that lost its end is closed by a row from much later.
      const end = row.type === 'session/end-seed' || row.type === 'turn/start' ? loop.clock.seenAt : row.time
      const ending = rerouted ? { outcome: 'error', detail: rerouted.detail } : endingOf(loop, after)
      Object.assign(open, ending, { model: this.#model, ms: Math.max(end - open.startedAt, 0) })
      tally.ms += open.ms
    }
    if (isInRound(after) && (open === undefined || rerouted)) {
      tally.turn ??= this.#turn
      tally.attempts.push({ outcome: 'running', detail: null, model: null, startedAt: row.time, ms: 0 })
    }
  }

  #addWork(tally: Tally, row: SessionEvent, repair: boolean): void {
    // A round is known by its idea, and not by its repair.
    if (row.type === 'assistant/message' && !repair)
      tally.reply = textOf(row.data.message.content).trim() || tally.reply
    const { call, result } = toolUseOf(row)
    if (call !== undefined && !call.name.startsWith('loop_')) this.#calls.set(call.id, call)
    const answered = result && this.#calls.get(result.id)
    if (result === undefined || answered === undefined) return
    this.#calls.delete(result.id)
    tally.tools++
    const file = result.failed ? undefined : writtenFile(answered)
    if (file !== undefined) tally.files.add(file)
  }
}

function emptyTally(round: number, startedAt: number): Tally {
  return { round, startedAt, turn: null, ms: 0, usage: {}, tools: 0, files: new Set(), attempts: [], reply: '' }
}

/** How the attempt that was open in `loop` has ended. */
function endingOf(loop: Loop, after: Loop): Pick<AttemptRecord, 'outcome' | 'detail'> {
  const { status, round } = after
  const { failure } = round
  if (round.stage === 'judging' || round.number > loop.round.number || round.part > loop.round.part) {
    return { outcome: 'completed', detail: null }
  }
  if (failure !== null) return { outcome: failure.kind, detail: failure.kind === 'error' ? failure.message : null }
  if (status.phase === 'active') return { outcome: 'withdrawn', detail: null }
  return { outcome: status.phase === 'orphaned' ? 'restart' : status.reason, detail: null }
}
