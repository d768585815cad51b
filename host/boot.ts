// At boot, opens the sessions whose loops were going. Each driver then pauses its loop, or continues it.
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-typert-registry'
import type {} from '@deepseek-ai/dsh-workspace'
import { optional } from './compat.ts'
import { detach, type Host, messageOf } from './host.ts'

export function wakeAtBoot({ ctx, leases, log }: Host): void {
  // Only a host with workspaces serves stored sessions. A headless run must leave them to that one.
  ctx.inject(['typert', 'workspaceRegistry'], (scope) => {
    let unloaded = false
    scope.effect(() => () => void (unloaded = true))
    const wake = async (): Promise<void> => {
      await scope.get('loader')?.await()
      const agents = optional(scope, 'typert')?.lookups.get('agent')
      for (const session of leases.marked()) {
        if (agents === undefined) return ctx.logger.warn('loop: on this host a loop waits until its session is opened')
        if (unloaded || leases.take(session) !== 'held') continue
        try {
          const agent = (await agents.resolve(session)) as Agent | undefined
          if (agent === undefined) leases.unlock(session)
          // The kill came before the start reached the disk, so no driver will give this lease up.
          else if (log.read(agent.session).loop === null) leases.release(session)
        } catch (error) {
          if (!unloaded) leases.release(session)
          ctx.logger.warn(`loop: cannot open session ${session}: ${messageOf(error)}`)
        }
      }
    }
    detach(ctx, wake())
  })
}
