// What a person waits for while a loop's first snapshot is taken, on the real host.
import { setTimeout as sleep } from 'node:timers/promises'
import { elapsed, enter, sample } from '../contestants.ts'
import { count, type Figure, middle, time } from '../figure.ts'
import { SHORT_PROMPT } from '../inputs.ts'
import { scaled } from '../scale.ts'
import { treeOf } from './snapshots.ts'

const FILES = scaled(10_000, 200)
/** Each on a new home, which has no snapshots. */
const RUNS = scaled(3, 1)
const STATUS_EVERY_MS = 100

const STARTS = {
  off: { options: '', snapshots: false },
  plain: { options: '', snapshots: true },
  until: { options: '--until false', snapshots: true },
  judged: { options: '--check true', snapshots: true },
}
type Start = keyof typeof STARTS

export async function start(): Promise<Figure[]> {
  const workspace = treeOf(FILES)
  const runs = await sample(Object.keys(STARTS) as Start[], RUNS, (name) => timeStart(workspace, name))
  const request = (name: Start): string => time(middle(runs[name].map(({ requestMs }) => requestMs)))
  const statuses = runs.plain.flatMap(({ statusMs }) => statusMs)
  return [
    {
      work: `From the line to round 1's request, in ${count(FILES)} files that have no snapshot`,
      ours: `${request('plain')}; ${request('until')} with \`--until\`; ${request('judged')} with \`--check\``,
      others: `${request('off')} with snapshots off`,
    },
    {
      work: '`status` during that first snapshot',
      ours: `${time(middle(statuses))}; the slowest, ${time(Math.max(...statuses))}`,
    },
  ]
}

async function timeStart(workspace: string, name: Start): Promise<{ requestMs: number; statusMs: number[] }> {
  const { options, snapshots } = STARTS[name]
  await using ours = await enter('ours', { snapshots })
  // A process's first loop also pays for loading and compiling, with snapshots or without.
  const warmUp = await ours.session()
  await warmUp.run(`/loop 1 ${options} ${SHORT_PROMPT}`)
  await warmUp.settled()

  const session = await ours.session({ workspace })
  const typedAt = performance.now()
  await session.run(`/loop 1 ${options} ${SHORT_PROMPT}`)
  const request = await ours.model.request(({ sessionId }) => sessionId === session.id)

  // The page's call for the changes is answered once the snapshot is stored.
  let stored = false
  const storing = ours.host.call('loop/changes', { agentId: session.id, request: {} }).finally(() => (stored = true))
  const statusMs: number[] = []
  do {
    statusMs.push(await elapsed(() => session.run('/loop status')))
    await sleep(STATUS_EVERY_MS)
  } while (!stored)
  await storing
  return { requestMs: request.at - typedAt, statusMs }
}
