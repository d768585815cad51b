// The reconcile loop: read the fold, decide, perform that one step, and repeat until there is nothing to do.
//
// A driver holds no state of the loop's, only handles. Start-up, restart and reload are wake-ups like any other.
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { MessageId } from '@deepseek-ai/dsh-llm'
import { decide, type Job, type Step, type World } from './core/decide.ts'
import type { Change } from './core/facts.ts'
import { decodeId } from './core/ids.ts'
import { isLive, type Loop } from './core/state.ts'
import { SECOND } from './core/units.ts'
import { CANCEL_CAUSE, detach, type Host, isStopping, messageOf } from './host/host.ts'
import { runJob } from './host/jobs.ts'
import { wakeQueued } from './host/messages.ts'
import { sendRound } from './host/rounds.ts'
import { isArchived, occupier } from './host/session.ts'
import { isSubagent } from './host/subagents.ts'

/** Timers stand still while a laptop sleeps, so a long wait looks at the wall clock this often. */
const LONGEST_SLEEP_MS = 30 * SECOND
/** No run of steps comes near this. It turns a fault in `decide` into a pause, where it would hang the host. */
const MOST_STEPS = 100

/** `idle`: `whenIdle` has just resolved. `busy`: it has had time to, and has not. `step`: a request is about to go out. */
type Moment = 'idle' | 'busy' | 'step' | 'any'

export class Driver {
  readonly #host: Host
  readonly #agent: Agent
  #job: { job: Job; since: number; abort: AbortController; done: Promise<void> } | undefined
  #cancelled: string | undefined
  #cancelTimer: (() => void) | undefined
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
  reconcile(moment: Moment = 'any'): void {
    const { ctx, agents } = this.#host
    if (this.#stoodDown) return
    this.#disarm()
    try {
      agents.withoutInitiator(() => this.#run(moment))
    } catch (error) {
      detach(ctx, this.#fail(error))
    }
  }

  /** Leaves no round in the inbox, since nothing would look after it, and no timer or job behind. */
  async close(agentGone: boolean): Promise<void> {
    this.#closed = true
    this.#disarm()
    this.#job?.abort.abort()
    this.#host.leases.unlock(this.#agent.id)
    const flight = agentGone ? null : this.#read()?.flight
    if (flight?.stage === 'queued') {
      this.#record({ type: 'dropped', because: 'withdrawn' })
      this.#agent.inbox.remove(flight.id as MessageId)
    }
    await this.#job?.done
  }

  /** A shutdown aborts jobs and empties the inbox, which must not go into the log as a person's doing. */
  get #stoodDown(): boolean {
    return this.#closed || isStopping(this.#agent.ctx)
  }

  #run(first: Moment): void {
    let moment = first
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const loop = this.#read()
      const step = decide(loop, this.#world(loop, moment))
      if (step.do === 'rest') return this.#rest(loop, step.until, moment)
      if (loop !== null && this.#perform(step, loop)) moment = 'any'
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
      case 'send': {
        const first = sendRound(this.#host, agent, loop)
        if (first !== undefined) this.#record(first)
        return first === undefined
      }
      case 'withdraw':
        agent.inbox.remove(step.id as MessageId)
        return false
      case 'cancel':
        this.#cancelled = step.id
        agent.cancel(CANCEL_CAUSE, { keepInbox: true })
        wakeQueued(agent, loop)
        return false
      case 'abort':
        this.#job?.abort.abort()
        return false
      default:
        this.#startJob(step, loop)
        return true
    }
  }

  #startJob(job: Job, loop: Loop): void {
    const abort = new AbortController()
    const done = runJob(this.#host, this.#agent, loop, job, abort.signal)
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

  #rest(loop: Loop | null, until: number, moment: Moment): void {
    const { ctx, clock, log } = this.#host
    if (loop === null) return
    if (until !== Infinity) {
      this.#cancelTimer = clock.after(Math.min(until - clock.now(), LONGEST_SLEEP_MS), () => this.reconcile())
    }
    if (loop.status.phase !== this.#published) detach(ctx, this.#publish(loop.status.phase))
    // The host writes the log before its next request, and that may be days away.
    if (moment === 'idle') detach(ctx, log.flush(this.#agent.session))
    if (moment === 'idle' || !isLive(loop)) return
    // Maintenance, such as a person's /compact, shows only as a `whenIdle` that does not resolve.
    if (moment === 'any' && this.#agent.status === 'idle') this.wake()
    if (this.#awaitingIdle) return
    this.#awaitingIdle = true
    const onIdle = (): void => {
      this.#awaitingIdle = false
      this.reconcile(this.#agent.status === 'idle' ? 'idle' : 'any')
    }
    detach(ctx, this.#agent.whenIdle().then(onIdle))
  }

  /** The lease goes last, so that a kill before the session list is right leaves the next boot a reason to look. */
  async #publish(phase: Loop['status']['phase']): Promise<void> {
    this.#published = phase
    await this.#host.log.publish(this.#agent.session)
    if (!this.#closed && !needsLease(this.#read())) this.#host.leases.release(this.#agent.id)
  }

  #world(loop: Loop | null, moment: Moment): World {
    const { ctx, clock, leases, settings, subagents } = this.#host
    const agent = this.#agent
    const { nextStep, nextTurn } = agent.inbox
    const ours = (id: string): boolean => decodeId(id) !== undefined
    const position = nextTurn.findIndex(({ id }) => ours(id))
    const job = this.#job
    return {
      now: clock.now(),
      session: agent.id,
      enabled: settings.disabled() === undefined,
      archived: isArchived(ctx, agent),
      agent: agent.status === 'running' ? 'running' : moment === 'idle' || moment === 'busy' ? moment : 'settling',
      betweenSteps: moment === 'step',
      queued: [...nextStep, ...nextTurn].map(({ id }) => id).filter(ours),
      overtaken: position !== -1 && position < nextTurn.length - 1,
      cancelled: this.#cancelled,
      job: job && { job: job.job, since: job.since, aborted: job.abort.signal.aborted },
      lease: needsLease(loop) ? leases.take(agent.id) : 'unavailable',
      subagents: subagents.working(agent),
      // Asking for plan mode reads the whole log, so it is left until `decide` needs it.
      get occupied() {
        return occupier(ctx, agent) !== undefined
      },
    }
  }

  #read(): Loop | null {
    return this.#host.log.read(this.#agent.session).loop
  }

  #record(change: Change): void {
    const { ctx, log } = this.#host
    log.record(this.#agent.session, 'driver', change)
    detach(ctx, log.flush(this.#agent.session))
  }

  /** A loop that cannot take its next step must not go on saying that it runs. */
  async #fail(error: unknown): Promise<void> {
    if (this.#stoodDown || this.#read()?.status.phase !== 'active') throw error
    this.#record({ type: 'paused', reason: 'error', cause: 'internal', detail: messageOf(error) })
  }

  #disarm(): void {
    this.#cancelTimer?.()
    clearImmediate(this.#wakeUp)
    this.#cancelTimer = this.#wakeUp = undefined
  }
}

function needsLease(loop: Loop | null): boolean {
  return loop?.status.phase === 'active' || loop?.status.phase === 'orphaned'
}

/** One driver for each open session that has had a loop. Other sessions get none. */
export class Drivers {
  readonly #host: Host
  readonly #drivers = new Map<Agent, Driver>()
  #closed = false

  constructor(host: Host) {
    this.#host = host
  }

  of(agent: Agent | undefined): Driver | undefined {
    const { agents, log } = this.#host
    if (agent === undefined || this.#closed) return undefined
    const known = this.#drivers.get(agent)
    if (known !== undefined || isSubagent(agent) || agents.get(agent.id) !== agent) return known
    if (log.read(agent.session).loop === null) return undefined
    const driver = new Driver(this.#host, agent)
    this.#drivers.set(agent, driver)
    return driver
  }

  wakeAll(): void {
    for (const driver of this.#drivers.values()) driver.wake()
  }

  async forget(agent: Agent): Promise<void> {
    const driver = this.#drivers.get(agent)
    this.#drivers.delete(agent)
    await driver?.close(true)
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.allSettled([...this.#drivers.values()].map((driver) => driver.close(false)))
    this.#host.leases.unlockAll()
  }
}
