// A host plugin for what only the host's own process can tell or do: `/probe [name, ...arguments]`, in JSON.
import { createHook } from 'node:async_hooks'
import { randomUUID } from 'node:crypto'
import { getCallSites } from 'node:util'
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-commands'
import type { Session, SessionEvent, SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-persistence'
import type {} from '@deepseek-ai/dsh-workspace'
import { drawOut } from './draw-out.ts'

export const inject = ['commands', 'sessions', 'sessionPersistence', 'workspaceRegistry']

export type Probes = ReturnType<typeof probesOf>

export function apply(ctx: Context): void {
  const probes = probesOf(ctx)
  ctx.commands.register({
    name: 'probe',
    description: 'Measure the host from inside',
    input: { hint: '<JSON>' },
    async handler({ rawInput }) {
      const [name, ...args]: [keyof Probes, ...unknown[]] = JSON.parse(rawInput)
      const result: unknown = await Reflect.apply(probes[name], undefined, args)
      return { kind: 'success', text: JSON.stringify(result ?? null) }
    },
  })
}

function probesOf(ctx: Context) {
  let timers = 0
  const timerHook = createHook({
    init(_id, type) {
      if ((type === 'Timeout' || type === 'Immediate') && calledByPlugin()) timers++
    },
  })
  const open = (id: string): Session => {
    const session = ctx.sessions.get(id as SessionId)
    if (session === undefined) throw new Error(`${id} is not open`)
    return session
  }
  const store = async (header: Session['header'], rows: readonly SessionEvent[]): Promise<string> => {
    const id = `session-${randomUUID()}` as SessionId
    const handle = await ctx.sessionPersistence.create({ ...header, id })
    // A loop names the session that may run it.
    await handle.append(rows.map((row) => JSON.parse(JSON.stringify(row).replaceAll(header.id, id))))
    await handle.close()
    const workspace = await ctx.workspaceRegistry.resolveByPath(header.cwd ?? '')
    await workspace?.attachSession(id)
    return id
  }
  return {
    cpuMs(): number {
      const { user, system } = process.cpuUsage()
      return (user + system) / 1000
    },
    /** How many timers the plugin has set since the first call. */
    timers(): number {
      timerHook.enable()
      return timers
    },
    /** Stores a copy of a session, far sooner than the host could run one. */
    storeCopy(id: string): Promise<string> {
      return store(open(id).header, open(id).snapshotEvents())
    },
    /** Returns the id of a new session, whose loop has run this many rounds. Headless takes only one with no preset. */
    storeDrawnOut(id: string, rounds: number, profile: 'web' | 'headless'): Promise<string> {
      const { agentPreset: _preset, ...plain } = open(id).header
      return store(profile === 'web' ? open(id).header : plain, drawOut(open(id).snapshotEvents(), rounds))
    },
  }
}

function calledByPlugin(): boolean {
  const caller = getCallSites(20).find(
    ({ scriptName }) => scriptName.startsWith('file:') && scriptName !== import.meta.url,
  )
  return caller?.scriptName.includes('/node_modules/dsh-loop/') ?? false
}
