// The top of the Loop tab: did it work, what did it change, and what did it cost.
import type { PropsWithChildren, ReactElement, ReactNode } from 'react'
import type { Output } from '../../core/command/rpc.ts'
import { elapsedMs, type LoopView } from '../../core/loop/view.ts'
import { say } from '../../core/text/answer.ts'
import { formatAmount, formatCost, formatElapsed } from '../../core/text/units.ts'
import type { SessionProps } from '../host/types.ts'
import { t, tell } from '../text/translate.ts'
import { Verbatim } from '../ui/answer.tsx'
import { Reply } from '../ui/blocks.tsx'
import { Icon, iconFor, UserText } from '../ui/controls.tsx'
import { useNow } from '../ui/hooks.ts'
import { countOf, isModelsWord, titleOf, toneOf } from '../ui/phase.ts'
import {
  failedAttempts,
  formatChange,
  formatMeasure,
  formatTokens,
  roughly,
  standingMeasure,
  verdictOf,
} from './figures.ts'

interface HeadlineProps extends SessionProps {
  view: LoopView
  report: Output<'report'>
  /** The buttons under the count of files. */
  children: ReactNode
}

type FigureProps = PropsWithChildren<{ name: string; value: ReactNode }>

export function Figure({ name, value, children }: FigureProps): ReactElement {
  return (
    <div>
      <dt>{name}</dt>
      <dd>
        <b>{value}</b>
        {children}
      </dd>
    </div>
  )
}

export function Headline(props: HeadlineProps): ReactElement {
  const { view, report, children } = props
  const { rounds, endedAt } = report
  const { check, cost, tokens, why, detail } = view
  const measure = standingMeasure(view, rounds)
  const now = useNow(endedAt === null)
  const standing = rounds.filter((round) => verdictOf(round) !== 'undone')
  const undone = rounds.length - standing.length
  const kept = standing.filter(({ outcome }) => outcome === 'completed').length
  const files = new Set(standing.flatMap((round) => round.files.map(({ path }) => path)))
  const uncovered = new Set(rounds.flatMap((round) => round.uncovered))
  const failures = rounds.reduce((total, round) => total + failedAttempts(round), 0)
  const used = {
    input: formatAmount(tokens.input),
    output: formatAmount(tokens.output),
    cached: formatAmount(tokens.cacheRead),
  }
  return (
    <>
      <div className="dl-outcome" data-tone={toneOf(view)}>
        <h2>
          <Icon name={iconFor(toneOf(view))} size={20} />
          {titleOf(view)}
        </h2>
        <p className="dl-clip">
          <UserText text={view.file ?? view.prompt} host={props} />
        </p>
        {why && <p>{tell(why)}</p>}
        {detail && (isModelsWord(view) ? <Reply text={detail} /> : <Verbatim text={detail} />)}
        {view.undone && <p>{t('undone.since', { rounds: view.undone })}</p>}
        {view.unjudged !== null && <p>{tell(say('status.unjudged', { round: view.unjudged }))}</p>}
        {view.refusedApprovals > 0 && <p>{t('approvals', { count: view.refusedApprovals })}</p>}
      </div>
      <dl className="dl-figures">
        <Figure name={t('rounds')} value={countOf(view)}>
          {rounds.some(verdictOf) && <p>{t('verdicts', { kept, undone })}</p>}
          {failures > 0 && <p>{t('failures', { count: failures })}</p>}
        </Figure>
        {measure && (
          <Figure name={t('measure')} value={`${formatMeasure(measure.baseline)} → ${formatMeasure(measure.best)}`}>
            <p>
              {measure.round > 0
                ? t('gain', { change: formatChange(measure.baseline, measure.best), round: measure.round })
                : t('gain.none')}
            </p>
          </Figure>
        )}
        {check && view.until && !view.undone && (
          <Figure name={t('column.check')} value={t(check.verdict)}>
            <p className="dl-clip" title={view.until}>
              {view.until}
            </p>
          </Figure>
        )}
        <Figure name={t('files')} value={files.size}>
          {uncovered.size > 0 && <p>{tell(say('report.uncovered', { count: uncovered.size }))}</p>}
          {children}
        </Figure>
        <Figure
          name={t(cost === null ? 'tokens' : 'cost')}
          value={cost === null ? formatTokens(tokens) : roughly(tokens, formatCost(cost))}
        >
          <p>{t('usage', used)}</p>
        </Figure>
        <Figure name={t('elapsed')} value={formatElapsed((endedAt ?? now) - view.startedAt)}>
          <p>{t('active', { time: formatElapsed(elapsedMs(view, now)) })}</p>
        </Figure>
      </dl>
    </>
  )
}
