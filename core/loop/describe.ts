// Says what a plan, a state or a fact is.
import { describeBudgets } from '../features/budgets.ts'
import { describeCheck } from '../features/check.ts'
import { describeCount } from '../features/count.ts'
import { isJudgingFact } from '../features/judging/fold.ts'
import { describeRules } from '../features/judging/plan.ts'
import { describeJudging, describeMeasure } from '../features/judging/words.ts'
import { describeRestored } from '../features/snapshots/answers.ts'
import { describeTrouble } from '../features/snapshots/recording.ts'
import { routeName } from '../features/spend.ts'
import type { Fact } from './facts.ts'
import type { Plan } from './plan.ts'
import { elapsedMs, type LoopView } from './view.ts'
import { type Line, list, say, type Sentence, type Some, verbatim } from '../text/answer.ts'
import { formatAmount, formatCost, formatDuration, formatElapsed, formatLimit } from '../text/units.ts'

export function describePlan(plan: Plan): Sentence[] {
  return list([
    plan.until !== null && say('plan.until', { command: plan.until }),
    describeCount(plan),
    describeRules(plan),
    plan.everyMs > 0 && say('plan.every', { every: formatDuration(plan.everyMs) }),
    plan.watch !== null && say('plan.watch', { command: plan.watch }),
    plan.file !== null && say('plan.file', { file: plan.file }),
    describeBudgets(plan),
    plan.context !== 'keep' && say(`plan.${plan.context}`),
    plan.onRestart === 'continue' && say('plan.continue'),
  ])
}

function progressOf(view: LoopView): { done: number; round: number; total: string } {
  const { completed, rounds } = view
  // A round is counted before it is judged, and a pause waits for that.
  const beingJudged = view.finishing && (view.checking || view.repairing)
  return { done: completed, round: completed + Number(!beingJudged), total: formatLimit(rounds) }
}

/** The state, then why and how to go on. */
export function describeState(view: LoopView): Some<Line> {
  const state = view.finishing
    ? 'finishing'
    : view.checking
      ? 'checking'
      : view.repairing && view.phase === 'running'
        ? 'repairing'
        : view.phase
  const halted = view.phase === 'paused' || view.phase === 'ended'
  return [
    say(`status.${state}`, progressOf(view)),
    view.reason !== 'interval' && view.why,
    view.detail !== null && verbatim(view.detail),
    view.unjudged !== null && say('status.unjudged', { round: view.unjudged }),
    halted && view.jobs.map(({ id, label }) => [say('work.job', { id }), verbatim(label)]),
  ]
}

export function describeRefusals({ refusedApprovals: count }: LoopView): Some<Sentence> {
  return count > 0 && say('status.refused', { count })
}

export function describeSpend(view: LoopView, now: number): Sentence {
  const { input, output, cacheRead, estimated } = view.tokens
  const spent = list([
    say('spend.time', { time: formatElapsed(elapsedMs(view, now)) }),
    say('spend.tokens', { input: formatAmount(input), output: formatAmount(output), cached: formatAmount(cacheRead) }),
    estimated !== undefined && say('work.estimated', { count: formatAmount(estimated) }),
    view.cost !== null && say('spend.cost', { cost: formatCost(view.cost) }),
  ])
  return say('status.spend', { list: spent })
}

/** `view` is the loop just after the fact. Bookkeeping says nothing. */
export function describeFact(fact: Fact, view: LoopView, now: number): Some<Line> {
  switch (fact.type) {
    case 'started':
      return say('did.start', { list: describePlan(fact.plan) })
    case 'edited':
      if (fact.by === 'driver') return say('did.reread')
      return [say('did.edit', { list: describePlan(fact.plan) }), view.phase === 'paused' && describeState(view)]
    case 'paused':
      return describeState(view)
    case 'resumed':
      return say('did.resume', progressOf(view))
    case 'ended':
      return [describeState(view), describeMeasure(view), describeSpend(view, now)]
    case 'checked':
      return describeCheck(fact)
    case 'paced':
      return [say('did.pace', { wait: formatDuration(fact.waitMs) }), !!fact.detail && verbatim(fact.detail)]
    case 'extended':
      return [say('did.extend', progressOf(view)), view.phase === 'paused' && describeState(view)]
    case 'skipped':
      return say('did.skip')
    case 'rerouted':
      return [say('did.reroute', { from: routeName(fact.from), to: routeName(fact.to) }), verbatim(fact.detail)]
    case 'unseen':
      return describeTrouble(fact)
    case 'restored':
      return describeRestored(fact)
    default:
      return isJudgingFact(fact) && describeJudging(fact, view)
  }
}
