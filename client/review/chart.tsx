// Charts by round: the measure with its kept and undone points, or else tokens and time.
import { type ReactElement, useEffect, useRef } from 'react'
import uPlot from 'uplot'
import type { RoundRecord } from '../../core/loop/report.ts'
import { billed, type LoopView } from '../../core/loop/view.ts'
import { formatAmount, formatElapsed, HOUR, MINUTE, SECOND } from '../../core/text/units.ts'
import { t } from '../text/translate.ts'
import { useLatest } from '../ui/hooks.ts'
import { formatMeasure, verdictOf } from './figures.ts'

const HEIGHT = 200
const DIGIT_PX = 8
const AXIS_GAP_PX = 16
const STEPS = Array.from({ length: 10 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat()
const TIME_STEPS = [
  100,
  200,
  500,
  ...[SECOND, MINUTE, HOUR].flatMap((unit) => [1, 2, 5, 10, 30].map((step) => step * unit)),
]

interface Series {
  label: string
  /** The name of a colour in the style sheet. */
  colour: string
  as: 'bars' | 'steps' | 'dots' | 'rings'
  values: (number | null)[]
}

interface ChartProps {
  title: string
  rounds: number[]
  series: Series[]
  format: (value: number) => string
  /** The distances between the ticks of an axis that starts at 0. Without them it fits the values. */
  steps?: number[]
  open: (round: number) => void
}

/** uPlot first asks before it has any labels. */
function widthFor(_plot: uPlot, labels: string[] | null): number {
  return AXIS_GAP_PX + DIGIT_PX * Math.max(0, ...(labels ?? []).map(({ length }) => length))
}

function optionsOf(box: HTMLElement, { series, format, steps }: ChartProps): uPlot.Options {
  const paint = (name: string) => () => getComputedStyle(box).getPropertyValue(name)
  const axis = { stroke: paint('--soft'), grid: { stroke: paint('--line'), width: 1 }, ticks: { show: false } }
  const looks = (colour: () => string): Record<Series['as'], uPlot.Series> => ({
    bars: { fill: colour, width: 0, paths: uPlot.paths.bars?.({ size: [0.8, 40] }), points: { show: false } },
    steps: { width: 1.5, paths: uPlot.paths.stepped?.({ align: 1 }), points: { show: false } },
    dots: { fill: colour, paths: () => null, points: { show: true, size: 7, fill: colour } },
    rings: { paths: () => null, points: { show: true, size: 6, width: 1.5, fill: 'transparent' } },
  })
  return {
    width: box.clientWidth,
    height: HEIGHT,
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: {
        time: false,
        range: ({ data: [rounds] }) => [(rounds[0] ?? 0) - 0.5, (rounds[rounds.length - 1] ?? 0) + 0.5],
      },
      y: steps ? { range: (_plot, _min, max) => [0, (max || 1) * 1.1] } : {},
    },
    axes: [
      { ...axis, grid: { show: false }, incrs: STEPS, size: 26 },
      { ...axis, ...(steps && { incrs: steps }), size: widthFor, values: (_plot, ticks) => ticks.map(format) },
    ],
    series: [
      { label: t('number') },
      ...series.map(({ label, colour, as }): uPlot.Series => ({
        label,
        stroke: paint(colour),
        value: (_plot, value) => (value === null ? '–' : format(value)),
        ...looks(paint(colour))[as],
      })),
    ],
  }
}

function Chart(props: ChartProps): ReactElement {
  const { title, rounds, series, open } = props
  const box = useRef<HTMLDivElement>(null)
  const plot = useRef<uPlot>()
  const latest = useLatest(props)
  // The title stands for all that the options are made of: the kind of chart and the language.
  useEffect(() => {
    const element = box.current as HTMLElement
    const drawn = (plot.current = new uPlot(optionsOf(element, latest.current), undefined, element))
    const resizes = new ResizeObserver(() => drawn.setSize({ width: element.clientWidth, height: HEIGHT }))
    resizes.observe(element)
    // A canvas keeps its colours when the host changes the theme, which it does on the body.
    const themes = new MutationObserver(() => drawn.redraw())
    themes.observe(document.body, { attributes: true })
    return () => {
      resizes.disconnect()
      themes.disconnect()
      drawn.destroy()
    }
  }, [latest, title])
  useEffect(() => plot.current?.setData([rounds, ...series.map(({ values }) => values)]), [title, rounds, series])
  function openPointed(): void {
    const round = rounds[plot.current?.cursor.idx ?? -1]
    if (round) open(round)
  }
  // The table below has the same figures, and the same links for the keyboard.
  return (
    <figure className="dl-chart">
      <figcaption>{title}</figcaption>
      <div ref={box} role="img" aria-label={title} onClick={openPointed} />
    </figure>
  )
}

interface ChartsProps extends Pick<ChartProps, 'open'> {
  records: RoundRecord[]
  measure: LoopView['measure']
}

export function Charts({ records, measure, open }: ChartsProps): ReactElement {
  const rounds = records.map(({ round }) => round)
  const title = (name: string): string => t('chart', { name })
  if (measure) {
    const having = (wanted: string): Series['values'] =>
      records.map((record) => (verdictOf(record) === wanted ? record.measure : null))
    const kept = [measure.baseline, ...having('kept')]
    let best = measure.baseline
    const series: Series[] = [
      { label: t('best'), colour: '--blue', as: 'steps', values: kept.map((value) => (best = value ?? best)) },
      { label: t('kept'), colour: '--green', as: 'dots', values: [null, ...kept.slice(1)] },
      { label: t('undone'), colour: '--soft', as: 'rings', values: [null, ...having('undone')] },
    ]
    return (
      <Chart title={title(t('measure'))} rounds={[0, ...rounds]} series={series} format={formatMeasure} open={open} />
    )
  }
  const bars = (label: string, valueOf: (record: RoundRecord) => number): Omit<ChartProps, 'format'> => ({
    title: title(label),
    rounds,
    series: [{ label, colour: '--blue', as: 'bars', values: records.map(valueOf) }],
    open,
  })
  return (
    <>
      <Chart {...bars(t('tokens'), ({ tokens }) => billed(tokens))} format={formatAmount} steps={STEPS} />
      <Chart {...bars(t('time'), ({ ms }) => ms)} format={formatElapsed} steps={TIME_STEPS} />
    </>
  )
}
