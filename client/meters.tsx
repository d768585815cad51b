// What a loop has spent against its budgets, who started it, and its last check.
import type { ReactElement } from 'react'
import { DEFAULT_FOR_MS } from '../core/line.ts'
import { formatAmount, formatCost, formatElapsed, SECOND } from '../core/units.ts'
import { billed, elapsedMs, type LoopView } from '../core/view.ts'
import { Icon } from './controls.tsx'
import { useNow } from './hooks.ts'
import type { Speak } from './speech.ts'

function against(format: (value: number) => string, used: number, budget: number): string {
  return format(used) + (budget > 0 ? ` / ${format(budget)}` : '')
}

export function Meters({ view, t }: { view: LoopView; t: Speak }): ReactElement {
  const { activeSince, forMs, cost, check, fallback, quiet } = view
  const ms = elapsedMs(view, useNow(activeSince !== null))
  const meters = [
    against(formatElapsed, activeSince === null ? ms : ms - (ms % SECOND), forMs === DEFAULT_FOR_MS ? 0 : forMs),
    t('spent', { amount: against(formatAmount, billed(view.tokens), view.maxTokens) }),
    cost !== null && t('charged', { amount: against(formatCost, cost, view.maxCost) }),
    t(view.by),
    fallback !== null && t('status.fallback', { model: fallback }),
    quiet > 0 && t('status.quiet', { count: quiet }),
  ]
  return (
    <div className="dl-meters">
      <span>{meters.flatMap((meter) => (meter ? meter.replace(/[.。]$/, '') : [])).join(' · ')}</span>
      {check && (
        <details data-tone={check.verdict === 'passed' ? 'good' : 'warn'}>
          <summary>
            <i className="dl-dot" />
            {t(`report.${check.verdict}`)}
            <Icon name="down" />
          </summary>
          <pre tabIndex={0}>{`$ ${view.until ?? ''}\n${check.output}`}</pre>
        </details>
      )}
    </div>
  )
}
