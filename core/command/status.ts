// The answers to `status` and `report`.
import { describeCheck } from '../features/check.ts'
import { describeMeasure, describeVerdict } from '../features/judging/words.ts'
import { describeTrouble } from '../features/snapshots/recording.ts'
import { describePlan, describeRefusals, describeSpend, describeState } from '../loop/describe.ts'
import type { Tokens } from '../loop/facts.ts'
import { present } from '../loop/present.ts'
import type { LoopSummary, Report, RoundRecord } from '../loop/report.ts'
import type { State } from '../loop/state.ts'
import { billed, elapsedMs, type LoopStatus } from '../loop/view.ts'
import { type Answer, answer, type Line, list, say, type Sentence, type Some, verbatim } from '../text/answer.ts'
import { formatAmount, formatCost, formatElapsed, formatLimit } from '../text/units.ts'
import { formatLine } from './line.ts'
import { requestFor } from './requests.ts'

/** The text goes into the session's log, so of a very long loop it lists the latest rounds. The JSON has them all. */
const LISTED_ROUNDS = 200

export function statusText(state: State, now: number): Answer {
  const view = present(state)
  if (view === null || state.loop === null) return answer(say('status.none'))
  const { nextAt, undone } = view
  // What was checked and measured is no longer there after an undo.
  const check = undone === null ? view.check : null
  return answer(
    describeState(view),
    nextAt !== null && say('status.next', { wait: formatElapsed(nextAt - now) }),
    describeRefusals(view),
    view.quiet > 0 && say('status.quiet', { count: view.quiet }),
    view.fallback !== null && say('status.fallback', { model: view.fallback }),
    check !== null && check.verdict !== 'broken' && describeCheck(check),
    check?.verdict === 'failed' && check.output !== '' && verbatim(check.output),
    undone === null ? describeMeasure(view) : say('status.undone', { rounds: undone }),
    describeTrouble(state.loop.workspace.trouble),
    describeSpend(view, now),
    say('status.plan', { list: describePlan(state.loop.plan) }),
    view.directory !== null && say('status.directory', { directory: view.directory }),
    view.by === 'model' && say('status.by-model'),
    say('status.prompt'),
    verbatim(view.prompt),
  )
}

export function statusOf(state: State, session: string, now: number): LoopStatus | null {
  const view = present(state)
  if (view === null || state.loop === null) return null
  const {
    id: _id,
    why: _why,
    promptClipped: _clipped,
    undone: _undone,
    revision: _revision,
    activeSince: _since,
    ...shown
  } = view
  const { plan } = state.loop
  return {
    session,
    ...shown,
    counted: plan.mode === 'counted',
    prompt: plan.prompt,
    activeMs: elapsedMs(view, now),
    line: formatLine(requestFor(plan)),
  }
}

function describeTokens(tokens: Tokens): Sentence {
  return say(tokens.estimated ? 'work.about' : 'report.tokens', { count: formatAmount(billed(tokens)) })
}

function measures({ ms, tokens, cost, tools, filesChanged }: RoundRecord | NonNullable<Report['totals']>): Sentence[] {
  return list([
    say('report.time', { time: formatElapsed(ms) }),
    describeTokens(tokens),
    say('report.tools', { count: tools }),
    say('report.files', { count: filesChanged }),
    cost !== null && say('report.cost', { cost: formatCost(cost) }),
  ])
}

export function roundLine(record: RoundRecord): Sentence {
  const { round, outcome, check, verdictReason: reason, measure: value } = record
  const settled = outcome === 'completed' || outcome === 'running'
  const facts = list([
    settled ? say(`report.${outcome}`) : say('report.unfinished', { reason: outcome }),
    reason !== null && describeVerdict({ reason, value }),
    record.undone && record.verdict !== 'undone' && say('report.undone'),
    record.undone && record.committed && say('report.committed'),
    measures(record),
    record.uncovered.length > 0 && say('report.uncovered', { count: record.uncovered.length }),
    check !== null && say(`report.${check}`),
  ])
  return say('report.round', { round, list: facts })
}

function failedAttempts({ attempts }: RoundRecord): Some<Line> {
  return attempts.map(({ outcome, detail }, index) => [
    outcome !== 'completed' && outcome !== 'running' && say('report.attempt', { attempt: index + 1, outcome }),
    detail !== null && verbatim(detail),
  ])
}

export function reportText({ rounds, totals }: Report): Answer {
  if (totals === null) return answer(say('status.none'))
  if (rounds.length === 0) return answer(say('report.empty'))
  return answer(
    rounds.length > LISTED_ROUNDS && say('report.latest', { shown: LISTED_ROUNDS }),
    rounds.slice(-LISTED_ROUNDS).map((record) => [roundLine(record), failedAttempts(record)]),
    say('report.totals', { list: measures(totals) }),
  )
}

export function historyText(loops: LoopSummary[]): Answer {
  if (loops.length === 0) return answer(say('status.none'))
  const lines = loops.map(({ loop, phase, reason, completed, rounds, tokens, cost, prompt }) => {
    const facts = list([describeTokens(tokens), cost !== null && say('report.cost', { cost: formatCost(cost) })])
    const state = reason === null ? phase : `${phase} (${reason})`
    return [
      say('history.loop', { loop, state, done: completed, total: formatLimit(rounds), list: facts }),
      verbatim(prompt),
    ]
  })
  return answer(lines, say('history.report'))
}
