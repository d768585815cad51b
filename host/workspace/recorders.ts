// Gives each loop that has snapshots its recorder.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import { describeFailure } from '../../core/features/snapshots/recording.ts'
import type { LoopHistory } from '../../core/loop/history.ts'
import type { Loop } from '../../core/loop/state.ts'
import type { Sentence } from '../../core/text/answer.ts'
import { detach } from '../async.ts'
import type { Log } from '../log/log.ts'
import { dataPath } from '../settings/home.ts'
import { asSnapshotError, Snapshots, tendStores } from '../snapshots/index.ts'
import { Recorder } from './recorder.ts'

export class Recorders {
  readonly #ctx: Context
  readonly #log: Log
  readonly #root = dataPath('snapshots')
  readonly #home = dshHomePath()
  readonly #recorders = new Map<Agent, Recorder>()
  #closed = false

  constructor(ctx: Context, log: Log) {
    this.#ctx = ctx
    this.#log = log
  }

  /** Of the session's latest loop, if that has snapshots. */
  of(agent: Agent): Recorder | undefined {
    if (this.#closed || this.#ctx.agents.get(agent.id) !== agent) return undefined
    const { loop } = this.#log.read(agent.session)
    const known = this.#recorders.get(agent)
    if (known?.id === loop?.id) return known
    this.forget(agent)
    if (!loop?.policy.snapshots || loop.directory === null) return undefined
    const recorder = new Recorder(this.#log, agent, loop.id, this.#open(loop.directory, loop))
    this.#recorders.set(agent, recorder)
    if (loop.status.phase === 'active') detach(this.#ctx, recorder.prepare())
    return recorder
  }

  working<Result>(agent: Agent, work: () => Promise<Result>): Promise<Result> {
    return this.of(agent)?.working(work) ?? work()
  }

  /** Lends the snapshots of any of the session's loops, with the log brought up to date. */
  async reading<Result>(agent: Agent, loop: Loop, work: (snapshots: Snapshots) => Promise<Result>): Promise<Result> {
    const recorder = this.of(agent)
    // Only a loop stored in format 1 has no directory, and it has no snapshots either.
    if (recorder?.id !== loop.id) return this.#briefly(loop.directory ?? '', work)
    await recorder.look()
    return work(recorder.snapshots)
  }

  /** Lists from the store the files of each round that changed more than its facts name. */
  async complete(agent: Agent, history: LoopHistory | undefined): Promise<void> {
    if (history === undefined) return
    for (const round of history.ledger.cutRounds()) {
      const spans = history.ledger.spans(round)
      const changes = await this.reading(agent, history.state.loop, (snapshots) => snapshots.changes(spans)).catch(
        () => undefined,
      )
      // Once the snapshots have gone, the facts are all there is.
      if (changes !== undefined) history.ledger.fill(round, changes.files)
    }
  }

  /** Why a loop here could have no snapshots. */
  obstacle(directory: string): Promise<Sentence | undefined> {
    const explain = (error: unknown): Sentence => {
      const { code, message } = asSnapshotError(error)
      return describeFailure({ code, detail: message })
    }
    return this.#briefly(directory, (snapshots) => snapshots.probe()).then(() => undefined, explain)
  }

  tend(): Promise<void> {
    return tendStores(this.#root)
  }

  forget(agent: Agent): void {
    const recorder = this.#recorders.get(agent)
    this.#recorders.delete(agent)
    if (recorder !== undefined) detach(this.#ctx, recorder.close())
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.allSettled([...this.#recorders.values()].map((recorder) => recorder.close()))
  }

  async #briefly<Result>(directory: string, work: (snapshots: Snapshots) => Promise<Result>): Promise<Result> {
    const snapshots = this.#open(directory)
    return work(snapshots).finally(() => snapshots.close())
  }

  #open(directory: string, loop?: Loop): Snapshots {
    return new Snapshots({ root: this.#root, directory, since: loop?.workspace.latest?.id, exclude: [this.#home] })
  }
}
