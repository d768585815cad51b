// How many rounds a loop runs: its count, or its cap.
import type { Change } from '../loop/facts.ts'
import { hasGoal, type Options, type Plan, roundLimit } from '../loop/plan.ts'
import { type Loop, roundAtWork } from '../loop/state.ts'
import { say, type Sentence, type Some } from '../text/answer.ts'
import { hasSubject } from './judging/sequence.ts'

type Count = Pick<Plan, 'mode' | 'rounds' | 'maxRounds'>

/** A loop with no count or interval has a cap by default, and one that the model starts always has. */
export function startingCount(
  { rounds, maxRounds, everyMs = 0 }: Partial<Options>,
  by: Plan['author'],
  cap: number,
): Count {
  if (rounds !== undefined && by === 'human') return { mode: 'counted', rounds, maxRounds: maxRounds ?? 0 }
  if (rounds) return { mode: 'counted', rounds: Math.min(rounds, cap), maxRounds: 0 }
  const mode = everyMs > 0 ? 'interval' : 'open'
  return { mode, rounds: 0, maxRounds: maxRounds ?? (mode === 'open' || by === 'model' ? cap : 0) }
}

/** An edit never makes a loop counted: `--rounds` changes whichever limit it has. */
export function editedCount({ plan, policy, completed }: Loop, asked: Partial<Options>): Count {
  if (plan.mode === 'counted')
    return { mode: 'counted', rounds: asked.rounds ?? plan.rounds, maxRounds: asked.maxRounds ?? plan.maxRounds }
  const mode = (asked.everyMs ?? plan.everyMs) > 0 ? 'interval' : 'open'
  // Without its interval, a loop needs the cap that it would have started with.
  const uncapped = plan.mode === 'interval' && mode === 'open' && plan.maxRounds === 0
  return {
    mode,
    rounds: 0,
    maxRounds: asked.maxRounds ?? asked.rounds ?? (uncapped ? completed + policy.defaultRounds : plan.maxRounds),
  }
}

export function tooFewRounds(loop: Loop, plan: Plan): Some<Sentence> {
  const reached = roundAtWork(loop)
  const rounds = roundLimit(plan)
  return rounds > 0 && rounds < reached && say('no.fewer', { rounds, reached })
}

export function outOfRounds({ plan, completed, round, check, judging }: Loop): Change | undefined {
  const limit = roundLimit(plan)
  if (limit === 0 || completed < limit || round.stage === 'judging' || check.owed || hasSubject(judging))
    return undefined
  return { type: 'ended', reason: limit === plan.rounds && !hasGoal(plan) ? 'completed' : 'exhausted' }
}

export function describeCount(plan: Plan): Some<Sentence> {
  const rounds = roundLimit(plan)
  const exact = rounds === plan.rounds && !hasGoal(plan)
  return [
    !hasGoal(plan) && plan.mode === 'open' && say('plan.open'),
    say(rounds === 0 ? 'plan.endless' : rounds === 1 ? 'plan.one' : exact ? 'plan.rounds' : 'plan.cap', { rounds }),
  ]
}
