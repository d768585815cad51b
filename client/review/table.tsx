// Every round, latest first. Only the rows in sight are drawn, so a loop of any length scrolls smoothly.
import { useVirtualizer } from '@tanstack/react-virtual'
import { type ReactElement, type ReactNode, useMemo, useRef, useState } from 'react'
import type { RoundRecord } from '../../core/loop/report.ts'
import { formatAmount, formatCost, formatElapsed } from '../../core/text/units.ts'
import { plainText } from '../ui/blocks.tsx'
import { t } from '../text/translate.ts'
import type { Word } from '../text/words.ts'
import { Dot } from '../ui/controls.tsx'
import { useNow } from '../ui/hooks.ts'
import { LineCounts } from './changes.tsx'
import { failedAttempts, formatMeasure, formatTokens, msOf, type Result, resultOf, verdictOf } from './figures.ts'

const ROW_PX = 36

const FILTERS = {
  all: () => true,
  kept: (record) => verdictOf(record) === 'kept',
  undone: (record) => verdictOf(record) === 'undone',
  changed: ({ filesChanged }) => filesChanged > 0,
  troubled: (record) => failedAttempts(record) > 0,
} satisfies Record<string, (record: RoundRecord) => boolean>

type Filter = keyof typeof FILTERS

export function Badge({ word, tone }: Result): ReactElement {
  return (
    <span className="dl-badge">
      <Dot tone={tone} />
      {t(word)}
    </span>
  )
}

export function Time({ record }: { record: RoundRecord }): ReactElement {
  return <>{formatElapsed(msOf(record, useNow(record.attempts.at(-1)?.outcome === 'running')))}</>
}

/** A column is left out when no round has anything for it. */
const COLUMNS: {
  name: Word
  cell: (record: RoundRecord) => ReactNode
  has?: (record: RoundRecord) => boolean
}[] = [
  {
    name: 'outcome',
    cell: (record) => (
      <>
        <Badge {...resultOf(record)} />
        {record.verdict === 'undone' && <small> {t(record.verdictReason as Word)}</small>}
        {failedAttempts(record) > 0 && <small> {t('tries', { count: record.attempts.length })}</small>}
      </>
    ),
  },
  {
    name: 'measure',
    cell: ({ measure }) => measure !== null && formatMeasure(measure),
    has: ({ measure }) => measure !== null,
  },
  {
    name: 'column.check',
    cell: ({ check }) => check && <Badge word={check} tone={check === 'passed' ? 'good' : 'warn'} />,
    has: ({ check }) => check !== null,
  },
  {
    name: 'column.files',
    cell: ({ files }) => (
      <>
        {files.length} {files.some(({ kind }) => kind === 'text') && <LineCounts files={files} />}
      </>
    ),
  },
  { name: 'time', cell: (record) => <Time record={record} /> },
  { name: 'tokens', cell: ({ tokens }) => formatTokens(tokens) },
  { name: 'cached', cell: ({ tokens }) => formatAmount(tokens.cacheRead), has: ({ tokens }) => tokens.cacheRead > 0 },
  { name: 'cost', cell: ({ cost }) => cost !== null && formatCost(cost), has: ({ cost }) => cost !== null },
  { name: 'reply', cell: ({ reply }) => plainText(reply) },
]

interface TableProps {
  records: RoundRecord[]
  open: (round: number) => void
}

export function RoundTable({ records, open }: TableProps): ReactElement {
  const [filter, setFilter] = useState<Filter>('all')
  const rows = useMemo(() => records.filter(FILTERS[filter]).toReversed(), [records, filter])
  const columns = useMemo(() => COLUMNS.filter(({ has }) => !has || records.some(has)), [records])
  const filters = (Object.keys(FILTERS) as Filter[]).filter((name) => name === filter || records.some(FILTERS[name]))
  const scroller = useRef<HTMLDivElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PX,
    overscan: 10,
  })
  const items = list.getVirtualItems()
  const first = items[0]?.index ?? 0
  return (
    <section className="dl-rounds">
      <h3>{t('rounds.title')}</h3>
      <select aria-label={t('filter')} value={filter} onChange={({ target }) => setFilter(target.value as Filter)}>
        {filters.map((name) => (
          <option key={name} value={name}>
            {t(`filter.${name}`)}
          </option>
        ))}
      </select>
      <div ref={scroller} role="group" aria-label={t('rounds.title')} tabIndex={0}>
        <table aria-rowcount={rows.length + 1}>
          <thead>
            <tr>
              <th>{t('number')}</th>
              {columns.map(({ name }) => (
                <th key={name}>{t(name)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr aria-hidden style={{ height: first * ROW_PX }} />
            {rows.slice(first, first + items.length).map((record, index) => (
              <tr
                key={record.round}
                aria-rowindex={first + index + 2}
                style={{ height: ROW_PX }}
                onClick={() => open(record.round)}
              >
                <th scope="row">
                  <button aria-label={t('round', { round: record.round })}>{record.round}</button>
                </th>
                {columns.map(({ name, cell }) => (
                  <td key={name}>{cell(record)}</td>
                ))}
              </tr>
            ))}
            <tr aria-hidden style={{ height: (rows.length - first - items.length) * ROW_PX }} />
          </tbody>
        </table>
      </div>
    </section>
  )
}
