// Races that the random sequences or the soak once lost, each in its plainest form.
import { describe, expect, test } from 'bun:test'
import { setImmediate } from 'node:timers/promises'
import AgentLoop from '@deepseek-ai/dsh-agent-loop'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { eventually, gate, never, startRig, startSession } from '../../harness/rig/index.ts'

const LONG_REPLY = 'Long enough to be worth a summary. '.repeat(50)

/** Holds every compaction until it is aborted or `open` is called. */
function holdCompactions({ rig: { model } }) {
  const { opened, open } = gate()
  const held = { count: 0, open }
  const stream = model.stream.bind(model)
  model.stream = async function* (options) {
    if (options.purpose === 'compaction') {
      held.count++
      await Promise.race([opened, new Promise((resolve) => options.signal.addEventListener('abort', resolve))])
      options.signal.throwIfAborted()
    }
    yield* stream(options)
  }
  return held
}

function parkMessage({ agent }) {
  const content = [{ type: 'text', text: 'A question' }]
  agent.inbox.append('next-turn', createUserMessage({ content, source: { kind: 'user' } }))
}

/** Shuts down with the plugin outliving the agents, and opens the session again. */
async function shutDownAgentsFirst(session, meanwhile = () => {}) {
  const { rig, id } = session
  const agentOptions = session.agent.options
  for (const fiber of rig.ctx.registry.get(AgentLoop).fibers) await fiber.dispose()
  await setImmediate()
  await rig.ctx.fiber.dispose()
  meanwhile()
  await rig.boot()
  await rig.ctx.agents.resume({ resumeSessionId: id, agentOptions })
  return session.settle()
}

describe('a shutdown does not stop a loop from continuing', () => {
  test.each([
    ['a compaction between rounds', '--context compact go'],
    ['a chained command', `${LONG_REPLY} && /compact`],
  ])('when it aborts %s', async (_name, line) => {
    await using session = await startSession({ reply: () => LONG_REPLY })
    const compactions = holdCompactions(session)
    await session.type(`/loop 2 --on-restart continue ${line}`)
    await eventually(() => compactions.count)
    expect(await shutDownAgentsFirst(session, compactions.open)).toMatchObject({ reason: 'completed', completed: 2 })
  })

  test('when it overtakes a start, however far that has got', async () => {
    await using rig = await startRig()
    const sessions = []
    while (sessions.length < 30) sessions.push(await rig.session())
    const answers = []
    for (const session of sessions) {
      answers.push(session.type('/loop 1 --on-restart continue go').catch(() => ({ kind: 'error' })))
      await setImmediate()
    }
    await rig.restart('term')
    const outcomes = await Promise.all(answers)
    const started = sessions.filter(({ view }, index) => view !== null || outcomes[index].kind === 'success')
    expect(new Set(started.map(({ view }) => view?.reason))).toEqual(new Set(['completed']))
  })

  test('when it empties the inbox', async () => {
    await using session = await startSession()
    let asking = false
    // Keeps the person's turn from closing at once, as a slow tool or a flush does.
    session.rig.ctx.on('agent/request', async ({ signal }, next) => {
      asking = true
      await new Promise((resolve) => signal.addEventListener('abort', resolve))
      await Bun.sleep(20)
      return next()
    })
    parkMessage(session)
    await session.type('/loop 2 --on-restart continue go')
    await eventually(() => asking)
    expect(await shutDownAgentsFirst(session)).toMatchObject({ reason: 'completed', completed: 2 })
  })
})

test("a loop says that it waits while a person's /compact holds the session", async () => {
  await using session = await startSession({ reply: () => LONG_REPLY })
  await session.say('Hello')
  const compactions = holdCompactions(session)
  const compacted = session.type('/compact')
  await eventually(() => compactions.count)
  await session.type('/loop 2 go')
  await eventually(() => session.view.phase === 'waiting', Boolean, 3000)
  expect(session.view.reason).toBe('busy')
  compactions.open()
  await compacted
  expect(
    await eventually(
      () => session.view,
      ({ phase }) => phase === 'ended',
    ),
  ).toMatchObject({ completed: 2 })
})

test.each(['--until false go', '-- go'])(
  '/loop 2 %s waits for maintenance that begins just as it would go on',
  async (line) => {
    await using session = await startSession()
    const { agent } = session
    const { opened, open } = gate()
    const whenIdle = agent.whenIdle.bind(agent)
    // Between the agent falling idle after round 1 and the driver hearing of it.
    agent.whenIdle = async () => {
      await whenIdle()
      if (session.turns.length !== 1 || agent.whenIdle === whenIdle) return
      agent.whenIdle = whenIdle
      void agent.runMaintenance(() => opened)
    }
    await session.type(`/loop 2 ${line}`)
    expect(await eventually(() => session.view.reason)).toBe('busy')
    open()
    await eventually(() => session.view.phase === 'ended')
    expect(session.turns).toEqual([1, 2])
  },
)

test('a chained /compact with nothing to gain, as after a crash that followed it, does not hold the loop up', async () => {
  await using session = await startSession()
  session.rig.model.compaction = () => 'A summary that is no shorter. '.repeat(200)
  await session.run('/loop 2 go && /compact')
  expect(session.rows.find(({ type }) => type === 'compaction/end').data.error).toContain('not smaller')
  expect(session.view).toMatchObject({ reason: 'completed', completed: 2 })
})

test('a chained /compact whose request fails pauses the loop', async () => {
  await using session = await startSession()
  session.rig.model.compaction = () => ({ error: 'AUTH' })
  await session.run('/loop 2 go && /compact')
  expect(session.view).toMatchObject({ phase: 'paused', reason: 'error', completed: 0 })
  expect(session.view.detail).toStartWith('/compact: ')
})

describe('a new prompt loses no round', () => {
  test('when it is given during a chained command', async () => {
    await using session = await startSession()
    const { opened, open } = gate()
    let began = false
    const handler = () => ((began = true), opened.then(() => ({ kind: 'success' })))
    session.rig.ctx.commands.register({ name: 'work', description: 'Takes a while', handler })
    await session.type('/loop 1 /work && go')
    await eventually(() => began)
    await session.type('/loop edit just go')
    open()
    expect(await session.settle()).toMatchObject({ reason: 'completed', completed: 1 })
    expect(session.requests.map(({ news }) => news)).toEqual(['just go\n\n[loop round 1/1]'])
  })

  test('when it puts a command in the place of a part that then fails', async () => {
    await using session = await startSession({ reply: ({ index }) => (index === 0 ? never : 'Done.') })
    session.rig.ctx.commands.register({ name: 'work', description: 'Works', handler: () => ({ kind: 'success' }) })
    await session.run('/loop 1 /work && go')
    await session.run('/loop edit go first && /work')
    await session.stopButton()
    await session.run('/loop resume')
    expect(session.view).toMatchObject({ reason: 'completed', completed: 1 })
    expect(session.turns).toEqual([1, 1])
  })
})

test.each(['stop', 'pause', '1 --replace other'])(
  "a round steered into a person's turn, and not yet logged, does not run after /loop %s",
  async (line) => {
    const [answer, step] = [gate(), gate()]
    await using session = await startSession({
      reply: ({ index }) => (index === 0 ? answer.opened.then(() => 'An answer.') : 'Done.'),
    })
    const { agent, rig } = session
    parkMessage(session)
    await session.run('/loop 2 the steered task')
    const [round] = agent.inbox.nextTurn
    let claimed = false
    rig.ctx.on('agent/pre-step', (_step, next) => ((claimed = true), step.opened.then(next)))
    agent.inbox.remove(round.id)
    agent.steer(round)
    answer.open()
    await eventually(() => claimed)
    await session.type(`/loop ${line}`)
    step.open()
    await session.settle()
    expect(session.requests.filter(({ text }) => text.includes('the steered task'))).toEqual([])
  },
)

test("a round steered into a person's turn counts once, even if it repeats a call on the way", async () => {
  const { opened, open } = gate()
  const again = { tools: [{ name: 'echo' }] }
  const replies = [opened.then(() => 'An answer.'), again, again, 'Done.']
  await using session = await startSession({ settings: { repeatLimit: 2 }, reply: () => replies.shift() ?? 'Again.' })
  parkMessage(session)
  await session.run('/loop 1 go')
  const [round] = session.agent.inbox.nextTurn
  session.agent.inbox.remove(round.id)
  session.agent.steer(round)
  open()
  await eventually(() => session.view.phase === 'ended')
  expect(session.turns).toEqual([undefined, 1])
})
