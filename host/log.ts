// The session log as the plugin's store: the one reader of its state, and the one writer of its facts.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { CommandId } from '@deepseek-ai/dsh-commands'
import type { Session } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-projection-cache'
import { type Author, type Change, encodeFact } from '../core/facts.ts'
import { FACT_PREFIX } from '../core/ids.ts'
import { present } from '../core/present.ts'
import type { State } from '../core/state.ts'
import { describeFact } from '../core/wording/describe.ts'
import { say } from '../core/wording/index.ts'
import { optional } from './compat.ts'

export class Log {
  readonly #ctx: Context
  /** Where each session's latest fact ends, until a flush has covered it. */
  readonly #unflushed = new WeakMap<Session, number>()
  readonly read: (session: Session) => State

  constructor(ctx: Context, read: (session: Session) => State) {
    this.#ctx = ctx
    this.read = read
  }

  /** Appends a fact about the session's loop, and returns it in words. Flush before answering anyone with them. */
  record(session: Session, by: Author, change: Change): string {
    const loop = change.type === 'started' ? randomUUID().slice(0, 8) : this.read(session).loop?.id
    if (loop === undefined) throw new Error('there is no loop to record a fact about')
    const commandId = `${FACT_PREFIX}${randomUUID()}` as CommandId
    const args = encodeFact(loop, by, change)
    const { time } = session.append('command/run', { commandId, name: 'loop', args, source: { kind: 'user' } })
    const view = present(this.read(session))
    const text = view === null ? say('status.none') : describeFact({ ...change, by }, view, time)
    session.append('command/done', { commandId, kind: 'success', text })
    this.#unflushed.set(session, session.seq)
    return text
  }

  async flush(session: Session): Promise<void> {
    const { seq } = session
    if (this.#isOpen(session)) await this.#ctx.sessions.flush(session)
    if ((this.#unflushed.get(session) ?? 0) <= seq) this.#unflushed.delete(session)
  }

  /** Makes the loop's place durable. Inside a round it already is: the host flushed as the round began. */
  async secure(session: Session): Promise<void> {
    if (this.#unflushed.has(session) || this.read(session).loop?.flight?.stage !== 'running') await this.flush(session)
  }

  /** Flushes, and refreshes the cached view that the session list shows for a session that is not open. */
  async publish(session: Session): Promise<void> {
    await this.flush(session)
    if (this.#isOpen(session)) await optional(this.#ctx, 'sessionProjectionCache')?.write(session)
  }

  #isOpen(session: Session): boolean {
    return this.#ctx.get('sessions')?.get(session.id) === session
  }
}
