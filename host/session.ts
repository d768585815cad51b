// What the host's optional services say about a session.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-presets'
import type {} from '@deepseek-ai/dsh-compaction'
import type {} from '@deepseek-ai/dsh-goal'
import type {} from '@deepseek-ai/dsh-plan-mode'
import type {} from '@deepseek-ai/dsh-workspace'
import type { Conditions } from '../core/plan.ts'

/** These services live inside the agent's preset, where there are presets. */
export function presetService<Name extends 'compaction' | 'planMode'>(
  ctx: Context,
  agent: Agent,
  name: Name,
): Context[Name] | undefined {
  return ctx.get('agentPresets')?.serviceFor(agent, name) ?? ctx.get(name)
}

export function occupier(ctx: Context, agent: Agent): Conditions['occupied'] {
  const plan = presetService(ctx, agent, 'planMode')?.get(agent)
  if (plan?.pending ?? plan?.active) return 'plan-mode'
  const goal = ctx.get('goals')?.get(agent)
  return goal?.phase === 'active' && goal.activation === 'armed' ? 'goal' : undefined
}

export function isArchived(ctx: Context, agent: Agent): boolean {
  return ctx.get('workspaceRegistry')?.archivedSessionIds.includes(agent.id) ?? false
}
