// Every option of `/loop`, a row each. The request, the grammar, the written line and the help all follow from it.
import { type Kind, type KindName, type ValueOf, VALUES } from './values.ts'

export interface Option {
  name: `--${string}`
  takes: KindName
  /** A value to show in the help and in errors. */
  sample?: string
  /** It may be given several times, and its field is a list, which `none` empties. */
  repeats?: true
  /** The name of an option that contradicts it. */
  excludes?: `--${string}`
  /** What other loop tools call it, where the meaning is the same. */
  elsewhere?: readonly string[]
}

export const OPTIONS = {
  rounds: {
    name: '--rounds',
    takes: 'count',
    sample: '10',
    elsewhere: ['--times', '--count', '--repeat', '--iterations'],
  },
  maxRounds: {
    name: '--max-rounds',
    takes: 'count',
    sample: '50',
    elsewhere: [
      '--max',
      '--max-iterations',
      '--max-iteration',
      '--max-iters',
      '--max-iter',
      '--max-runs',
      '--max-loops',
      '-n',
    ],
  },
  everyMs: { name: '--every', takes: 'interval', sample: '5m', elsewhere: ['--interval'] },
  watch: { name: '--watch', takes: 'command', sample: '"gh pr checks"' },
  until: { name: '--until', takes: 'command', sample: '"npm test"' },
  allowTestEdits: { name: '--allow-test-edits', takes: 'flag' },
  check: { name: '--check', takes: 'command', sample: '"npm test"' },
  minimize: { name: '--minimize', takes: 'command', sample: '"node bench.js"', elsewhere: ['--minimise'] },
  maximize: {
    name: '--maximize',
    takes: 'command',
    sample: '"node score.js"',
    excludes: '--minimize',
    elsewhere: ['--maximise'],
  },
  target: { name: '--target', takes: 'number', sample: '100' },
  protect: { name: '--protect', takes: 'glob', sample: '"tests/**"', repeats: true },
  forMs: {
    name: '--for',
    takes: 'duration',
    sample: '8h',
    elsewhere: ['--duration', '--max-duration', '--max-time', '--max-runtime'],
  },
  maxTokens: { name: '--max-tokens', takes: 'amount', sample: '200k', elsewhere: ['--token-budget'] },
  maxCost: { name: '--max-cost', takes: 'money', sample: '5', elsewhere: ['--max-budget-usd'] },
  timeoutMs: { name: '--timeout', takes: 'duration', sample: '10m' },
  context: { name: '--context', takes: 'context', sample: 'keep|compact|fresh' },
  file: { name: '--file', takes: 'path', sample: 'task.md', elsewhere: ['--prompt-file', '-f'] },
  onRestart: { name: '--on-restart', takes: 'restart', sample: 'pause|continue' },
  replace: { name: '--replace', takes: 'flag' },
  json: { name: '--json', takes: 'flag' },
  dryRun: { name: '--dry-run', takes: 'flag' },
} as const satisfies Record<string, Option>

export type OptionKey = keyof typeof OPTIONS

export const OPTION_KEYS = Object.keys(OPTIONS) as OptionKey[]

type Field<Row extends Option> = Row extends { repeats: true }
  ? NonNullable<ValueOf<Row['takes']>>[]
  : ValueOf<Row['takes']>

/** What a line asked for. An absent field takes its default; 0 or `null` switches a limit off. */
export type Request = { prompt?: string } & { -readonly [Key in OptionKey]?: Field<(typeof OPTIONS)[Key]> }

export function optionOf(key: OptionKey): Option & { kind: Kind<unknown> } {
  return { ...OPTIONS[key], kind: VALUES[OPTIONS[key].takes] }
}
