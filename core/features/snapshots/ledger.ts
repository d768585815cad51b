// What each round of one loop did to the workspace, and what has been undone. It is part of the history.
import type { FileChange, Restore, SnapshotFact, Span } from './state.ts'

/** A round that was stopped and undone can be run again, so it may have several. */
interface RoundRun {
  round: number
  spans: Span[]
  files: Map<string, FileChange>
  /** What the file tools wrote that no snapshot covers. */
  uncovered: Set<string>
  /** `files` lacks some, which only the store can list. */
  cut: boolean
  committed: boolean
  undone: boolean
  /** Goes up in the order in which the runs' changes were made, or brought back. */
  order: number
  /** A redo brought it back over someone's changes, or a later round's. Reversing that, not the spans, returns them. */
  redone?: Restored
}

interface Restored {
  span: Span
  runs: RoundRun[]
}

export class Ledger {
  readonly #runs: RoundRun[] = []
  readonly #latest = new Map<number, RoundRun>()
  readonly #undos: Restored[] = []
  #order = 0

  /** A round that changes nothing can be undone like any other. */
  begin(round: number): RoundRun {
    const last = this.#runs.findLast((run) => run.round <= round)
    if (last?.round === round && !last.undone && !last.redone) return last
    const run: RoundRun = {
      round,
      spans: [],
      files: new Map(),
      uncovered: new Set(),
      cut: false,
      committed: false,
      undone: false,
      order: this.#order++,
    }
    this.#runs.push(run)
    this.#latest.set(round, run)
    return run
  }

  add(fact: SnapshotFact): void {
    if (fact.type === 'touched') {
      const run = this.begin(fact.round)
      run.spans = joined([...run.spans, fact.span])
      run.cut ||= fact.cut
      run.committed ||= fact.committed
      for (const file of fact.files) run.files.set(file.path, file)
      for (const path of fact.reverted) run.files.delete(path)
    }
    if (fact.type === 'strayed') this.begin(fact.round).uncovered.add(fact.path)
    if (fact.type !== 'restored' || fact.span === undefined) return
    const rounds = new Set(fact.rounds)
    const undoes = fact.kind === 'undo'
    const runs = undoes ? this.#kept().filter(({ round }) => rounds.has(round)) : (this.#undos.pop()?.runs ?? [])
    const restored = { span: fact.span, runs }
    if (undoes) this.#undos.push(restored)
    const overlaid = !undoes && (fact.conflicts.count > 0 || this.#changedSince(runs))
    for (const run of runs)
      Object.assign(run, { undone: undoes }, overlaid && { redone: restored, order: this.#order++ })
  }

  get canRedo(): boolean {
    return this.#undos.length > 0
  }

  /** The rounds that have not been undone. */
  keptRounds(): number[] {
    return roundsOf(this.#kept())
  }

  /** What a bare `undo` takes back: the last round that stands, with any that were redone with it. */
  lastRounds(): number[] {
    const last = this.#kept().at(-1)
    return last === undefined ? [] : roundsOf(last.redone?.runs ?? [last])
  }

  /** Of the rounds that have not been undone, or of one round whether it has been or not. */
  spans(round?: number): Span[] {
    return round === undefined ? spansOf(this.#kept()) : (this.of(round)?.spans ?? [])
  }

  /** What a new span of this round follows on from. */
  keptSpans(round: number): Span[] {
    return spansOf(this.#kept().filter((run) => run.round === round))
  }

  /** The round's latest run. */
  of(round: number): RoundRun | undefined {
    return this.#latest.get(round)
  }

  uncovered(rounds: number[]): string[] {
    return [...new Set(rounds.flatMap((round) => [...(this.of(round)?.uncovered ?? [])]))]
  }

  cutRounds(): number[] {
    return roundsOf(this.#runs.filter(({ cut }) => cut))
  }

  fill(round: number, files: FileChange[]): void {
    Object.assign(this.of(round) ?? {}, { files: new Map(files.map((file) => [file.path, file])), cut: false })
  }

  /** What a restore has to reverse. */
  target(restore: Restore): { rounds: number[]; spans: Span[] } {
    if (restore.kind === 'redo') {
      const { span, runs = [] } = this.#undos.at(-1) ?? {}
      return { rounds: roundsOf(runs), spans: span ? [span] : [] }
    }
    const runs = this.#kept().filter(({ round }) => round > restore.after && round <= restore.through)
    const chosen = new Set(runs)
    const spans = inOrder(runs).flatMap((run) => {
      const { redone } = run
      if (!redone?.runs.every((other) => chosen.has(other))) return run.spans
      return redone.runs[0] === run ? [redone.span] : []
    })
    return { rounds: roundsOf(runs), spans }
  }

  #changedSince(runs: RoundRun[]): boolean {
    const first = inOrder(runs)[0]?.order ?? Infinity
    return this.#kept().some(({ order, spans }) => order > first && spans.length > 0)
  }

  #kept(): RoundRun[] {
    return this.#runs.filter(({ undone }) => !undone)
  }
}

function roundsOf(runs: RoundRun[]): number[] {
  return [...new Set(runs.map(({ round }) => round))].toSorted((one, other) => one - other)
}

function spansOf(runs: RoundRun[]): Span[] {
  return inOrder(runs).flatMap(({ spans }) => spans)
}

function inOrder(runs: RoundRun[]): RoundRun[] {
  return runs.toSorted((one, other) => one.order - other.order)
}

/** Two spans with nothing between them are one. */
function joined(spans: Span[]): Span[] {
  const [before, last] = spans.slice(-2)
  if (!before || !last || before.to !== last.from || before.shared || last.shared) return spans
  return [...spans.slice(0, -2), { from: before.from, to: last.to }]
}
