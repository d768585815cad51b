// What only the live host knows about a session, gathered for `decide`. Observing changes nothing.
import type { Agent } from '@deepseek-ai/dsh-agent'
import { decodeId } from '../../core/loop/ids.ts'
import type { State } from '../../core/loop/state.ts'
import type { World } from '../../core/loop/step.ts'
import { rowsOf } from '../compat.ts'
import type { Host } from '../host.ts'
import { isAtWork } from '../work/family.ts'
import { askingOf } from './asking.ts'
import { locate, loopDirectory } from './directory.ts'
import { isArchived, occupier, takesCommands } from './session.ts'
import { readTask } from './task-file.ts'
import { lastTicks } from './watch.ts'

/**
 * Why the driver is looking. `idle`: `whenIdle` has just resolved. `busy`: it has had time to, and has not. `step`: a
 * request is about to go out. `closing`: the plugin is being switched off.
 */
export type Occasion = 'idle' | 'busy' | 'step' | 'closing' | 'any'

export function observe(
  { ctx, clock, settings, folders }: Host,
  agent: Agent,
  { loop, work }: State,
  occasion: Occasion,
): Omit<World, 'job' | 'cancelled'> {
  const { session } = agent
  // Asking the host brings every projection up to date, which would lengthen each gap between rounds.
  const isEmpty = Object.values(work.inbox).every((messages) => messages.length === 0)
  const { nextTurn, nextStep } = isEmpty ? { nextTurn: [], nextStep: [] } : agent.inbox
  const ours = (id: string): boolean => decodeId(id) !== undefined
  const position = nextTurn.findIndex(({ id }) => ours(id))
  const directory = loopDirectory(agent, loop)
  return {
    now: clock.now(),
    session: agent.id,
    enabled: settings.disabled() === undefined && !(loop !== null && settings.wasOffSince(loop.clock.startedAt)),
    archived: isArchived(ctx, agent),
    closing: occasion === 'closing',
    tools: settings.get().tools,
    agent: agent.status === 'running' ? 'running' : occasion === 'idle' || occasion === 'busy' ? occasion : 'settling',
    betweenSteps: occasion === 'step',
    queued: [...nextStep, ...nextTurn].map(({ id }) => id).filter(ours),
    overtaken: position !== -1 && position < nextTurn.length - 1,
    isAtWork: (subagent) => isAtWork(ctx, subagent),
    asking: askingOf(agent),
    attended: () => takesCommands(ctx),
    ticks: lastTicks(agent),
    directory,
    location: () => locate(ctx, agent, directory),
    occupied: () => occupier(ctx, agent) !== undefined,
    neighbours: () => folders.neighbours(agent.id, directory),
    task: (file) => readTask(file, directory),
    messages: () => session.deriveMessages(),
    context: () =>
      session.surface.nodes.map((seq) => {
        const [row] = rowsOf(session, seq, seq + 1)
        return { seq, message: row === undefined ? null : session.deriveEventMessage(row) }
      }),
  }
}
