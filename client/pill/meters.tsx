// What a loop has spent against its budgets, who started it, and its last check.
import type { ReactElement } from 'react'
import { DEFAULT_OPTIONS } from '../../core/loop/plan.ts'
import { billed, elapsedMs, type LoopView } from '../../core/loop/view.ts'
import { head } from '../../core/text/clip.ts'
import { formatAmount, formatCost, formatElapsed, SECOND } from '../../core/text/units.ts'
import { formatMeasure, roughly } from '../review/figures.ts'
import { t } from '../text/translate.ts'
import { Output } from '../ui/blocks.tsx'
import { Disclosure } from '../ui/controls.tsx'
import { useNow } from '../ui/hooks.ts'

const JOB_BYTES = 60

function against(format: (value: number) => string, used: number, budget: number): string {
  return format(used) + (budget > 0 ? ` / ${format(budget)}` : '')
}

export function Meters({ view }: { view: LoopView }): ReactElement {
  const { activeSince, forMs, cost, check, measure, fallback, quiet, undone } = view
  const ms = elapsedMs(view, useNow(activeSince !== null))
  const meters = [
    against(formatElapsed, activeSince === null ? ms : ms - (ms % SECOND), forMs === DEFAULT_OPTIONS.forMs ? 0 : forMs),
    t('spent', { amount: roughly(view.tokens, against(formatAmount, billed(view.tokens), view.maxTokens)) }),
    cost !== null && t('charged', { amount: roughly(view.tokens, against(formatCost, cost, view.maxCost)) }),
    undone && t('undone.since', { rounds: undone }),
    !undone && measure && `${t('measure')} ${formatMeasure(measure.baseline)} → ${formatMeasure(measure.best)}`,
    t(view.by),
    fallback !== null && t('fallback', { model: fallback }),
    view.jobs.length > 0 && t('jobs', { jobs: view.jobs.map(({ label }) => head(label, JOB_BYTES)).join(', ') }),
    quiet > 0 && t('quiet', { count: quiet }),
  ]
  return (
    <div className="dl-meters">
      <span>{meters.filter(Boolean).join(' · ')}</span>
      {!undone && check && (
        <Disclosure icon={check.verdict === 'passed' ? 'check' : 'alert'} label={t(`check.${check.verdict}`)}>
          <Output command={view.until ?? ''} output={check.output} exitCode={check.exitCode} />
        </Disclosure>
      )}
    </div>
  )
}
