// `rescue: everywhere`: what to do for a turn that is no loop's, when it is cut off, repeats itself or fails.
import type { Message } from '@deepseek-ai/dsh-llm'
import type { Settings } from '../../command/settings.ts'
import type { ChangeOf } from '../../loop/facts.ts'
import { isPersons } from '../../loop/ids.ts'
import type { State } from '../../loop/state.ts'
import { type Line, list, say, verbatim } from '../../text/answer.ts'
import { type FailedRequest, isOutside, nextModel } from '../fallback.ts'
import { isCycling } from '../progress/rule.ts'
import { routeName } from '../spend.ts'
import { BREAKOUTS, CUT_OFF_NOTE, repeatingNote } from '../trouble.ts'
import type { Exchange } from './track.ts'

export interface Turn {
  exchange: Exchange
  settings: Settings
  /** Cancelling any turn of the session would switch a driving `/goal` off. */
  goalDrives: () => boolean
  /** Only the last answer will be printed, as in headless, where a continuation would pass for the whole. */
  printsLastAnswer: boolean
}

/** What the model is told. After one that `compacts`, it goes on from a summary. */
export interface Note {
  text: string
  summary: string
  compacts?: true
}

export type Rescue = { change: ChangeOf<'rescued' | 'rerouted'> } & (
  | { do: 'nothing' }
  /** In this turn's next request, or in a turn that follows it. */
  | { do: 'tell' | 'follow-up'; note: Note }
  /** Cancels the turn. With a note, another goes on from there. */
  | { do: 'interrupt'; note?: Note }
)

export function isRescued(settings: Settings, state: State): boolean {
  return settings.rescue === 'everywhere' && isOutside(state)
}

function mayCancel({ exchange, goalDrives }: Turn): boolean {
  return exchange.driver === 'none' && !goalDrives()
}

/** Asked as a turn is about to end. What a person has `queued` goes first, and a request to continue cannot follow it. */
export function continueAnswer(turn: Turn, queued: readonly Message[]): Rescue | undefined {
  const { exchange, settings, printsLastAnswer } = turn
  const { maxContinuations } = settings
  if (!exchange.cutOff || maxContinuations === 0 || printsLastAnswer || queued.some(isPersons)) return undefined
  if (exchange.continuations >= maxContinuations)
    return { change: { type: 'rescued', how: 'left-cut-off' }, do: 'nothing' }
  const note = { text: CUT_OFF_NOTE, summary: 'Continue the cut-off answer' }
  return { change: { type: 'rescued', how: 'continued' }, do: 'follow-up', note }
}

/** Asked before each request. A person's words among those `entering` it may end the repeats by themselves. */
export function breakOut(turn: Turn, entering: readonly Message[]): Rescue | undefined {
  const { progress, breakouts } = turn.exchange
  if (entering.some(isPersons) || !isCycling(progress, turn.settings.repeatLimit)) return undefined
  const fact = { type: 'rescued', call: progress.repeated } as const
  const note = { text: repeatingNote(progress.repeated), summary: 'A tool call kept repeating' }
  if (!mayCancel(turn))
    return breakouts < BREAKOUTS ? { change: { ...fact, how: 'told' }, do: 'tell', note } : undefined
  if (breakouts >= BREAKOUTS) return { change: { ...fact, how: 'stopped' }, do: 'interrupt' }
  return { change: { ...fact, how: 'broke-out' }, do: 'interrupt', note: { ...note, compacts: true } }
}

/** Where the host cannot retry a step on another model, it takes a new turn to get there. */
export function fallBackOutside(turn: Turn, state: State, request: FailedRequest): Rescue | undefined {
  const change = nextModel(state, request, { models: turn.settings.fallback.models, outside: true })
  if (change === undefined) return undefined
  if (request.retries) return { change, do: 'nothing' }
  const note = { text: 'The last request failed. Go on from where you were.', summary: 'Go on with another model' }
  return mayCancel(turn) ? { change, do: 'interrupt', note } : undefined
}

export function describeRescue({ change }: Rescue): Line[] {
  if (change.type === 'rescued') return list([say(`rescue.${change.how}`), !!change.call && verbatim(change.call)])
  return [say('rescue.rerouted', { from: routeName(change.from), to: routeName(change.to) }), verbatim(change.detail)]
}
