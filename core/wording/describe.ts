// Puts plans, states and facts into words.
import type { Author, Change, CheckResult, Plan } from '../facts.ts'
import { routeName } from '../spend.ts'
import { formatAmount, formatCost, formatDuration, formatElapsed, formatLimit } from '../units.ts'
import { elapsedMs, type LoopView } from '../view.ts'
import { lines, list, say, verbatim } from './index.ts'

export function describePlan(plan: Omit<Plan, 'parts' | 'author'>): string {
  const { rounds, until } = plan
  const exact = plan.counted && until === null
  return list([
    until !== null && say('plan.until', { command: until }),
    until === null && !plan.counted && plan.everyMs === 0 && say('plan.open'),
    say(rounds === 0 ? 'plan.endless' : rounds === 1 ? 'plan.one' : exact ? 'plan.rounds' : 'plan.cap', { rounds }),
    plan.everyMs > 0 && say('plan.every', { every: formatDuration(plan.everyMs) }),
    plan.file !== null && say('plan.file', { file: plan.file }),
    plan.forMs > 0 && say('plan.for', { time: formatDuration(plan.forMs) }),
    plan.maxTokens > 0 && say('plan.tokens', { tokens: formatAmount(plan.maxTokens) }),
    plan.maxCost > 0 && say('plan.cost', { cost: plan.maxCost }),
    plan.timeoutMs > 0 && say('plan.timeout', { time: formatDuration(plan.timeoutMs) }),
    plan.context !== 'keep' && say(`plan.${plan.context}`),
    plan.onRestart === 'continue' && say('plan.continue'),
  ])
}

export function progressOf({ completed, rounds }: LoopView): { done: number; round: number; total: string } {
  return { done: completed, round: completed + 1, total: formatLimit(rounds) }
}

/** The state, then why and how to go on. */
export function describeStanding(view: LoopView): string {
  const state = view.finishing ? 'finishing' : view.checking ? 'checking' : view.phase
  return lines(
    say(`status.${state}`, progressOf(view)),
    view.why !== null && view.reason !== 'interval' && say(view.why.key, view.why.params),
    view.detail !== null && verbatim(view.detail),
  )
}

export function describeSpend(view: LoopView, now: number): string {
  const { input, output, cacheRead } = view.tokens
  const spent = list([
    say('spend.time', { time: formatElapsed(elapsedMs(view, now)) }),
    say('spend.tokens', { input: formatAmount(input), output: formatAmount(output), cached: formatAmount(cacheRead) }),
    view.cost !== null && say('spend.cost', { cost: formatCost(view.cost) }),
  ])
  return say('status.spend', { list: spent })
}

export function describeCheck({ verdict, exitCode, timedOut }: CheckResult): string {
  if (verdict !== 'failed') return say(`check.${verdict}`)
  if (timedOut) return say('check.timed-out')
  return exitCode === null ? say('check.killed') : say('check.failed', { code: exitCode })
}

/** `view` is the loop just after the fact. */
export function describeFact(fact: Change & { by: Author }, view: LoopView, now: number): string {
  switch (fact.type) {
    case 'started':
      return say('did.start', { list: describePlan(fact.plan) })
    case 'edited':
      return fact.by === 'driver' ? say('did.reread') : say('did.edit', { list: describePlan(fact.plan) })
    case 'paused':
      return describeStanding(view)
    case 'resumed':
      return say('did.resume', progressOf(view))
    case 'ended':
      return lines(describeStanding(view), describeSpend(view, now))
    case 'checked':
      return describeCheck(fact)
    case 'paced':
      return lines(say('did.pace', { wait: formatDuration(fact.waitMs) }), !!fact.detail && verbatim(fact.detail))
    case 'skipped':
      return say('did.skip')
    case 'rerouted':
      return lines(say('did.reroute', { from: routeName(fact.from), to: routeName(fact.to) }), verbatim(fact.detail))
    default:
      return say('did.note', { type: fact.type })
  }
}
