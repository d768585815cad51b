// One round in full: its verdict, its diff, its reply, its check and its attempts.
import type { ReactElement } from 'react'
import type { RoundRecord } from '../../core/loop/report.ts'
import type { LoopView } from '../../core/loop/view.ts'
import { say } from '../../core/text/answer.ts'
import { formatAmount, formatCost, formatElapsed } from '../../core/text/units.ts'
import { useLoaded } from '../host/hooks.ts'
import type { Call } from '../host/types.ts'
import { t, tell } from '../text/translate.ts'
import { Failure, Verbatim } from '../ui/answer.tsx'
import { Output, Reply } from '../ui/blocks.tsx'
import { Changes } from './changes.tsx'
import { endingOf, failedAttempts, formatMeasure, formatMoment, formatTokens, resultOf } from './figures.ts'
import { Figure } from './headline.tsx'
import { Badge, Time } from './table.tsx'

interface RoundProps {
  view: LoopView
  record: RoundRecord
  call: Call
}

function Attempts({ record }: { record: RoundRecord }): ReactElement {
  return (
    <ol>
      {record.attempts.map(({ outcome, detail, model, ms }, index) => (
        <li key={index}>
          <Badge {...endingOf(outcome)} />{' '}
          {outcome !== 'running' && <small>{[formatElapsed(ms), model].filter(Boolean).join(' · ')}</small>}
          {detail && <Verbatim text={detail} />}
        </li>
      ))}
    </ol>
  )
}

export function Round({ view, record, call }: RoundProps): ReactElement {
  const { round, verdictReason, measure, cost, tokens, tools, checkOutput } = record
  const of = { id: view.id, round }
  const { value: whole, error } = useLoaded(() => call('round', of), record.tokens.output)
  const checked =
    verdictReason === 'check-failed'
      ? view.mustPass
      : verdictReason === 'measure-failed'
        ? (view.minimize ?? view.maximize)
        : view.until
  return (
    <>
      <p>
        <Badge {...resultOf(record)} /> <small>{formatMoment(record.startedAt, t('language'))}</small>
      </p>
      {verdictReason && (
        <p>
          {tell(
            say('did.judge', {
              round,
              verdict: say(`verdict.${verdictReason}`, { value: formatMeasure(measure ?? 0) }),
            }),
          )}
        </p>
      )}
      <dl className="dl-figures">
        {measure !== null && <Figure name={t('measure')} value={formatMeasure(measure)} />}
        <Figure name={t('time')} value={<Time record={record} />} />
        <Figure name={t('tokens')} value={formatTokens(tokens)} />
        <Figure name={t('cached')} value={formatAmount(tokens.cacheRead)} />
        {cost !== null && <Figure name={t('cost')} value={formatCost(cost)} />}
        <Figure name={t('tools')} value={tools} />
      </dl>
      {(record.attempts.length > 1 || failedAttempts(record) > 0) && (
        <section>
          <h3>{t('attempts')}</h3>
          <Attempts record={record} />
        </section>
      )}
      <section>
        <h3>{t('changes')}</h3>
        <Changes
          of={of}
          revision={view.revision}
          uncovered={record.uncovered}
          written={record.files.map(({ path }) => path)}
          call={call}
        />
      </section>
      {checkOutput !== null && (
        <section>
          <h3>{t('output.title')}</h3>
          <Output command={checked ?? ''} output={checkOutput} />
        </section>
      )}
      {whole?.reply && (
        <section>
          <h3>{t('reply')}</h3>
          <Reply text={whole.reply} />
        </section>
      )}
      <Failure error={error} />
    </>
  )
}
