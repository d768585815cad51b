// The model's four tools. Their schemas go with every request, so each word in them has to earn its place.
import type { ToolDefinition, ToolRunContext } from '@deepseek-ai/dsh-tools'
import type { Request } from '../../core/command/options.ts'
import { inRange } from '../../core/command/values.ts'
import { statusText } from '../../core/command/status.ts'
import { finish, pace, unaskedStart } from '../../core/command/verbs.ts'
import type { State } from '../../core/loop/state.ts'
import { type Answer, render, say } from '../../core/text/answer.ts'
import { parseDuration } from '../../core/text/units.ts'
import { detach } from '../async.ts'
import { defineTool, optional } from '../compat.ts'
import { isSubagent, takesCommands } from '../drive/session.ts'
import type { Host } from '../host.ts'
import { type Call, control } from '../verbs/call.ts'
import type { Operations } from '../verbs/operations.ts'
import { startLoop } from '../verbs/start.ts'

/** The model is not offered a loop that nobody could stop. */
export function addTools(host: Host, operations: Operations): void {
  if (takesCommands(host.ctx)) detach(host.ctx, offerTools(host, operations))
}

export async function offerTools({ ctx, settings }: Host, operations: Operations): Promise<void> {
  let sync: (() => void) | undefined
  settings.watch(() => sync?.())
  await ctx.inject(['tools'], (scope) => {
    if (optional(scope, 'tools') === undefined) {
      ctx.logger.warn('loop: this host cannot take the model tools')
      return
    }
    const tools = defineTools(operations)
    let removers: (() => void)[] = []
    sync = () => {
      if (settings.get().tools === removers.length > 0) return
      for (const remove of removers) remove()
      removers = settings.get().tools ? tools.map((tool) => scope.tools.register(tool)) : []
    }
    scope.effect(() => () => (sync = undefined))
    sync()
  })
}

function defineTools(operations: Operations): ToolDefinition[] {
  const output = {
    schema: { type: 'string' },
    render: (_args: unknown, text: string) => [{ type: 'text' as const, text }],
  } as const
  const run = async (
    { agent, signal }: ToolRunContext,
    act: (call: Call, state: State) => Answer | Promise<Answer>,
  ): Promise<string> => {
    if (agent === undefined || isSubagent(agent)) throw new Error(render(say('no.subagent')))
    const caller = { agent, by: 'model', signal } as const
    const { kind, lines } = await operations.perform(caller, (call) => act(call, call.host.log.read(agent.session)))
    if (kind === 'error') throw new Error(render(lines))
    return render(lines)
  }
  return [
    defineTool({
      name: 'loop_start',
      description: 'Repeat a prompt over turns, if the user asks.',
      parameters: {
        prompt: { type: 'string', required: true },
        rounds: { type: 'integer' },
        every: { type: 'string', description: 'e.g. 5m' },
        dry_run: { type: 'boolean' },
      },
      output,
      execute: (args, exec) => run(exec, (call, { work }) => unaskedStart(work) ?? startLoop(call, requestOf(args))),
    }),
    defineTool({
      name: 'loop_status',
      description: 'Show the loop.',
      parameters: {},
      output,
      execute: (_args, exec) => run(exec, ({ host }, state) => statusText(state, host.clock.now())),
    }),
    defineTool({
      name: 'loop_next',
      description: 'Delay the next round 60-3600s. quiet: no news.',
      parameters: {
        seconds: { type: 'integer', required: true },
        reason: { type: 'string' },
        quiet: { type: 'boolean' },
      },
      output,
      execute: ({ seconds, quiet = false, reason }, exec) =>
        run(exec, (call) => control(call, 'next', (loop) => pace(loop, seconds, quiet, reason))),
    }),
    defineTool({
      name: 'loop_done',
      description: 'End the loop. blocked pauses it.',
      parameters: {
        outcome: { type: 'string', required: true, enum: ['done', 'blocked', 'cancelled'] },
        summary: { type: 'string' },
      },
      output,
      execute: ({ outcome, summary }, exec) =>
        run(exec, (call, { work }) => control(call, 'done', (loop) => finish(loop, outcome, work, summary))),
    }),
  ]
}

function requestOf(args: { prompt: string; rounds?: number; every?: string; dry_run?: boolean }): Request {
  const { prompt, rounds, every, dry_run: dryRun } = args
  const everyMs = every ? parseDuration(every) : 0
  if (prompt.trim() === '') throw new Error('prompt is empty. Say what each round should do.')
  if (rounds !== undefined && !(rounds >= 0 && Number.isSafeInteger(rounds)))
    throw new Error('rounds must be 0 or more.')
  if (every && !inRange(everyMs)) throw new Error('every must be a time from 1s to 31d, such as 5m.')
  return { prompt, ...(rounds !== undefined && { rounds }), ...(everyMs && { everyMs }), ...(dryRun && { dryRun }) }
}
