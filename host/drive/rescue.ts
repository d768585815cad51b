// `rescue: everywhere`: asks the rules about each turn that is no loop's, and performs what they answer.
import { randomUUID } from 'node:crypto'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { freezeMessage, type MessageId, type UserMessage } from '@deepseek-ai/dsh-llm'
import type { Session } from '@deepseek-ai/dsh-session'
import type { FailedRequest } from '../../core/features/fallback.ts'
import {
  breakOut,
  continueAnswer,
  describeRescue,
  fallBackOutside,
  isRescued,
  type Note,
  type Rescue,
  type Turn,
} from '../../core/features/rescue/rules.ts'
import { beginsExchange, type Exchange, foldExchange, NEW_EXCHANGE } from '../../core/features/rescue/track.ts'
import { messageOf } from '../async.ts'
import { optional, rowsOf } from '../compat.ts'
import type { Host } from '../host.ts'
import { hasQueued, WAKE, wakeWith } from './messages.ts'
import { goalDrives, isHeadless, isSubagent } from './session.ts'

/** Begins the id of a note before which the context is compacted, so that a restart does not forget to. */
const COMPACTS = 'rescue-compact-'

export class Rescuer {
  readonly #host: Host
  /** Folded on demand, so that a session pays nothing while the setting is off. */
  readonly #read = new WeakMap<Session, { exchange: Exchange; seq: number }>()

  constructor(host: Host) {
    this.#host = host
    host.ctx.on('agent/turn-stopping', ({ agent }) => {
      this.#rescue(agent, (turn) => continueAnswer(turn, agent.inbox.nextTurn))
    })
    host.ctx.on('agent/pre-step', async ({ agent, messages, signal }, next) => {
      if (messages.some(({ id }) => id.startsWith(COMPACTS))) await this.#compact(agent, signal)
      const rescue = signal.aborted ? undefined : this.#rescue(agent, (turn) => breakOut(turn, messages), messages)
      if (rescue?.do === 'interrupt') return { kind: 'reject' }
      const decision = await next()
      if (rescue?.do !== 'tell' || decision.kind === 'reject') return decision
      return { ...decision, messages: [...decision.messages, toNotice(rescue.note)] }
    })
  }

  /** Returns whether the turn has moved to another model. */
  fallBack(agent: Agent, request: FailedRequest): boolean {
    return (
      this.#rescue(agent, (turn) => fallBackOutside(turn, this.#host.log.read(agent.session), request)) !== undefined
    )
  }

  /** `claimed` are the messages that the turn has taken from the inbox and not yet logged. */
  #rescue(
    agent: Agent,
    rule: (turn: Turn) => Rescue | undefined,
    claimed: readonly UserMessage[] = [],
  ): Rescue | undefined {
    const { ctx, log } = this.#host
    const settings = this.#host.settings.get()
    if (isSubagent(agent) || !isRescued(settings, log.read(agent.session))) return undefined
    if (this.#host.settings.disabled() !== undefined) return undefined
    const rescue = rule({
      exchange: this.#exchangeOf(agent.session),
      settings,
      goalDrives: () => goalDrives(ctx, agent),
      printsLastAnswer: isHeadless(ctx),
    })
    if (rescue === undefined) return undefined
    log.recordOutside(agent.session, rescue.change, describeRescue(rescue))
    if (rescue.do === 'follow-up') agent.followup(toNotice(rescue.note))
    if (rescue.do === 'interrupt') interrupt(agent, claimed, rescue.note)
    return rescue
  }

  #exchangeOf(session: Session): Exchange {
    const { exchange, seq } = this.#read.get(session) ?? {
      exchange: NEW_EXCHANGE,
      seq: rowsOf(session).findLast(beginsExchange)?.seq,
    }
    const current = rowsOf(session, seq).reduce(foldExchange, exchange)
    this.#read.set(session, { exchange: current, seq: session.seq })
    return current
  }

  /** Inside the turn, since the session must not look idle: headless would exit. An overflow is the one forced kind. */
  async #compact(agent: Agent, signal: AbortSignal): Promise<void> {
    const { ctx } = this.#host
    try {
      await optional(ctx, 'compaction', agent)?.compactIfNeeded(agent, 'context-overflow', signal)
    } catch (error) {
      if (!signal.aborted) ctx.logger.warn(`loop: going on without compaction: ${messageOf(error)}`)
    }
  }
}

/** The note joins whatever a person has queued, or else opens a turn by itself. */
function interrupt(agent: Agent, claimed: readonly UserMessage[], note: Note | undefined): void {
  for (const message of note ? [...claimed, toNotice(note)] : claimed) agent.inject(message)
  agent.cancel({ kind: 'user' }, { keepInbox: true })
  if (note || hasQueued(agent)) wakeWith(agent, toNotice({ text: WAKE, summary: WAKE }))
}

function toNotice({ text, summary, compacts }: Note): UserMessage {
  return freezeMessage({
    id: `${compacts ? COMPACTS : 'rescue-'}${randomUUID()}` as MessageId,
    role: 'user',
    content: [{ type: 'text', text }],
    source: { kind: 'plugin:loop', form: 'notice', summary },
  })
}
