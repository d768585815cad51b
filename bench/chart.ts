// Draws cumulative request bytes by round, as an SVG with no background of its own.
import { cumsum, max } from 'd3-array'
import { scaleLinear } from 'd3-scale'
import { size } from './figure.ts'

const [WIDTH, HEIGHT] = [720, 380]
const MARGIN = { top: 48, right: 150, bottom: 48, left: 56 }
/** Mid tones, since a page's theme need not be the system's and an image cannot see it. */
const INK = '#787f88'
const STROKES = [
  { colour: '#2f81f7', dashes: 'none' },
  { colour: '#c76a15', dashes: '8 4' },
  { colour: '#a162e8', dashes: '2 4' },
]

export function drawChart(title: string, bytesByRound: Record<string, number[]>): string {
  const series = Object.entries(bytesByRound).map(([label, bytes]) => ({ label, totals: [0, ...cumsum(bytes)] }))
  const rounds = max(series, ({ totals }) => totals.length - 1) ?? 0
  const most = max(series.flatMap(({ totals }) => totals)) ?? 0
  const [left, right, bottom] = [MARGIN.left, WIDTH - MARGIN.right, HEIGHT - MARGIN.bottom]
  const x = scaleLinear().domain([0, rounds]).rangeRound([left, right])
  const y = scaleLinear().domain([0, most]).range([bottom, MARGIN.top]).nice(5)
  const row = (bytes: number): string => y(bytes).toFixed(1)

  const grid = y
    .ticks(5)
    .flatMap((tick) => [
      `<path d="M${left} ${row(tick)}H${right}" stroke="${INK}" stroke-opacity="${tick === 0 ? 1 : 0.25}"/>`,
      `<text x="${left - 8}" y="${row(tick)}" dy="4" text-anchor="end">${tick / 1e6} MB</text>`,
    ])
  const axis = x.ticks(5).map((tick) => `<text x="${x(tick)}" y="${bottom + 20}" text-anchor="middle">${tick}</text>`)
  const lines = series.flatMap(({ label, totals }, index) => {
    const { colour = INK, dashes = 'none' } = STROKES[index] ?? {}
    const points = totals.map((total, round) => `${x(round)},${row(total)}`).join(' ')
    const end = totals.at(-1) ?? 0
    return [
      `<polyline points="${points}" fill="none" stroke="${colour}" stroke-width="2.5" stroke-dasharray="${dashes}"/>`,
      `<text x="${right + 8}" y="${row(end)}" dy="4" fill="${colour}" font-weight="600">${label} ${size(end)}</text>`,
    ]
  })
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${HEIGHT}" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="${INK}">`,
    `<title>${title}</title>`,
    `<text x="8" y="22" font-size="15" font-weight="600">${title}</text>`,
    ...grid,
    ...axis,
    `<text x="${(left + right) / 2}" y="${HEIGHT - 8}" text-anchor="middle">Round</text>`,
    ...lines,
    '</svg>\n',
  ].join('\n')
}
