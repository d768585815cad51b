// dsh-loop: `/loop` for DeepSeek Harness. This file only wires the parts together.
//
//   command, pill, tools ──▶ facts ──▶ session log ──▶ fold (projection.ts) ──▶ view ──▶ pill
//                              ▲                         │
//                              └── driver.ts ◀── decide ◀┘
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-storage-domain'
import type { Settings } from './core/settings.ts'
import { Drivers } from './driver.ts'
import { wakeAtBoot } from './host/boot.ts'
import { watchBudgets } from './host/budgets.ts'
import { addCommand } from './host/command.ts'
import { registerProjection } from './host/compat.ts'
import { runHeadless } from './host/headless.ts'
import { type Clock, detach, type Host, systemClock } from './host/host.ts'
import { Leases } from './host/leases.ts'
import { Log } from './host/log.ts'
import { Operations } from './host/operations.ts'
import { watchRoutes } from './host/routes.ts'
import { SettingsStore } from './host/settings.ts'
import { watchSteps } from './host/steps.ts'
import { Subagents } from './host/subagents.ts'
import { addTools } from './host/tools.ts'
import { addToTui } from './host/tui.ts'

export { Config } from './host/settings.ts'

export const name = 'loop'

/** Every other service is optional. Without one, only the feature that needs it is refused. */
export const inject = ['agents', 'commands', 'sessions', 'sessionProjections']

export async function apply(ctx: Context, config: Settings, clock: Clock = systemClock): Promise<void> {
  const settings = new SettingsStore(ctx, config)
  const log = new Log(ctx, await registerProjection(ctx))
  const host: Host = {
    ctx,
    agents: ctx.agents,
    clock,
    log,
    settings,
    leases: new Leases(),
    subagents: new Subagents(ctx, log),
  }
  const drivers = new Drivers(host)
  const operations = new Operations(host, drivers)

  addCommand(host, operations)
  addToTui(ctx)
  addTools(host, operations)
  watchRoutes(host, drivers)
  watchSteps(host)
  watchBudgets(host, drivers)
  wakeDrivers(host, drivers)
  wakeAtBoot(host)
  runHeadless(host, operations)
  ctx.effect(() => () => drivers.close())
}

/** Everything that can change what `decide` would say. */
function wakeDrivers({ ctx, agents, settings, subagents }: Host, drivers: Drivers): void {
  const wake = ({ agent }: { agent: Agent }): void => drivers.of(subagents.rootOf(agent.id) ?? agent)?.wake()
  ctx.on('agent/status', wake)
  ctx.on('agent/inbox/inserted', wake)
  ctx.on('agent/disposed', ({ agent }) => {
    wake({ agent })
    subagents.forget(agent)
    detach(ctx, drivers.forget(agent))
  })
  ctx.sessionProjections.onChanged((session, key) => {
    if (['loop', 'plan', 'goal'].includes(key)) drivers.of(agents.get(session.id))?.wake()
  })
  ctx.on('domain/changed', ({ domain }) => void (domain === 'workspace' && drivers.wakeAll()))
  settings.watch(() => drivers.wakeAll())

  // Sooner than any prompt, which would run a round that a kill left in the inbox.
  const open = (agent: Agent): void =>
    detach(
      ctx,
      Promise.resolve().then(() => drivers.of(agent)?.reconcile()),
    )
  ctx.on('agent/created', ({ agent }) => open(agent))
  for (const agent of agents.list()) open(agent)
}
