// What each job of the judging comes to.
import type { ShellRunResult } from '@deepseek-ai/dsh-shell'
import type { Change } from '../../loop/facts.ts'
import { judgeCheck } from '../check.ts'
import { namesOf } from '../snapshots/undo.ts'
import { readMeasure } from './measure.ts'
import type { Failure, JudgingFact } from './state.ts'

type Run = ShellRunResult | string

function failureOf(run: Run): Failure {
  const { exitCode, timedOut, output } = judgeCheck(run)
  return { exitCode, timedOut, output }
}

export function hasPassed(run: Run): boolean {
  return judgeCheck(run).verdict === 'passed'
}

export function verified(run: Run, content: string): JudgingFact {
  return { type: 'verified', failure: hasPassed(run) ? null : failureOf(run), content }
}

export function measured(run: Run, content: string): JudgingFact {
  const sound = typeof run !== 'string' && hasPassed(run)
  const reading = sound ? (readMeasure(run.stdout.text) ?? readMeasure(run.stderr.text)) : undefined
  return { type: 'measured', result: reading ?? failureOf(run), content }
}

/** Of the `guarded` files, the `conflicts` could not be put back. `others` are the round's remaining changes. */
export function protectedFiles(guarded: string[], conflicts: string[], others: string[]): Change {
  if (conflicts.length === 0) return { type: 'protected', files: namesOf(guarded).first, changed: others.length > 0 }
  return { type: 'paused', reason: 'error', cause: 'protected', detail: namesOf(conflicts).first.join('\n') }
}

/** With no edits known, a pass is taken as it is. Edits that could not be tried go to a person, as failed ones do. */
export function tried(edits: string[], passedWithout: boolean): JudgingFact {
  return { type: 'tried', files: namesOf(edits).first, passed: edits.length === 0 || passedWithout }
}
