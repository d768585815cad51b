// The reconcile loop: read the fold, decide, perform that one step, and repeat until there is nothing to do.
//
// A driver holds no state of the loop's, only handles. Start-up, restart and reload are wake-ups like any other.
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { MessageId } from '@deepseek-ai/dsh-llm'
import { clockJump, type NextLook, nextLook } from './core/features/clock.ts'
import { leftovers } from './core/features/ownership/limits.ts'
import { decide } from './core/loop/decide.ts'
import type { Change } from './core/loop/facts.ts'
import { isGoing, isLive, type Loop } from './core/loop/state.ts'
import type { Job, Step } from './core/loop/step.ts'
import { detach, isStopping, messageOf } from './host/async.ts'
import { runJob } from './host/drive/jobs.ts'
import { cancelTurn, replaceInContext, toMessage } from './host/drive/messages.ts'
import { observe, type Occasion } from './host/drive/world.ts'
import type { Host } from './host/host.ts'
import { DRIVER } from './host/log/log.ts'
import { halt } from './host/work/halt.ts'
import { holdLastNotices } from './host/work/notices.ts'

/** No run of steps comes near this. It turns a fault in `decide` into a pause, where it would hang the host. */
const MOST_STEPS = 100

export class Driver {
  readonly #host: Host
  readonly #agent: Agent
  #job: { job: Job; since: number; abort: AbortController; done: Promise<void> } | undefined
  #cancelled: string | undefined
  #look: (NextLook & { cancel: () => void }) | undefined
  #wakeUp: NodeJS.Immediate | undefined
  #awaitingIdle = false
  #published: Loop['status']['phase'] | undefined
  #closed = false

  constructor(host: Host, agent: Agent) {
    this.#host = host
    this.#agent = agent
  }

  /** Reconciles soon. Listeners use this, since nothing may be appended while a row is being announced. */
  wake(): void {
    if (!this.#closed) this.#wakeUp ??= setImmediate(() => this.reconcile(this.#awaitingIdle ? 'busy' : 'any'))
  }

  /** Synchronous, so that nothing can change between a decision and its step. Never throws. */
  reconcile(occasion: Occasion = 'any'): void {
    const { ctx } = this.#host
    if (this.#stoodDown) return
    try {
      ctx.agents.withoutInitiator(() => this.#run(occasion))
    } catch (error) {
      this.#disarm()
      detach(ctx, this.#fail(error))
    }
  }

  /** No limit binds while the plugin is off, so the loop halts as if its host had gone down. */
  async close(agentGone: boolean): Promise<void> {
    const { log } = this.#host
    const switchedOff = !agentGone && !this.#stoodDown && this.#read()?.status.phase === 'active'
    if (switchedOff) log.record(this.#agent.session, DRIVER, { type: 'suspended' })
    if (!agentGone) this.reconcile('closing')
    this.#closed = true
    this.#disarm()
    this.#job?.abort.abort()
    await this.#job?.done
    if (switchedOff) await log.flush(this.#agent.session)
  }

  /** A shutdown aborts jobs and empties the inbox, which must not go into the log as a person's doing. */
  get #stoodDown(): boolean {
    return this.#closed || isStopping(this.#agent.ctx)
  }

  #run(first: Occasion): void {
    this.#noticeJump()
    let occasion = first
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const state = this.#host.log.read(this.#agent.session)
      const { loop } = state
      const job = this.#job && { ...this.#job, aborted: this.#job.abort.signal.aborted }
      const step = decide(state, {
        ...observe(this.#host, this.#agent, state, occasion),
        job,
        cancelled: this.#cancelled,
      })
      if (step.do === 'rest') return this.#rest(loop, step.until, occasion)
      if (loop !== null && this.#perform(step, loop)) occasion = 'any'
    }
    throw new Error('the loop did not settle on a next step')
  }

  /** Returns whether the step set the agent to work. */
  #perform(step: Exclude<Step, { do: 'rest' }>, loop: Loop): boolean {
    const agent = this.#agent
    switch (step.do) {
      case 'record':
        this.#record(step.change)
        return false
      case 'send':
        agent.followup(toMessage(step.message))
        return true
      case 'forget':
        replaceInContext(this.#host.ctx, agent.session, step.nodes, step.handOver)
        return false
      case 'withdraw':
        agent.inbox.remove(step.id as MessageId)
        return false
      case 'cancel':
        this.#cancelled = step.id
        cancelTurn(agent, loop)
        return false
      case 'abort':
        this.#job?.abort.abort()
        return false
      default:
        this.#startJob(step)
        return true
    }
  }

  #startJob(job: Job): void {
    const abort = new AbortController()
    const done = runJob(this.#host, this.#agent, job, abort.signal)
      .then((change) => {
        if (change !== undefined && !abort.signal.aborted && !this.#stoodDown) this.#record(change)
      })
      .catch((error: unknown) => this.#fail(error))
      .finally(() => {
        this.#job = undefined
        this.wake()
      })
    this.#job = { job, since: this.#host.clock.now(), abort, done }
    detach(this.#host.ctx, done)
  }

  #rest(loop: Loop | null, until: number, occasion: Occasion): void {
    const { ctx, clock, log } = this.#host
    // This also drops the wake-ups that the driver's own rows have just asked for.
    this.#disarm()
    if (loop === null) return
    halt(ctx, this.#agent, loop, leftovers(log.read(this.#agent.session)))
    if (occasion === 'closing') return holdLastNotices(this.#host, this.#agent)
    this.#lookAgain(nextLook(loop, clock.now(), until))
    this.#host.folders.update(this.#agent.id, loop, clock.now())
    if (loop.status.phase !== this.#published) detach(ctx, this.#publish(loop.status.phase))
    // The host writes the log before its next request, and that may be days away.
    if (occasion === 'idle') detach(ctx, log.flush(this.#agent.session))
    if (occasion === 'idle' || !isLive(loop)) return
    // Maintenance, such as a person's /compact, shows only as a `whenIdle` that does not resolve.
    if (occasion === 'any' && this.#agent.status === 'idle') this.wake()
    if (this.#awaitingIdle) return
    this.#awaitingIdle = true
    const onIdle = (): void => {
      this.#awaitingIdle = false
      this.reconcile(this.#agent.status === 'idle' ? 'idle' : 'any')
    }
    detach(ctx, this.#agent.whenIdle().then(onIdle))
  }

  #lookAgain(next: NextLook | undefined): void {
    if (next === undefined) return
    const cancel = this.#host.clock.after(next.latest - next.earliest, () => {
      this.#look = { ...next, earliest: next.latest, cancel }
      this.reconcile()
    })
    this.#look = { ...next, cancel }
  }

  #noticeJump(): void {
    const jump = this.#look && clockJump(this.#look, this.#host.clock.now())
    if (jump === undefined) return
    if (this.#job !== undefined) this.#job.since += jump.ms
    this.#record(jump)
  }

  /** The marker goes last, so that a kill before the session list is right leaves the next boot a reason to look. */
  async #publish(phase: Loop['status']['phase']): Promise<void> {
    const { markers, log } = this.#host
    if (this.#published !== undefined || isGoing(this.#read())) markers.add(this.#agent.id)
    this.#published = phase
    await log.publish(this.#agent.session)
    if (!this.#closed && this.#published === phase && !isGoing(this.#read())) markers.remove(this.#agent.id)
  }

  #read(): Loop | null {
    return this.#host.log.read(this.#agent.session).loop
  }

  #record(change: Change): void {
    const { ctx, log } = this.#host
    log.record(this.#agent.session, DRIVER, change)
    detach(ctx, log.flush(this.#agent.session))
  }

  /** A loop that cannot take its next step must not go on saying that it runs. */
  async #fail(error: unknown): Promise<void> {
    if (this.#stoodDown || this.#read()?.status.phase !== 'active') throw error
    this.#record({ type: 'paused', reason: 'error', cause: 'internal', detail: messageOf(error) })
  }

  #disarm(): void {
    this.#look?.cancel()
    clearImmediate(this.#wakeUp)
    this.#look = this.#wakeUp = undefined
  }
}
