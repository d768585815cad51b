// One session of a real host, driven through the calls that the web client makes.
import type { SessionEvent } from '@deepseek-ai/dsh-session'
import type { LoopView } from '../../core/view.ts'
import type { Host } from './web-host.ts'
import { eventually } from './web-wait.ts'

export interface CommandResult {
  kind: 'success' | 'error'
  text?: string
}

export interface Image {
  mediaType: string
  /** Base64. */
  data: string
}

/** The documented fields of `/loop status --json`. */
export interface LoopStatus {
  phase: 'running' | 'waiting' | 'paused' | 'ended'
  reason: string | null
  completed: number
  rounds: number
  prompt: string
  nextAt: number | null
  tokens: { input: number; output: number; cacheRead: number }
}

export class WebSession {
  readonly host: Host
  readonly id: string

  constructor(host: Host, id: string) {
    this.host = host
    this.id = id
  }

  /** Creates a session in the workspace at `path`, adding the workspace if it is new. */
  static async create(host: Host, path: string, agentPreset?: string): Promise<WebSession> {
    const { workspace } = await host.rpc('workspace.create', { path })
    const { sessionId } = await host.rpc('session.create', { workspaceId: workspace.workspaceId, agentPreset })
    return new WebSession(host, sessionId)
  }

  /** Runs a slash command and returns its result, also when it is refused. */
  async command(line: string, images: Image[] = []): Promise<CommandResult> {
    const args = { agentId: this.id, line, images }
    const execution = await this.host.call<{ result: CommandResult } | undefined>('commands/execute', { args })
    if (!execution) throw new Error(`The host knows no such command: ${line}`)
    return execution.result
  }

  /** Runs a slash command that must succeed, and returns its text. */
  async run(line: string): Promise<string> {
    const { kind, text = '' } = await this.command(line)
    if (kind === 'error') throw new Error(`${line} was refused: ${text}`)
    return text
  }

  /** Sends a person's message. */
  async prompt(text: string): Promise<void> {
    await this.host.rpc('session.prompt', { sessionId: this.id, mode: 'queue', content: [{ type: 'text', text }] })
  }

  /** The composer's stop button. */
  async cancel(): Promise<void> {
    await this.host.rpc('session.cancel', { sessionId: this.id })
  }

  async fork(): Promise<WebSession> {
    const { sessionId } = await this.host.rpc('session.fork', { sessionId: this.id })
    return new WebSession(this.host, sessionId)
  }

  /** The whole log. Does not wake a cold session. */
  async rows(): Promise<SessionEvent[]> {
    const { events } = await this.host.rpc('session.history', { sessionId: this.id, maxMessages: 1_000_000 })
    return events.map((entry) => entry.event)
  }

  /** Every projection's view, by key. Does not wake a cold session. */
  async projections(): Promise<Record<string, unknown>> {
    const { projections } = await this.host.rpc('session.history', { sessionId: this.id, maxMessages: 1 })
    return projections?.values ?? {}
  }

  /** `/loop status --json`. Like any command it wakes the session and adds two rows. */
  async status(): Promise<LoopStatus | null> {
    return JSON.parse(await this.run('/loop status --json'))
  }

  /** What the pill is given. Neither wakes the session nor writes to its log. */
  async view(): Promise<LoopView | null | undefined> {
    return (await this.projections()).loop as LoopView | null | undefined
  }

  /** Waits until the view has these fields. */
  async until(fields: Partial<LoopView>, timeoutMs?: number): Promise<void> {
    const matches = (view?: LoopView | null) => view && Bun.deepMatch(fields, view)
    await eventually(() => this.view(), matches, timeoutMs)
  }

  /** Waits until the loop has paused or ended, and returns its status. */
  async settled(timeoutMs?: number): Promise<LoopStatus | null> {
    const atRest = (view?: LoopView | null) => view?.phase === 'ended' || (view?.phase === 'paused' && !view.finishing)
    await eventually(() => this.view(), atRest, timeoutMs)
    return this.status()
  }

  /** The session's entry in the session list. Does not wake a cold session. */
  async summary() {
    const { items } = await this.host.rpc('session.list', {})
    return items.find((item) => item.sessionId === this.id)
  }

  /** Waits until no turn is running. */
  async idle(): Promise<void> {
    await eventually(async () => !(await this.summary())?.running)
  }
}
