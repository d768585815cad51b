// Where a loop's directory is.
import { existsSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { Loop } from '../../core/loop/state.ts'
import type { World } from '../../core/loop/step.ts'
import { realPath } from '../paths.ts'

/** A loop stored in format 1 names none: its host could not move a session. */
export function loopDirectory({ session }: Agent, loop: Loop | null): string {
  return loop?.directory ?? session.header.cwd ?? process.cwd()
}

export function locate(ctx: Context, agent: Agent, directory: string): ReturnType<World['location']> {
  if (!existsSync(directory)) return 'gone'
  return realPath(ctx.workingDirectory.get(agent.session)) === realPath(directory) ? 'here' : 'left'
}
