// The time from the model's answer to its next request: between rounds, and across a tool call.
import { enterAll, inTurn, type Name, NAMES, rivals, sample, startLine } from '../contestants.ts'
import { atMost, type Figure, middle, time } from '../figure.ts'
import { LONG_PROMPT, reply, SHORT_PROMPT } from '../inputs.ts'
import { openLane } from '../lane.ts'

const ROUNDS = 200
/** Each on new processes, since one process can be luckier than another all its life. */
const RUNS = 5
const TOOL_ROUNDS = 60

export async function pace(): Promise<Figure[]> {
  return [...(await paceOf(LONG_PROMPT, '2 KB')), ...(await paceOf(SHORT_PROMPT, '120-byte'))]
}

async function paceOf(prompt: string, size: string): Promise<Figure[]> {
  const runs: Awaited<ReturnType<typeof race>>[] = []
  while (runs.length < RUNS) runs.push(await race(prompt))
  const gap = (name: Name): number => middle(runs.flatMap(({ gaps }) => gaps[name]))
  const cpu = (name: Name): number => middle(runs.map(({ cpuMs }) => cpuMs[name])) / ROUNDS
  const gaps = { work: `Answer to next request, 200 rounds of a ${size} prompt`, ours: time(gap('ours')) }
  return [
    { ...gaps, others: `/goal ${time(gap('goal'))}`, target: atMost(1, '/goal', gap('ours'), gap('goal')) },
    { ...gaps, others: `plain loop ${time(gap('plain'))}`, target: atMost(1.1, 'plain', gap('ours'), gap('plain')) },
    {
      work: "The host's CPU time for each of those rounds",
      ours: time(cpu('ours')),
      others: rivals((name) => time(cpu(name))),
    },
  ]
}

async function race(prompt: string): Promise<{ gaps: Record<Name, number[]>; cpuMs: Record<Name, number> }> {
  await using field = await enterAll(NAMES)
  const lanes = await inTurn(NAMES, 0, (name) => openLane(field[name], startLine(name, prompt)))
  const before = await inTurn(NAMES, 0, (name) => field[name].probe('cpuMs'))
  const gaps = await sample(NAMES, ROUNDS, (name, turn) => lanes[name].answer(reply(turn + 1)))
  const cpuMs = await inTurn(NAMES, 0, async (name) => (await field[name].probe('cpuMs')) - before[name])
  return { gaps, cpuMs }
}

export async function tool(): Promise<Figure[]> {
  const names = ['ours', 'goal'] as const
  const tools = { ours: 'loop_status', goal: 'get_goal' }
  await using field = await enterAll(names)
  // Our tools show no progress in the work, but the replies do.
  const lanes = await inTurn(names, 0, (name) => openLane(field[name], startLine(name, SHORT_PROMPT)))
  const gaps = await sample(names, TOOL_ROUNDS, async (name, turn) => {
    const ms = await lanes[name].answer({ tools: [{ name: tools[name], args: {} }] })
    const [result = 'Error: no result'] = lanes[name].request.results
    if (result.startsWith('Error')) throw new Error(`${tools[name]}: ${result}`)
    await lanes[name].answer(reply(turn + 1))
    return ms
  })
  return [
    {
      work: "A model's `loop_status` call to the next request",
      ours: time(middle(gaps.ours)),
      others: `\`get_goal\` ${time(middle(gaps.goal))}`,
    },
  ]
}
