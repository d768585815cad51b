// Tells one loop's changes from everyone else's, by a snapshot whenever its work begins or ends, and restores them.
import type { Agent } from '@deepseek-ai/dsh-agent'
import pLimit from 'p-limit'
import { Ledger } from '../../core/features/snapshots/ledger.ts'
import type {
  Changes,
  Preview,
  Restore,
  RestoreResult,
  SnapshotFailure,
  Span,
} from '../../core/features/snapshots/state.ts'
import { haltAfter, isHopeless, NOTHING_RESTORED, resultOf } from '../../core/features/snapshots/undo.ts'
import { isRecorded, listedPaths, touched, unseen } from '../../core/features/snapshots/recording.ts'
import { type Claim, claimOf, jobFollowsOn, type Running } from '../../core/features/snapshots/spans.ts'
import type { Change } from '../../core/loop/facts.ts'
import { type Loop, roundAtWork } from '../../core/loop/state.ts'
import { isStopping } from '../async.ts'
import { type Author, DRIVER, type Log } from '../log/log.ts'
import { asSnapshotError, type Snapshot, type Snapshots } from '../snapshots/index.ts'
import type { Presence } from '../snapshots/presence.ts'

/** Work that is under way, since the snapshot `from`. */
interface OpenSpan extends Claim {
  from: string
  shared: boolean
}

export class Recorder {
  readonly id: string
  readonly snapshots: Snapshots
  readonly #log: Log
  readonly #agent: Agent
  readonly #presence: Presence
  readonly #inTurn = pLimit(1)
  readonly #running: Running = { tools: 0, checks: 0, jobs: false, waits: new Set() }
  #open: OpenSpan | undefined
  /** When the latest tool ended, and the span that would follow on from it. */
  #ended: { at: number; open: OpenSpan } | undefined
  #closed = false

  constructor(log: Log, agent: Agent, id: string, snapshots: Snapshots) {
    this.id = id
    this.snapshots = snapshots
    this.#log = log
    this.#agent = agent
    this.#presence = snapshots.presence(`${id}-${encodeURIComponent(agent.id)}`)
    void this.#guarded(() => this.#recover())
  }

  get ledger(): Ledger {
    return this.#log.historyOf(this.#agent.session, this.id)?.ledger ?? new Ledger()
  }

  /** Takes the first snapshot, which is the slow one, before a tool has to wait for it. */
  prepare(): Promise<void> {
    return this.#guarded(async () => void (await this.snapshots.take()))
  }

  /** What changes while `work` runs is the loop's. */
  working<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#during('tools', work)
  }

  /** A call that waits for a person writes nothing, and that is when a person is most likely to. */
  async waiting<Result>(calls: string[], wait: () => Promise<Result>): Promise<Result> {
    this.#running.waits.add(calls)
    try {
      await this.look()
      return await wait()
    } finally {
      this.#running.waits.delete(calls)
      await this.look()
    }
  }

  /** For a check or a measure, which runs between rounds. */
  checking<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.#during('checks', work)
  }

  /** Whether one of the loop's background jobs runs, during a turn of the loop's. */
  setJobs(running: boolean): void {
    if (running === this.#running.jobs) return
    this.#running.jobs = running
    const ended = running && this.#ended && jobFollowsOn(performance.now() - this.#ended.at) && this.#ended
    void this.#guarded(async () => (ended && !this.#open ? this.#begin(ended.open) : this.#look()))
  }

  /** A file tool has written to this absolute path. If no snapshot covers it, people have to be told. */
  wrote(file: string): Promise<void> {
    return this.#guarded(async () => {
      const [path, loop] = [await this.snapshots.uncovered(file), this.#loop()]
      if (path !== undefined && loop?.workspace.trouble === null)
        this.#record({ type: 'strayed', round: roundAtWork(loop), path })
    })
  }

  /** Brings the log up to date with the work that is under way. */
  look(): Promise<void> {
    return this.#guarded(() => this.#look())
  }

  /** Of one round, or of all that have not been undone. */
  async changes(round?: number): Promise<Changes> {
    await this.look()
    return this.snapshots.changes(this.ledger.spans(round))
  }

  /** Has these files as the loop found them while `work` runs. Nothing that it changes is recorded. */
  async trial<Result>(paths: string[], work: (preview: Preview) => Promise<Result>): Promise<Result> {
    await this.look()
    return this.#inTurn(() => this.snapshots.trial({ spans: this.ledger.spans(), paths }, work))
  }

  /** Carries out the restore that the log asks for. Whoever comes second finds none. */
  restore(author: Author = DRIVER): Promise<RestoreResult | 'failed' | undefined> {
    return this.#inTurn(async () => {
      const { pending, restores } = this.#loop()?.workspace ?? {}
      if (!pending) return undefined
      const result = await this.#carryOut(pending.restore, `${this.#agent.id} ${this.id} ${restores}`)
      if (result !== 'failed') this.#record({ type: 'restored', ...result }, author)
      const loop = this.#loop()
      const halt = loop && pending.automatic ? haltAfter(loop, result) : undefined
      if (halt !== undefined) this.#record(halt)
      return result
    })
  }

  async close(): Promise<void> {
    this.#closed = true
    this.#presence.abandon()
    await this.snapshots.close()
  }

  async #carryOut(restore: Restore, key: string): Promise<RestoreResult | 'failed'> {
    const { rounds, spans } = this.ledger.target(restore)
    try {
      // The key must stand for this restore alone, also after a kill.
      await this.#log.flush(this.#agent.session)
      const restored = await this.snapshots.restore(key, { spans, force: restore.force })
      // What was restored is no change of the work under way.
      if (this.#open) this.#begin({ ...this.#open, from: (await this.snapshots.take()).id })
      const uncovered = restore.kind === 'undo' ? this.ledger.uncovered(rounds) : []
      return resultOf(restore.kind, rounds, { ...restored, unrestorable: [...restored.unrestorable, ...uncovered] })
    } catch (error) {
      if (!isHopeless(this.#fail(error))) return 'failed'
      return resultOf(restore.kind, rounds, { ...NOTHING_RESTORED, outcome: 'failed' })
    }
  }

  async #during<Result>(kind: 'tools' | 'checks', work: () => Promise<Result>): Promise<Result> {
    this.#running[kind]++
    try {
      await this.look()
      return await work()
    } finally {
      this.#running[kind]--
      await this.look()
    }
  }

  async #look(): Promise<void> {
    const loop = this.#loop()
    const open = this.#open
    const claim = loop && claimOf(loop, this.#running, () => this.ledger)
    if (!loop || (!open && !claim)) return
    try {
      if (!open) await this.#presence.arrive()
      const now = await this.snapshots.take(open !== undefined)
      if (open) await this.#end(open, now).catch((error: unknown) => this.#fail(error))
      // In a shutdown the span may not have reached the log, so its note must stay for the next process.
      if (this.#isGone()) return
      this.#open = undefined
      const next = { from: now.id, round: roundAtWork(loop), checking: false, shared: false, ...claim }
      if (claim) this.#begin(next)
      this.#ended = claim ? undefined : { at: performance.now(), open: next }
    } catch (error) {
      // The span now runs on past the work.
      if (this.#open) this.#open.shared = true
      throw error
    } finally {
      if (!this.#isGone() && (!claim || !this.#open)) this.#presence.leave()
    }
  }

  #begin(open: OpenSpan): void {
    this.#open = open
    this.#presence.note(open.checking ? '-' : `${open.from} ${open.round} ${this.#loop()?.workspace.touches}`)
  }

  async #end({ from, round, checking, shared }: OpenSpan, now: Snapshot): Promise<void> {
    if (from === now.id) return
    const span: Span = { from, to: now.id, ...((shared || this.#presence.wasCrowded()) && { shared: true }) }
    const paths = checking
      ? (await this.snapshots.changes(this.ledger.keptSpans(round))).files.map(({ path }) => path)
      : undefined
    await this.#recordSpan(round, paths ? await this.snapshots.narrow(span, { paths }) : span, now)
  }

  /** The work that a kill cut short ended with it. What has changed since is someone else's. */
  async #recover(): Promise<void> {
    const left = this.#presence.left()
    if (left === undefined) return
    try {
      const [from = '', round, touches] = left.note.split(' ')
      // The kill can have come between the fact and the note.
      if (Number(touches) !== this.#loop()?.workspace.touches) return
      const now = await this.snapshots.take()
      await this.#recordSpan(
        Number(round),
        await this.snapshots.narrow({ from, to: now.id }, { until: left.until }),
        now,
      )
    } finally {
      if (!this.#isGone()) this.#presence.leave()
    }
  }

  async #recordSpan(round: number, span: Span, { content }: Snapshot): Promise<void> {
    if (span.from === span.to) return
    const own = await this.snapshots.changes([span])
    const earlier = this.ledger.keptSpans(round)
    const paths = listedPaths(own)
    const simple = earlier.length === 0 && paths.length === own.files.length
    const net = simple || paths.length === 0 ? own : await this.snapshots.changes([...earlier, span], paths)
    this.#record(touched(round, span, content, own, net))
    await this.#log.flush(this.#agent.session)
  }

  /** A failure goes into the log, where the loop's rules decide what follows. */
  #guarded(work: () => Promise<void>): Promise<void> {
    return this.#inTurn(async () => {
      const loop = this.#loop()
      if (loop && isRecorded(loop)) await work().catch((error: unknown) => this.#fail(error))
    })
  }

  #fail(error: unknown): SnapshotFailure {
    const failure = asSnapshotError(error)
    const { trouble, pending } = this.#loop()?.workspace ?? {}
    if (trouble?.code !== failure.code || pending?.held === false) {
      this.#record(unseen(failure))
    }
    return failure.code
  }

  #record(change: Change, author = DRIVER): void {
    if (this.#loop()) this.#log.record(this.#agent.session, author, change)
  }

  #isGone(): boolean {
    return this.#closed || isStopping(this.#agent.ctx)
  }

  /** None once another has taken its place, or nothing may be recorded. */
  #loop(): Loop | undefined {
    const loop = this.#isGone() ? null : this.#log.read(this.#agent.session).loop
    return loop?.id === this.id ? loop : undefined
  }
}
