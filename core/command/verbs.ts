// What each verb and model tool may do to a live loop: facts to record, or the reason why not.
import { whyOverBudget } from '../features/budgets.ts'
import { whyNotExtend } from '../features/extend.ts'
import { putsFilesBack } from '../features/judging/rules.ts'
import { payerOf } from '../features/ownership/rule.ts'
import type { Work } from '../features/ownership/state.ts'
import { PACE_SECONDS } from '../features/pacing.ts'
import type { Change } from '../loop/facts.ts'
import { hasGoal, modelMayEnd } from '../loop/plan.ts'
import { isInRound, isUnderWay, type Loop } from '../loop/state.ts'
import type { LoopView } from '../loop/view.ts'
import { type Answer, answer, type Line, refuse, say, type Sentence, type Some } from '../text/answer.ts'
import { DETAIL_BYTES, head } from '../text/clip.ts'
import { describeState } from '../loop/describe.ts'
import { SECOND } from '../text/units.ts'

/** What can refuse a verb, read at the instant that its fact would be recorded. */
export interface Conditions {
  now: number
  session: string
  current: Loop | null
  /** Why loops are switched off, and why the stored settings cannot be used. */
  disabled: Sentence | undefined
  settingsFault: Line[] | undefined
  subagent: boolean
  occupied: 'plan-mode' | 'goal' | undefined
  archived: boolean
}

/** The answer to some `changes` is what the last of them says, and `also` after that. */
export type Outcome = Answer | { changes: Change[]; also?: Some<Line> }

export type Control = (loop: Loop, view: LoopView, conditions: Conditions) => Outcome

function changing(change: Change): Outcome {
  return { changes: [change] }
}

export const pause: Control = (loop, view) =>
  isUnderWay(loop) ? changing({ type: 'paused', reason: 'user' }) : answer(describeState(view))

export const resume: Control = (loop, view, { now, session, disabled, archived }) => {
  if (isUnderWay(loop)) return answer(describeState(view))
  const obstacle = disabled ?? (archived ? say('why.archived') : whyOverBudget(loop, now))
  return obstacle === undefined ? changing({ type: 'resumed', session }) : refuse(obstacle)
}

/** A loop that ran out starts to work again, and a paused one stays paused. */
export function extend(rounds: number, { current, session, disabled, archived }: Conditions): Outcome {
  if (current === null) return refuse(say('status.none'))
  const obstacle = whyNotExtend(current) ?? disabled ?? (archived ? say('no.archived') : undefined)
  return obstacle === undefined ? changing({ type: 'extended', rounds, session }) : refuse(obstacle)
}

export const next: Control = (_loop, { phase, reason, why }) =>
  phase === 'waiting' && reason !== 'busy' && reason !== 'question' && reason !== 'approval'
    ? changing({ type: 'skipped' })
    : refuse(say('no.wait'), why)

export const stop: Control = () => changing({ type: 'ended', reason: 'stopped' })

export const done: Control = () => changing({ type: 'ended', reason: 'done' })

/** The model may start a loop only where a person has spoken, and never from a loop's own turn. */
export function unaskedStart({ turn }: Work): Answer | undefined {
  return turn?.personSpoke && turn.owner === null ? undefined : refuse(say('tool.not-asked'))
}

export function pace(loop: Loop, seconds: number, quiet: boolean, reason?: string): Outcome {
  if (!isInRound(loop)) return refuse(say('tool.not-in-round'))
  if (loop.plan.mode !== 'open') return refuse(say('tool.paced'))
  if (seconds < PACE_SECONDS.min || seconds > PACE_SECONDS.max) return refuse(say('tool.seconds', PACE_SECONDS))
  return changing({ type: 'paced', waitMs: seconds * SECOND, quiet, ...detailOf(reason) })
}

/** The model speaks for the loop in the loop's own turns, and for a person where one has spoken. */
export function finish(loop: Loop, outcome: 'done' | 'blocked' | 'cancelled', work: Work, summary?: string): Outcome {
  const asked = work.turn?.personSpoke === true
  const ownTurn = payerOf(work)?.loop === loop.id
  if (!asked && !ownTurn) return refuse(say('tool.not-its-turn'))
  if (outcome === 'blocked') return changing({ type: 'paused', reason: 'blocked', ...detailOf(summary) })
  if (!asked && !modelMayEnd(loop.plan)) return refuse(say(hasGoal(loop.plan) ? 'tool.checked' : 'tool.counted'))
  // An ending at once would leave the turn's changes in place with no verdict.
  if (ownTurn && putsFilesBack(loop.plan)) {
    if (outcome === 'done') return changing({ type: 'concluded', ...detailOf(summary) })
    if (!asked) return refuse(say('tool.judged'))
  }
  return changing({ type: 'ended', reason: outcome === 'done' ? 'done' : 'stopped', ...detailOf(summary) })
}

function detailOf(text: string | undefined): { detail?: string } {
  return text?.trim() ? { detail: head(text.trim(), DETAIL_BYTES) } : {}
}
