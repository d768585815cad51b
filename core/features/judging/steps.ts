// The step that judging calls for next, and the endings that it leads to. After a kill, the log alone says which.
import type { Change } from '../../loop/facts.ts'
import type { Loop } from '../../loop/state.ts'
import { record, type Step, type World } from '../../loop/step.ts'
import { undoRound } from '../snapshots/undo.ts'
import { snapshotsLost } from '../snapshots/recording.ts'
import { isBetter, typical } from './noise.ts'
import { hasUnjudgedWork, isCutShort, isPassInDoubt } from './phases.ts'
import { givesVerdicts, measureOf, putsFilesBack } from './rules.ts'
import { hasSubject } from './sequence.ts'
import type { Stage } from './state.ts'

function running(what: 'verify' | 'measure' | 'trial', { plan, policy }: Loop, { directory }: World): Step {
  const command = { verify: plan.check, measure: measureOf(plan)?.command, trial: plan.until }[what] ?? ''
  return { do: what, command, directory, timeoutMs: policy.checkTimeoutMs }
}

export function judgeRound(loop: Loop, world: World): Step | undefined {
  const { stage, subject } = loop.judging
  switch (stage.at) {
    case 'baseline':
      return running(stage.verified ? 'measure' : 'verify', loop, world)
    case 'unsound':
      return record(cannotJudge(loop, stage))
    case 'protecting':
      return { do: 'protect', round: subject.round, globs: loop.plan.protect }
    case 'verifying':
    case 'confirming':
      return running('verify', loop, world)
    case 'measuring':
      return running('measure', loop, world)
    case 'decided':
      return record({ type: 'judged', round: subject.round, ...stage.verdict })
    case 'reverting':
      return record(undoRound(subject.round))
    // A repair is sent as a round is.
    case 'repairing':
    case 'ready':
      return undefined
  }
}

/** Someone else may have changed the workspace since its last verdict. The next round gets no credit or blame for that. */
export function compareWorkspace(loop: Loop): Step | undefined {
  const { plan, round, judging } = loop
  const due = givesVerdicts(plan) && round.startedAt === null && judging.surveyed < round.number
  return due ? { do: 'compare', round: round.number } : undefined
}

function cannotJudge({ last, round }: Loop, { what, failure }: Stage & { at: 'unsound' }): Change {
  const detail = failure.output
  return last === null && round.attempts === 0
    ? { type: 'ended', reason: 'refused', detail }
    : { type: 'paused', reason: 'check-broken', cause: `${what}-fails`, detail }
}

export function provePass(loop: Loop, world: World): Step | undefined {
  const { pass } = loop.judging
  if (!isPassInDoubt(loop)) return undefined
  return pass.is === 'disputed'
    ? record({ type: 'paused', reason: 'tests-changed', detail: pass.files.join('\n') })
    : running('trial', loop, world)
}

/** For a paused loop. A night's budget mostly runs out in the middle of a round. */
export function takeBackUnjudged(loop: Loop): Change | undefined {
  const { judging, round, workspace } = loop
  if (!isCutShort(loop) || workspace.trouble !== null || workspace.pending !== null) return undefined
  if (hasSubject(judging) && judging.stage.at !== 'reverting') {
    return { type: 'judged', round: round.number, verdict: 'undone', reason: 'unjudged', value: null }
  }
  return hasSubject(judging) || hasUnjudgedWork(loop) ? undoRound(round.number) : undefined
}

export function cannotUndo(loop: Loop): Change | undefined {
  return putsFilesBack(loop.plan) ? snapshotsLost(loop) : undefined
}

export function isOnTarget({ plan, judging: { best } }: Loop): boolean {
  const goal = measureOf(plan)?.goal
  return best !== null && goal !== undefined && plan.target !== null && !isBetter(goal, plan.target, typical(best.runs))
}

/** The measure is on target, or the round in which the model said that it was done has not been undone. */
export function judgedDone(loop: Loop): Change | undefined {
  const { conclusion } = loop.judging
  if (isOnTarget(loop)) return { type: 'ended', reason: 'passed' }
  return conclusion !== null && loop.round.startedAt === null
    ? { type: 'ended', reason: 'done', ...conclusion }
    : undefined
}

/** A person's pause that has waited for the verdict. */
export function pauseAsked({ status, round }: Loop): Change | undefined {
  const due = status.phase === 'active' && round.startedAt === null && status.pausing
  return due ? { type: 'paused', ...due } : undefined
}
