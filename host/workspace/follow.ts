// Tells each loop's recorder when the loop's tools and jobs run.
import { resolve } from 'node:path'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-user-approval'
import { writtenFile } from '../../core/features/snapshots/recording.ts'
import { jobsMayWrite, mayWrite } from '../../core/features/snapshots/spans.ts'
import { DAY } from '../../core/text/units.ts'
import { detach, soon } from '../async.ts'
import type { Drivers } from '../drive/drivers.ts'
import type { Host } from '../host.ts'
import { whoPays } from '../work/family.ts'

/** Rows that start or end no loop, turn or job. */
const WITHIN_STEP = /^(step|request|assistant)\//

/** Some providers number each session's calls from the same start. */
function keyOf(agent: Agent | undefined, callId: string | undefined): string {
  return `${agent?.id} ${callId}`
}

export function followWork(host: Host, drivers: Drivers): void {
  const { ctx, log, recorders } = host

  /** The loop's calls that may write, each with the call of a program that it is part of, if any. */
  const running = new Map<string, { root: Agent; calls: string[] }>()
  const whileHeld = <Result>(key: string, wait: () => Promise<Result>): Promise<Result> => {
    const held = running.get(key)
    return (held && recorders.of(held.root)?.waiting(held.calls, wait)) ?? wait()
  }
  ctx.on('approval/request', ({ agent, callId }, next) => whileHeld(keyOf(agent, callId), next), { prepend: true })

  ctx.on('tools/execute', async ({ agent, name, callId, rootCallId, arguments: input }, next) => {
    if (name === 'ask_user_question') return whileHeld(keyOf(agent, rootCallId), next)
    const payer = agent && mayWrite(name) ? whoPays(host, agent) : undefined
    if (payer === undefined || payer.loop !== log.read(payer.root.session).loop?.id) return next()
    const { root } = payer
    const run = (): ReturnType<typeof next> => {
      // A loop that must not go on unseen cancels its turn here, before the tool runs.
      if (log.read(root.session).loop?.workspace.trouble) drivers.of(root)?.reconcile('step')
      return next()
    }
    const key = keyOf(agent, callId)
    running.set(key, { root, calls: [key, keyOf(agent, rootCallId)] })
    const result = await recorders.working(root, run).finally(() => running.delete(key))
    const file = result.isError ? undefined : writtenFile({ name, input: Object(input) })
    if (agent && file !== undefined)
      await recorders.of(root)?.wrote(resolve(ctx.workingDirectory.get(agent.session), file))
    return result
  })

  // A job that ends says so in the session, so every change that matters comes with a row.
  const update = (agent: Agent | undefined): void =>
    void (agent && recorders.of(agent)?.setJobs(jobsMayWrite(log.read(agent.session))))
  ctx.on('session/event', (session, { type }) => {
    if (!WITHIN_STEP.test(type)) soon(ctx, () => update(ctx.agents.get(session.id)))
  })
  ctx.on('agent/disposed', ({ agent }) => recorders.forget(agent))

  detach(ctx, recorders.tend())
  const daily = setInterval(() => detach(ctx, recorders.tend()), DAY).unref()
  ctx.effect(() => () => {
    clearInterval(daily)
    return recorders.close()
  })
}
