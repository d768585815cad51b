// Fifty sessions looping at once on one host.
import { setTimeout as sleep } from 'node:timers/promises'
import { range } from 'd3-array'
import { eventually, never, type WebSession } from '../../tests/support/web.ts'
import { type Contestant, elapsed, enter, sample, startLine } from '../contestants.ts'
import { atMost, count, type Figure, middle, time } from '../figure.ts'
import { reply, SHORT_PROMPT } from '../inputs.ts'

const SESSIONS = 50
const COUNTED_ROUNDS = 10
const RUNS = 2
const SAMPLES = 12
const PATIENCE_MS = 180_000
/** The model stops answering a session after this many requests, whatever becomes of the run. */
const MOST_REQUESTS = 500

const VERBS = {
  ours: { status: '/loop status', stop: '/loop stop' },
  goal: { status: '/goal', stop: '/goal clear' },
}

type Verb = keyof typeof VERBS.ours

interface Looper {
  session: WebSession
  /** The round that each of its requests was for. */
  asked: (number | undefined)[]
}

export async function crowd(): Promise<Figure[]> {
  const runs = await sample(['ours', 'goal'], RUNS, timeVerbs)
  const verb = (name: Verb): Figure => {
    const [ours, goal] = [middle(runs.ours.flatMap((run) => run[name])), middle(runs.goal.flatMap((run) => run[name]))]
    return {
      work: `\`${VERBS.ours[name]}\` with 50 sessions looping`,
      ours: time(ours),
      others: `\`${VERBS.goal[name]}\` ${time(goal)}`,
      target: atMost(1, '/goal', ours, goal),
    }
  }
  return [await countRounds(), verb('status'), verb('stop')]
}

async function gather(contestant: Contestant, line: string): Promise<Looper[]> {
  const loopers: Looper[] = []
  for (const seat of range(SESSIONS)) {
    const asked: Looper['asked'] = []
    const session = await contestant.session({
      async reply({ round }) {
        contestant.model.requests.length = 0
        if (asked.push(round) > MOST_REQUESTS) return never
        // Up to 100 ms, so that the sessions do not move in step.
        await sleep((seat * 37 + asked.length * 53) % 100)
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
  const loopers = await gather(ours, `/loop ${COUNTED_ROUNDS} ${SHORT_PROMPT}`)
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

async function timeVerbs(name: keyof typeof VERBS): Promise<Record<Verb, number[]>> {
  await using contestant = await enter(name)
  const line = startLine(name, SHORT_PROMPT)
  const loopers = await gather(contestant, line)
  await reach(loopers, 3)
  const times: Record<Verb, number[]> = { status: [], stop: [] }
  const restarts: Promise<unknown>[] = []
  for (const { session } of loopers.slice(0, SAMPLES)) {
    times.status.push(await elapsed(() => session.run(VERBS[name].status)))
    times.stop.push(await elapsed(() => session.run(VERBS[name].stop)))
    // The crowd stays at its full size.
    restarts.push(session.run(line))
  }
  await Promise.all(restarts)
  return times
}
