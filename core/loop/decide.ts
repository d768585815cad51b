// The one next step for a loop, given its state and what only the live host knows.
import { noteAsking } from '../features/attention.ts'
import { budgetDeadline, roundDeadline, TIMED_OUT, timedOut } from '../features/budgets.ts'
import { runCommand } from '../features/chain.ts'
import { recheck, runCheck } from '../features/check.ts'
import { compact, forgetRounds } from '../features/context.ts'
import { outOfRounds } from '../features/count.ts'
import { directoryGone, returnToDirectory } from '../features/directory.ts'
import { isRepairing } from '../features/judging/phases.ts'
import { measureOf } from '../features/judging/rules.ts'
import { compareWorkspace, judgeRound, provePass, takeBackUnjudged } from '../features/judging/steps.ts'
import { sendRound } from '../features/messages.ts'
import { yieldFolder } from '../features/neighbours/steps.ts'
import { bindLimits, sideWork } from '../features/ownership/limits.ts'
import type { Work } from '../features/ownership/state.ts'
import { pendingWait, SUBAGENT_PATIENCE_MS } from '../features/pacing.ts'
import { finishRestore } from '../features/snapshots/undo.ts'
import { rereadTask } from '../features/task-file.ts'
import { keepsCrashing } from '../features/trouble.ts'
import { runWatched, tick } from '../features/watch/ticks.ts'
import type { Change, WaitingOn } from './facts.ts'
import { afterAttempt, beforeAttempt, betweenSteps } from './guards.ts'
import { type Attempt, currentPart, isLive, isUnderWay, type Loop, type State } from './state.ts'
import { type Chore, firstOf, type Job, record, type Step, type World } from './step.ts'

const REST: Step = { do: 'rest', until: Infinity }
const ARCHIVED: Change = { type: 'paused', reason: 'user', cause: 'archived' }
const FORKED: Change = { type: 'paused', reason: 'forked' }

/** What judges the work so far. It goes before the guards, and before any wait. */
const judge: Chore = firstOf(yieldFolder, judgeRound, runCheck, provePass)

/** What stands between a wait and the round's message, in order. */
const prepare: Chore = firstOf(
  runWatched,
  recheck,
  compact,
  compareWorkspace,
  returnToDirectory,
  runCommand,
  rereadTask,
  forgetRounds,
)

export function decide({ loop, work }: State, world: World): Step {
  const stray = world.queued.find((id) => id !== loop?.round.attempt?.id)
  if (stray !== undefined) return { do: 'withdraw', id: stray }
  if (loop === null) return REST
  if (isLive(loop) && !world.enabled) return record({ type: 'ended', reason: 'disabled' })
  if (isUnderWay(loop) && world.archived) return record(ARCHIVED)
  const asked = noteAsking(loop, work, world)
  if (asked !== undefined) return record(asked)

  const limit = loop.status.phase === 'active' ? bindLimits(loop, work, world) : Infinity
  if (typeof limit !== 'number') return record(limit)
  const step = nextStep(loop, work, world)
  return step.do === 'rest' ? { do: 'rest', until: Math.min(step.until, limit) } : step
}

function nextStep(loop: Loop, work: Work, world: World): Step {
  const { status, round } = loop
  if (round.stage === 'preparing') return whileQueued(round.attempt.id, world)
  if (round.stage === 'working') return whileWorking(loop, round.attempt, world)
  if (world.job !== undefined) return duringJob(loop, world.job, world.now)
  const restore = finishRestore(loop, world)
  if (restore !== undefined) return restore
  switch (status.phase) {
    case 'active':
      return whileActive(loop, work, status.waitingOn, world)
    case 'orphaned':
      return status.reopened && !world.closing && world.attended() ? record(afterOutage(loop, world)) : REST
    case 'paused': {
      const forked = loop.session !== world.session && status.reason !== 'forked'
      const finished = status.cause === 'approvals' || status.cutShort ? undefined : outOfRounds(loop)
      const change = finished ?? (forked ? FORKED : takeBackUnjudged(loop))
      return change === undefined ? REST : record(change)
    }
    case 'ended':
      return REST
  }
}

function afterOutage(loop: Loop, world: World): Change {
  const finished = outOfRounds(loop)
  if (finished !== undefined) return finished
  if (loop.session !== world.session) return FORKED
  if (world.archived) return ARCHIVED
  if (loop.plan.onRestart === 'pause') return { type: 'paused', reason: 'restart' }
  return keepsCrashing(loop) ?? { type: 'resumed', session: world.session }
}

/** A round left in an idle inbox wakes nobody, and one ahead of a person's message would jump the queue. */
function whileQueued(id: string, world: World): Step {
  const asleep = world.agent === 'idle' || world.agent === 'busy'
  const withdrawn = asleep || world.overtaken || !world.queued.includes(id)
  return withdrawn ? record({ type: 'dropped', because: 'withdrawn' }) : REST
}

function whileWorking(loop: Loop, attempt: Attempt, world: World): Step {
  // The host could not log the turn's end.
  if (world.agent !== 'running') return isLive(loop) ? record({ type: 'dropped', because: 'interrupted' }) : REST
  const cancel: Step = attempt.shared || world.cancelled === attempt.id ? REST : { do: 'cancel', id: attempt.id }
  if (attempt.givenUp) return cancel
  const change = world.betweenSteps && attempt.logged ? betweenSteps(loop, world.now) : timedOut(loop, world.now)
  if (change === undefined) return { do: 'rest', until: roundDeadline(loop, attempt.since) }
  // The limits also bind on a model that goes on after it has ended or paused the loop.
  return loop.status.phase === 'active' ? record(change) : cancel
}

function duringJob(loop: Loop, { job, since, aborted }: NonNullable<World['job']>, now: number): Step {
  if (aborted) return REST
  if (loop.status.phase !== 'active' || editedAway(job, loop)) return { do: 'abort' }
  const deadline = job.do === 'command' ? roundDeadline(loop, since) : Infinity
  return now >= deadline ? record(TIMED_OUT) : { do: 'rest', until: deadline }
}

function editedAway(job: Job, loop: Loop): boolean {
  if (job.do === 'verify') return job.command !== loop.plan.check
  if (job.do === 'measure') return job.command !== measureOf(loop.plan)?.command
  if (job.do === 'watch') return job.command !== loop.plan.watch
  if (job.do === 'check' || job.do === 'trial') return job.command !== loop.plan.until
  return job.do === 'command' && job.line !== currentPart(loop).text
}

/** What holds a loop up is known only to the live host, so it goes into the log for the pill to show. */
function whileActive(loop: Loop, work: Work, waitingOn: WaitingOn | null, world: World): Step {
  const { now } = world
  const deadline = budgetDeadline(loop, now)
  const rest = (until: number): Step => ({ do: 'rest', until: deadline > now ? Math.min(until, deadline) : until })
  const waiting = (on: WaitingOn | null, step: Step): Step => (on === waitingOn ? step : record({ type: 'waited', on }))

  const trouble = afterAttempt(loop, now)
  if (trouble !== undefined) return record(trouble)

  const patience = (loop.last?.endedAt ?? -Infinity) + SUBAGENT_PATIENCE_MS
  const betweenRounds = loop.round.startedAt === null && !loop.round.skipWait
  if (betweenRounds && now < patience && sideWork(loop, work, world).length > 0)
    return waiting('subagents', rest(patience))

  const judging = judge(loop, world)
  const halt = judging === undefined ? (isRepairing(loop) ? betweenSteps : beforeAttempt)(loop, now) : undefined
  if (halt !== undefined) return record(halt)
  const wait = judging === undefined ? pendingWait(loop, now) : undefined
  if (wait !== undefined) {
    const next = wait.reason === 'watch' ? tick(loop, world) : ({ do: 'rest', until: wait.until } as const)
    const meanwhile = next.do === 'rest' ? rest(next.until) : (directoryGone(world) ?? next)
    return waiting(null, (world.agent === 'idle' && compact(loop)) || meanwhile)
  }
  if (world.agent === 'settling') return rest(Infinity)
  if (world.agent !== 'idle' || world.occupied()) return waiting('busy', rest(Infinity))
  return waiting(null, directoryGone(world) ?? judging ?? prepare(loop, world) ?? sendRound(loop, world))
}
