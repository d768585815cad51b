// A loop's phase, in the few words and the colour that the pill, the tab, the sidebar and the alerts share.
import type { EndReason } from '../../core/loop/facts.ts'
import { isSuccess, type LoopView } from '../../core/loop/view.ts'
import { formatLimit } from '../../core/text/units.ts'
import { t } from '../text/translate.ts'
import type { Word } from '../text/words.ts'

export type Tone = 'live' | 'quiet' | 'warn' | 'good' | 'bad'

/** A person did this, so they need not be told. */
export function isDeliberate({ reason, byPerson }: LoopView): boolean {
  return byPerson || ['user', 'interrupted', 'forked', 'stopped', 'replaced', 'disabled'].includes(reason ?? '')
}

export function needsAnswer({ reason }: LoopView): boolean {
  return reason === 'question' || reason === 'approval'
}

/** The loop's detail is the model's own summary, in Markdown. */
export function isModelsWord({ reason }: LoopView): boolean {
  return reason === 'done' || reason === 'blocked'
}

/** Names a loop's ending. A loop that is extended keeps its id, and ends again. */
export function endMark({ phase, id, rounds }: LoopView): string {
  return `${id} ${rounds} ${phase}`
}

export function stateOf(view: LoopView): Word {
  if (view.phase === 'ended') return view.reason as EndReason
  if (needsAnswer(view)) return 'needed'
  if (view.repairing && view.phase === 'running') return 'repairing'
  return view.finishing ? 'finishing' : view.checking ? 'checking' : view.reason === 'watch' ? 'watching' : view.phase
}

export function titleOf(view: LoopView): string {
  return t('title', { state: t(stateOf(view)).toLowerCase() })
}

export function toneOf(view: LoopView): Tone {
  const { phase, reason } = view
  if (phase === 'running' || phase === 'waiting') return reason === 'retry' || needsAnswer(view) ? 'warn' : 'live'
  return isSuccess(reason) ? 'good' : isDeliberate(view) ? 'quiet' : 'warn'
}

/** The round under way, or else the rounds finished, over the limit. */
export function countOf(view: LoopView): string {
  const { phase, finishing, checking, completed, rounds } = view
  const underWay = needsAnswer(view) || ((finishing || phase === 'running') && !checking && !view.repairing)
  return `${Math.min(completed + Number(underWay), rounds || Infinity)}/${formatLimit(rounds)}`
}
