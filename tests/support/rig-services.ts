// Mounts the host's real services on one cordis context, with the invariants that check the log as it grows.
import { join } from 'node:path'
import { Context } from '@deepseek-ai/cordis'

const CORE = [
  'invariants',
  'llm',
  'session',
  'system-prompt',
  'tools',
  'agent',
  'commands',
  'session-projection',
  'session-persistence-jsonl',
  'session-checkpoint-policy',
  'agent-loop',
]

export const OPTIONAL = [
  'settings-file',
  'skill',
  'skill-filesystem',
  'tool-skill',
  'token-meter',
  'compaction-basic',
  'command-compact',
  'plan-mode',
  'goal',
  'goal-round-driver',
  'command-goal',
  'subprocess-local',
  'bash-local',
  'subagent',
  'subagent-spawn-in-process',
  'tool-subagent',
]

const CHECKED = ['llm', 'session', 'tools', 'agent', 'commands', 'agent-loop', 'compaction']

export async function mountServices(home: string, without: string[]): Promise<Context> {
  const configs = {
    'session-persistence-jsonl': { root: join(home, 'sessions') },
    'settings-file': { dshHome: home, watch: false },
    'skill-filesystem': { dshHome: home, agentsHome: join(home, 'agents'), watch: false },
    'plan-mode': { section: 'You are in plan mode.' },
    'bash-local': { graceMs: 100 },
    'tool-subagent': { provider: 'spawn', toolName: 'subagent', backgroundMode: 'continuable' },
  }
  const ctx = new Context()
  const names = [...CORE, ...OPTIONAL.filter((name) => !without.includes(name))]
  for (const name of [...names, ...CHECKED.map((name) => `${name}/invariant`)]) {
    const module = await import(`@deepseek-ai/dsh-${name}`)
    await ctx.plugin(module.default ?? module, configs[name] ?? {})
  }
  return ctx
}
