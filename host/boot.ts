// At boot, opens the sessions whose loops were going. Each driver then pauses its loop, or continues it.
import type {} from '@deepseek-ai/cordis-plugin-loader'
import type {} from '@deepseek-ai/dsh-typert-registry'
import type {} from '@deepseek-ai/dsh-workspace'
import { detach, type Host, messageOf } from './host.ts'

export function wakeAtBoot({ ctx, leases }: Host): void {
  // Only a host with workspaces serves stored sessions. A headless run must leave them to that one.
  ctx.inject(['typert', 'workspaceRegistry'], (scope) => {
    let unloaded = false
    scope.effect(() => () => void (unloaded = true))
    const wake = async (): Promise<void> => {
      await scope.get('loader')?.await()
      for (const session of leases.marked()) {
        if (unloaded || leases.take(session) !== 'held') continue
        try {
          if ((await scope.typert.lookups.get('agent')?.resolve(session)) === undefined) leases.unlock(session)
        } catch (error) {
          if (!unloaded) leases.release(session)
          ctx.logger.warn(`loop: cannot open session ${session}: ${messageOf(error)}`)
        }
      }
    }
    detach(ctx, wake())
  })
}
