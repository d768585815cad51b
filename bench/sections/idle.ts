// What the plugin costs while it has nothing to do.
import { setTimeout as sleep } from 'node:timers/promises'
import { range } from 'd3-array'
import type { Script } from '../../harness/web.ts'
import { type Contestant, enterAll, inTurn } from '../contestants.ts'
import { type Figure, time } from '../figure.ts'
import { prose, reply, SHORT_PROMPT } from '../inputs.ts'
import { scaled } from '../scale.ts'

const NAMES = ['ours', 'goal'] as const
const TURNS = 10
/** Long enough for the host's delayed writes, and for the garbage collection that follows work. */
const SETTLE_MS = scaled(25_000, 100)
/** A waiting loop looks at the clock once in this time. */
const WATCH_MS = scaled(30_000, 100)

export async function idle(): Promise<Figure[]> {
  await using field = await enterAll(NAMES)
  const { ours } = field
  let pushes = 0
  ours.onPush(({ key }) => void (key === 'loop' && pushes++))
  await ours.probe('timers')
  const rows = await inTurn(NAMES, 0, (name) => converse(field[name]))
  const unlooped = { pushes, timers: await ours.probe('timers'), rows: rows.ours - rows.goal }

  const waiting = await ours.session()
  await waiting.run(`/loop 1h ${SHORT_PROMPT}`)
  await waiting.until({ phase: 'waiting', completed: 1 })
  if (pushes === 0 || (await ours.probe('timers')) === 0) throw new Error("the probes missed a loop's pushes or timer")
  await sleep(SETTLE_MS)
  const before = await inTurn(NAMES, 0, (name) => field[name].probe('cpuMs'))
  await sleep(WATCH_MS)
  const cpuMs = await inTurn(NAMES, 0, async (name) => (await field[name].probe('cpuMs')) - before[name])
  return [
    {
      work: `A session of ${TURNS} turns with no loop`,
      ours: `${unlooped.pushes} pushes, ${unlooped.timers} timers, ${unlooped.rows} rows`,
      // The host pushes each projection's first view, even an empty one.
      target: { text: 'no row, and no push after the first', met: unlooped.pushes <= 1 && unlooped.rows === 0 },
    },
    {
      work: "The host's CPU time in 30 s with a loop waiting",
      ours: time(cpuMs.ours),
      others: `${time(cpuMs.goal)} without the plugin`,
    },
  ]
}

/** Returns how many rows a person's conversation leaves in the log. */
async function converse(contestant: Contestant): Promise<number> {
  const script: Script = ({ step }) =>
    step === 0 ? { tools: [{ name: 'read', args: { file_path: 'notes.md' } }] } : reply(step)
  const session = await contestant.session({ reply: script, files: { 'notes.md': prose(500, 0) } })
  for (const turn of range(TURNS)) {
    await session.prompt(prose(100, turn))
    await session.idle()
  }
  return (await session.rows()).length
}
