// When the work is over.
import type { Change } from '../facts.ts'
import type { Loop } from '../state.ts'

export function checkPassed({ check, checkOwed }: Loop): Change | undefined {
  return !checkOwed && check?.verdict === 'passed' ? { type: 'ended', reason: 'passed' } : undefined
}

export function checkBroken({ check, checkOwed }: Loop): Change | undefined {
  return !checkOwed && check?.verdict === 'broken' ? { type: 'paused', reason: 'check-broken' } : undefined
}

export function outOfRounds({ plan, completed, checkOwed }: Loop): Change | undefined {
  if (plan.rounds === 0 || completed < plan.rounds || checkOwed) return undefined
  return { type: 'ended', reason: plan.counted && plan.until === null ? 'completed' : 'exhausted' }
}

export function abandoned({ pace }: Loop): Change | undefined {
  return pace !== null && pace.omissions >= 2 ? { type: 'ended', reason: 'abandoned' } : undefined
}
