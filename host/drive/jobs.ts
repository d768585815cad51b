// The work between turns that takes a while. Each job answers with the fact that it establishes, if any.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent, AgentCancelCause } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-commands'
import { afterCommand, type CommandRun } from '../../core/features/chain.ts'
import type { Change, CheckResult } from '../../core/loop/facts.ts'
import type { Job } from '../../core/loop/step.ts'
import { messageOf } from '../async.ts'
import { optional } from '../compat.ts'
import type { Host } from '../host.ts'
import { judge } from '../workspace/judging.ts'
import { performCheck } from './check.ts'
import { awaitTask } from './task-file.ts'
import { runTick } from './watch.ts'

type Outcome = Promise<Change | undefined>

const INTERRUPTED: Change = { type: 'paused', reason: 'interrupted' }

export async function runJob(host: Host, agent: Agent, job: Job, signal: AbortSignal): Outcome {
  const { ctx } = host
  switch (job.do) {
    case 'check':
      return asMaintenance(agent, signal, async (either) => {
        const check = (): Promise<CheckResult> => performCheck(ctx, agent, job, either)
        const recorder = job.first ? undefined : host.recorders.of(agent)
        return { type: 'checked', ...(await (recorder?.checking(check) ?? check())) }
      })
    case 'compare':
    case 'protect':
    case 'verify':
    case 'measure':
    case 'trial':
      return asMaintenance(agent, signal, (either) => judge(host, agent, job, either))
    case 'command':
      return host.recorders.working(agent, () => command(host, agent, job, signal))
    case 'watch':
      return runTick(host, agent, job, signal)
    case 'restore':
      return void (await host.recorders.of(agent)?.restore())
    case 'compact':
      return compact(ctx, agent, signal)
    case 'await-task':
      return awaitTask(job.file, signal)
    case 'return':
      return void (await ctx.workingDirectory.set(agent, job.directory, signal))
  }
}

/** As maintenance, work holds people's prompts back, and the composer's stop button ends it. */
async function asMaintenance(agent: Agent, signal: AbortSignal, work: (signal: AbortSignal) => Outcome): Outcome {
  try {
    return agent.runMaintenance(async (stopButton) => {
      const change = await work(AbortSignal.any([signal, stopButton]))
      if (!stopButton.aborted) return change
      return (stopButton.reason as AgentCancelCause).kind === 'disposed' ? undefined : INTERRUPTED
    })
  } catch {
    // It throws at once only if someone else who waited for the agent to be idle got there first. The work is still owed.
    return undefined
  }
}

async function command({ ctx, clock }: Host, agent: Agent, job: Job & { do: 'command' }, signal: AbortSignal): Outcome {
  const run: CommandRun = { startedAt: clock.now(), problem: undefined, summarised: false }
  // A failed `/compact` has no code to say whether the model or the host was the cause.
  const stop = agent.ctx.on('llm/stream', async function* ({ sessionId, purpose, signal: request }, next) {
    const compacting = sessionId === agent.id && purpose === 'compaction'
    for await (const chunk of next()) {
      if (compacting && chunk.type === 'finish') run.summarised = chunk.reason.kind === 'stop' && !request?.aborted
      yield chunk
    }
  })
  run.problem = await ctx.commands.execute(agent, job.line, [], signal).then((execution) => {
    if (execution === undefined) return 'no such command'
    return execution.result.kind === 'error' ? execution.result.text : undefined
  }, messageOf)
  stop()
  return afterCommand(job, run)
}

/** A round can run without it, so a compaction that fails does not hold the loop up. */
async function compact(ctx: Context, agent: Agent, signal: AbortSignal): Outcome {
  try {
    await optional(ctx, 'compaction', agent)?.compactNow(agent, signal)
  } catch (error) {
    if ((error as { code?: string }).code === 'cancelled') return INTERRUPTED
    if (!signal.aborted) ctx.logger.warn(`loop: going on without compaction: ${messageOf(error)}`)
  }
  return { type: 'compacted' }
}
