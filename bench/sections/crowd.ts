// Fifty sessions looping at once on one host.
import { setTimeout as sleep } from 'node:timers/promises'
import { range } from 'd3-array'
import { eventually, never, type WebSession } from '../../tests/support/web.ts'
import { type Contestant, elapsed, enter, inTurn, sample, startLine } from '../contestants.ts'
import { atMost, count, type Figure, middle, time } from '../figure.ts'
import { reply, SHORT_PROMPT } from '../inputs.ts'

const SESSIONS = 50
const COUNTED_ROUNDS = 10
const RUNS = 2
const SAMPLES = 10
const PAUSE_MS = 100
const PATIENCE_MS = 180_000
/** The model stops answering a session after this many requests, whatever becomes of the run. */
const MOST_REQUESTS = 500

const VERBS = {
  ours: { status: '/loop status', stop: '/loop stop' },
  goal: { status: '/goal', stop: '/goal clear' },
}

/** The first keeps the host's one thread busy all the time. The second is nearer to a real model. */
const LOADS = ['flat-out', 'easy'] as const
const LONGEST_ANSWER_MS = { 'flat-out': 100, easy: 4000 }

type Verb = keyof typeof VERBS.ours
type Load = (typeof LOADS)[number]
type Timings = Record<Load, Record<Verb, number[]>>

interface Looper {
  session: WebSession
  /** The round that each of its requests was for. */
  asked: (number | undefined)[]
}

export async function crowd(): Promise<Figure[]> {
  const runs = await sample(['ours', 'goal'], RUNS, timeVerbs)
  const verb = (load: Load, name: Verb): Figure => {
    const typical = (of: Timings[]): number => middle(of.flatMap((run) => run[load][name]))
    const [ours, goal] = [typical(runs.ours), typical(runs.goal)]
    return {
      work: `\`${VERBS.ours[name]}\` with 50 sessions looping, answers within ${time(LONGEST_ANSWER_MS[load])}`,
      ours: time(ours),
      others: `\`${VERBS.goal[name]}\` ${time(goal)}`,
      target: atMost(1, '/goal', ours, goal),
    }
  }
  return [await countRounds(), ...LOADS.flatMap((load) => [verb(load, 'status'), verb(load, 'stop')])]
}

async function gather(contestant: Contestant, line: string, load: () => Load): Promise<Looper[]> {
  const loopers: Looper[] = []
  for (const seat of range(SESSIONS)) {
    const asked: Looper['asked'] = []
    const session = await contestant.session({
      async reply({ round }) {
        contestant.model.requests.length = 0
        if (asked.push(round) > MOST_REQUESTS) return never
        // Spread out, so that the sessions do not move in step.
        await sleep((((seat * 37 + asked.length * 53) % 100) / 100) * LONGEST_ANSWER_MS[load()])
        return reply(asked.length)
      },
    })
    loopers.push({ session, asked })
  }
  await Promise.all(loopers.map(({ session }) => session.run(line)))
  return loopers
}

function reach(loopers: Looper[], requests: number): Promise<boolean> {
  return eventually(() => loopers.every(({ asked }) => asked.length >= requests), Boolean, PATIENCE_MS)
}

async function countRounds(): Promise<Figure> {
  await using ours = await enter('ours')
  const loopers = await gather(ours, `/loop ${COUNTED_ROUNDS} ${SHORT_PROMPT}`, () => 'flat-out')
  await reach(loopers, COUNTED_ROUNDS)
  const ends = await Promise.all(loopers.map(({ session }) => session.settled(PATIENCE_MS)))
  const exact = loopers.filter(
    ({ asked }, seat) =>
      ends[seat]?.completed === COUNTED_ROUNDS && Bun.deepEquals(asked, range(1, COUNTED_ROUNDS + 1)),
  )
  return {
    work: `50 sessions of ${COUNTED_ROUNDS} rounds at once`,
    ours: `${count(exact.length)} ran each round once, in order`,
    target: { text: 'none lost or doubled', met: exact.length === SESSIONS },
  }
}

async function timeVerbs(name: keyof typeof VERBS): Promise<Timings> {
  await using contestant = await enter(name)
  const line = startLine(name, SHORT_PROMPT)
  let load: Load = 'flat-out'
  const loopers = await gather(contestant, line, () => load)
  await reach(loopers, 3)
  return await inTurn(LOADS, 0, async (next) => {
    load = next
    await sleep(LONGEST_ANSWER_MS[load])
    const times: Timings[Load] = { status: [], stop: [] }
    for (const { session } of loopers.slice(0, SAMPLES)) {
      times.status.push(await elapsed(() => session.run(VERBS[name].status)))
      times.stop.push(await elapsed(() => session.run(VERBS[name].stop)))
      // The crowd stays at its full size.
      await session.run(line)
      await sleep(PAUSE_MS)
    }
    return times
  })
}
