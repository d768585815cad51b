// Turns the fold's state into its view.
import { isPersonsDoing } from '../features/attention.ts'
import { whyOverBudget } from '../features/budgets.ts'
import { needsCheck } from '../features/check.ts'
import { standIn } from '../features/fallback.ts'
import { isRepairing, owesJudging } from '../features/judging/phases.ts'
import { presentJudging, whyJudged } from '../features/judging/words.ts'
import { backgroundJobs } from '../features/ownership/rule.ts'
import { pendingWait, RETRY_TRIES } from '../features/pacing.ts'
import { formatRange } from '../features/snapshots/undo.ts'
import { knownCost, routeName, totalTokens } from '../features/spend.ts'
import { whyWatching } from '../features/watch/words.ts'
import { say, type Sentence } from '../text/answer.ts'
import { head } from '../text/clip.ts'
import { formatDuration } from '../text/units.ts'
import type { Pause } from './facts.ts'
import { roundLimit } from './plan.ts'
import { type Loop, openAttempt, type State } from './state.ts'
import type { LoopView } from './view.ts'

/** The view is pushed on every change, so it carries only the start of a long prompt. */
const PROMPT_BYTES = 2000

type Situation = Pick<LoopView, 'phase' | 'reason' | 'why' | 'detail' | 'nextAt'>

const RUNNING: Situation = { phase: 'running', reason: null, why: null, detail: null, nextAt: null }

export function present(state: State): LoopView | null {
  const { loop } = state
  if (loop === null) return null
  const { id, directory, by, status } = loop
  const { parts: _parts, author: _author, ...plan } = loop.plan
  const { seenAt: _seenAt, ...clock } = loop.clock
  const situation = situationOf(loop)
  const prompt = head(plan.prompt, PROMPT_BYTES)
  const fallback = standIn(state)
  const finishing = status.phase === 'active' && status.pausing !== null
  return {
    ...situation,
    ...plan,
    ...clock,
    ...presentJudging(loop),
    id,
    directory,
    by,
    prompt,
    promptClipped: prompt !== plan.prompt,
    finishing,
    byPerson: isPersonsDoing(loop),
    checking: (situation.phase === 'running' || finishing) && isChecking(loop),
    rounds: roundLimit(plan),
    completed: openAttempt(loop)?.final ? loop.round.number : loop.completed,
    tokens: totalTokens(loop),
    cost: knownCost(loop),
    check: loop.check.last,
    refusedApprovals: loop.refusals.total,
    quiet: loop.pace?.quiet ?? 0,
    fallback: fallback === undefined ? null : routeName(fallback),
    jobs: backgroundJobs(state.work, loop),
    snapshots: loop.workspace.trouble?.code ?? (loop.policy.snapshots ? 'on' : 'off'),
    undone: loop.workspace.undone && formatRange(loop.workspace.undone),
    revision: loop.workspace.touches + loop.workspace.restores - Number(loop.workspace.pending !== null),
  }
}

function isChecking(loop: Loop): boolean {
  return needsCheck(loop) || (owesJudging(loop) && !isRepairing(loop))
}

function situationOf(loop: Loop): Situation {
  const { status, round } = loop
  if (status.phase === 'ended') {
    const { phase, reason, detail } = status
    return { ...RUNNING, phase, reason, detail, why: whyJudged(loop) ?? say(`why.${reason}`) }
  }
  if (status.phase === 'orphaned') return paused(loop, { reason: 'restart' })
  // An undo has settled the dispute, and advice to undo would now take back a good round.
  const settled = status.phase === 'paused' && status.reason === 'tests-changed' && loop.judging.pass.is !== 'disputed'
  if (status.phase === 'paused') return paused(loop, settled ? { reason: 'user', cause: 'undo' } : status)
  if (status.pausing !== null) return paused(loop, status.pausing)

  const on = loop.asking ?? (round.stage === 'preparing' && round.attempt.behind ? 'busy' : status.waitingOn)
  if (on !== null) return { ...RUNNING, phase: 'waiting', reason: on, why: say(`why.${on}`) }
  const wait = isChecking(loop) ? undefined : pendingWait(loop, loop.clock.seenAt)
  if (wait === undefined) return RUNNING
  if (wait.reason === 'watch') return { ...RUNNING, phase: 'waiting', reason: 'watch', why: whyWatching(loop) }
  return {
    phase: 'waiting',
    reason: wait.reason,
    nextAt: wait.until,
    why: say(`why.${wait.reason}`, wait.reason === 'retry' ? { try: round.trouble.errors, tries: RETRY_TRIES } : {}),
    detail: round.failure?.kind === 'error' ? round.failure.message : (loop.pace?.detail ?? null),
  }
}

function paused(loop: Loop, pause: Pause): Situation {
  const detail = pause.reason === 'check-broken' && !pause.cause ? loop.check.last?.output : pause.detail
  return { phase: 'paused', reason: pause.reason, why: whyPaused(loop, pause), detail: detail || null, nextAt: null }
}

function whyPaused(loop: Loop, { reason, cause }: Pause): Sentence {
  if (reason === 'budget') return whyOverBudget(loop, loop.clock.seenAt) ?? say('why.budget')
  if (reason === 'stalled' && cause === undefined) return say('why.stalled', { count: loop.progress.stale })
  if (reason === 'timeout') return say('why.timeout', { time: formatDuration(loop.plan.timeoutMs) })
  return say(`why.${cause ?? reason}`)
}
