// Every verb through each interface, on a small loop, a night's, and ten times that.
import { greatest, range } from 'd3-array'
import { dsh, dshPlugin, eventually, packedPlugin, type WebSession } from '../../harness/web.ts'
import { type Contestant, elapsed, enter } from '../contestants.ts'
import { count, type Figure, middle, time } from '../figure.ts'
import { prose, SHORT_PROMPT } from '../inputs.ts'
import { recordLoop, work } from '../long-loop.ts'
import { scaled } from '../scale.ts'

const SIZES = scaled(
  [
    { rounds: 5, files: 20 },
    { rounds: 200, files: 1000 },
    { rounds: 2000, files: 10_000 },
  ],
  [{ rounds: 5, files: 5 }],
)
const PASSES = scaled(2, 1)

/** In an order in which each is accepted. `page` is the call that the page makes for the same thing, if it has one. */
interface Verb {
  line: string
  name?: string
  page?: [method: string, request: object]
}

function act(verb: string): Verb {
  return { line: verb, page: ['act', { verb }] }
}

const ON_THE_LONG_LOOP: Verb[] = [
  act('resume'),
  act('next'),
  { line: 'status', page: ['status', {}] },
  { line: 'report' },
  { line: 'report --json', page: ['report', {}] },
  { line: 'history', page: ['history', {}] },
  { line: 'diff 3', page: ['changes', { round: 3 }] },
  { line: 'diff', page: ['changes', {}] },
  { line: 'edit --max-tokens 900m', page: ['act', { verb: 'edit', fields: { maxTokens: '901m' } }] },
  { line: 'extend 1', page: ['act', { verb: 'extend', rounds: 1 }] },
  act('pause'),
  act('undo'),
  act('redo'),
  { line: 'config' },
  { line: 'config stallRounds 4' },
  { line: 'help' },
]

const ENDING_AND_STARTING: Verb[] = [
  { line: 'done' },
  act('again'),
  act('stop'),
  { name: 'start', line: `--every 1h -- ${SHORT_PROMPT}` },
  { name: 'start, 100 KB', line: `--replace --every 1h -- ${prose(100_000, 1)}` },
]

/** The model's calls, in an order in which each is accepted. The first is the host's own, to compare with. */
const TOOL_CALLS = [
  { name: 'job_list', args: {} },
  { name: 'loop_start', args: { prompt: SHORT_PROMPT } },
  { name: 'loop_next', args: { seconds: 3600 } },
  { name: 'loop_status', args: {} },
  { name: 'loop_done', args: { outcome: 'cancelled' } },
]

const INTERFACES = ['command', 'page', 'tool', 'headless'] as const
type Interface = (typeof INTERFACES)[number]
interface Timing {
  verb: string
  through: Interface
  ms: number
}

export async function verbs(): Promise<Figure[]> {
  let figures: Figure[] = []
  for (const size of SIZES) {
    const { timings, stock } = await timeAll(size)
    const on = `${count(size.rounds)} rounds in ${count(size.files)} files`
    console.log(`  ${on}`)
    console.table(tabulate(timings))
    figures = [
      summarise(`A typed verb, on ${on}`, timings, 'command'),
      summarise('The same, from the page', timings, 'page'),
      {
        ...summarise(
          "A model's tool, to the next request",
          timings.filter(({ verb }) => verb !== 'job_list'),
          'tool',
        ),
        others: `${time(medians(timings, 'tool')[0]?.ms ?? NaN)} for the host's \`job_list\``,
      },
      {
        ...summarise('A headless verb, start to exit', timings, 'headless'),
        others: `${time(stock)} for a plain turn in that session`,
      },
    ]
  }
  return figures
}

async function timeAll({ rounds, files }: (typeof SIZES)[number]): Promise<{ timings: Timing[]; stock: number }> {
  await using ours = await enter('ours')
  const { workspace, store } = await recordLoop(ours, files)
  const [typed, scripted] = [await store(rounds), await store(rounds, 'headless')]
  ours.model.reply = ({ round = 0, step }) => {
    ours.model.requests.length = 0
    return work(round, step)
  }
  const timings = [...(await timeInWeb(typed)), ...(await timeTools(ours, typed))]
  await ours.host.kill('SIGTERM')
  await dshPlugin(ours.home, 'headless', 'add', '--prefer-offline', await packedPlugin())
  timings.push(...(await timeHeadless(ours, scripted, workspace)))
  return {
    timings,
    stock: await elapsed(() => runHeadless(ours, workspace, SHORT_PROMPT, '--session-id', scripted.id)),
  }
}

async function timeInWeb(session: WebSession): Promise<Timing[]> {
  // A loop that waits leaves the host free, so each verb is timed alone.
  await session.run('/loop edit --every 1h')
  const timings: Timing[] = []
  for (const list of [ON_THE_LONG_LOOP, ENDING_AND_STARTING]) {
    for (const pass of range(2 * PASSES)) {
      for (const { line, name: verb = line, page } of list) {
        const through = pass % 2 === 1 && page !== undefined ? 'page' : 'command'
        const ms = await elapsed(() =>
          through === 'page' && page ? askAsPage(session, page) : session.run(`/loop ${line}`),
        )
        timings.push({ verb, through, ms })
        await session.atRest()
      }
    }
  }
  return timings
}

async function askAsPage({ host, id }: WebSession, [method, request]: NonNullable<Verb['page']>): Promise<void> {
  const result = await host.call<{ kind?: string } | null>(`loop/${method}`, { agentId: id, request })
  if (result?.kind === 'error') throw new Error(`${JSON.stringify(request)} was refused: ${JSON.stringify(result)}`)
}

/** Each call has a turn to itself: a person's, or for `loop_next` the round that `loop_start` has just queued. */
async function timeTools({ model }: Contestant, session: WebSession): Promise<Timing[]> {
  await session.run('/loop stop')
  const timings: Timing[] = []
  const calls = range(2 * PASSES).flatMap(() => TOOL_CALLS)
  let calledAt: number | undefined
  model.reply = ({ at, input }) => {
    const call = calls[timings.length] as (typeof calls)[number]
    if (calledAt === undefined) {
      calledAt = performance.now()
      return { tools: [call] }
    }
    if (input.startsWith('Error')) throw new Error(`${call.name} was refused: ${input}`)
    timings.push({ verb: call.name, through: 'tool', ms: at - calledAt })
    calledAt = undefined
    return 'Done.'
  }
  for (const [index, { name }] of calls.entries()) {
    if (name === 'loop_next') continue
    await session.prompt(`Call ${name}.`)
    await eventually(() => timings.length > index + Number(name === 'loop_start'))
    await session.atRest()
  }
  return timings
}

/** A verb that sets the loop going runs one round, in which the model reports a blocker. So the loop is always paused. */
async function timeHeadless(ours: Contestant, session: WebSession, workspace: string): Promise<Timing[]> {
  const blocked = { tools: [{ name: 'loop_done', args: { outcome: 'blocked', summary: 'Waiting for a review.' } }] }
  ours.model.reply = ({ round, step }) =>
    round === undefined || step > 1 ? 'Over.' : step === 0 ? work(round, 0) : blocked
  const timings: Timing[] = []
  for (const { line, name: verb = line } of [...ON_THE_LONG_LOOP, ...ENDING_AND_STARTING]) {
    if (line === 'next' || line === 'pause') continue
    const ms = await elapsed(() => runHeadless(ours, workspace, `/loop ${line}`, '--session-id', session.id))
    timings.push({ verb, through: 'headless', ms })
  }
  return timings
}

async function runHeadless({ home, model }: Contestant, cwd: string, input: string, ...flags: string[]): Promise<void> {
  const { exitCode, all } = await dsh(['--profile', 'headless', ...flags], { home, cwd, input, env: model.env })
  if (exitCode === 1 || exitCode === undefined) throw new Error(`${input.slice(0, 40)} failed in headless:\n${all}`)
}

function medians(timings: Timing[], through: Interface): { verb: string; ms: number }[] {
  const byVerb = Map.groupBy(
    timings.filter((timing) => timing.through === through),
    ({ verb }) => verb,
  )
  return [...byVerb].map(([verb, group]) => ({ verb, ms: middle(group.map(({ ms }) => ms)) }))
}

function tabulate(timings: Timing[]): Record<string, object> {
  const table: Record<string, object> = {}
  for (const through of INTERFACES) {
    for (const { verb, ms } of medians(timings, through)) table[verb] = { ...table[verb], [through]: time(ms) }
  }
  return table
}

function summarise(what: string, timings: Timing[], through: Interface): Figure {
  const each = medians(timings, through)
  const slowest = greatest(each, ({ ms }) => ms)
  const typical = time(middle(each.map(({ ms }) => ms)))
  return { work: what, ours: `${typical}; the slowest, \`${slowest?.verb}\`, ${time(slowest?.ms ?? NaN)}` }
}
