// Starting, pausing and stopping a loop beside people, other sessions and other plugins.
import PlanMode from '@deepseek-ai/dsh-plan-mode'
import { describe, expect, test } from 'bun:test'
import { createUserMessage } from '@deepseek-ai/dsh-llm'
import { defineTool } from '@deepseek-ai/dsh-tools'
import { eventually, gate, never, startRig, startSession } from '../../harness/rig/index.ts'

const MINUTE = 60_000

/** Holds the first request of `round` until `open`. */
function holding(round) {
  const { opened, open } = gate()
  let held = false
  const reply = (request) => {
    if (request.round !== round || held) return `Reply ${request.index}.`
    held = true
    return opened.then(() => 'Let go.')
  }
  return { reply, open }
}

/** Leaves round 1 in the inbox, behind a person's turn that runs until `open`. */
async function queuedBehindPerson(line = '/loop 2 go') {
  const { reply, open } = holding(undefined)
  const session = await startSession({ reply })
  const parked = createUserMessage({ content: [{ type: 'text', text: 'A question' }], source: { kind: 'user' } })
  session.agent.inbox.append('next-turn', parked)
  await session.run(line)
  expect(session.agent.inbox.nextTurn).toHaveLength(1)
  expect(session.view).toMatchObject({ phase: 'waiting', reason: 'busy' })
  const release = async () => {
    open()
    await eventually(() => session.rig.model.held.size === 0)
    await session.settle()
  }
  return Object.assign(session, { open, release })
}

const turnEnds = (session) => session.rows.filter(({ type }) => type === 'turn/end').map(({ data }) => data.reason.kind)

test('a counted loop runs each round once, and writes only its start and its end', async () => {
  await using session = await startSession()
  expect(await session.run('/loop 3 go')).toBe('Loop started: 3 rounds; for at most 7d.')
  expect(session.requests.map(({ news }) => news)).toEqual([1, 2, 3].map((round) => `go\n\n[loop round ${round}/3]`))
  expect(await session.status()).toMatchObject({
    phase: 'ended',
    reason: 'completed',
    completed: 3,
    rounds: 3,
    prompt: 'go',
    nextAt: null,
    tokens: { input: 300, output: 30, cacheRead: 0 },
  })
  expect(session.facts.map(({ type, by }) => `${by} ${type}`)).toEqual(['human started', 'driver ended'])
  expect(session.rig.warnings).toEqual([])
})

test("only round 1 carries a person's authority", async () => {
  await using session = await startSession()
  await session.run('/loop 2 go')
  const sources = session.messages.map(({ source }) => source)
  expect(sources).toEqual([{ kind: 'user' }, { kind: 'plugin:loop', form: 'notice', summary: 'Loop round 2/2' }])
})

test('a session with no loop gets no row, no view and no timer', async () => {
  await using session = await startSession()
  const pushed = []
  session.rig.ctx.sessionProjections.onChanged((_session, key, view) => key === 'loop' && pushed.push(view))
  await session.say('Hello')
  expect(await session.status()).toBeNull()
  expect(pushed).toEqual([null])
  expect(session.facts).toEqual([])
  expect(session.rig.clock.timers.size).toBe(0)
})

test('turns that finish in another session or a subagent prompt neither, and leave the count alone', async () => {
  const delegate = {
    tools: [{ name: 'subagent', args: { description: 'Help', prompt: 'Help out' } }],
  }
  await using rig = await startRig({ reply: ({ news }) => (news === 'Delegate' ? delegate : 'Done.') })
  const [looping, other] = [await rig.session(), await rig.session()]
  await looping.run('/loop 5m go')
  await other.say('Delegate')
  await eventually(() => other.requests.length === 3)
  const elsewhere = rig.model.requests.filter(({ session }) => session !== looping.id)
  expect(new Set(elsewhere.map(({ session }) => session)).size).toBe(2)
  expect(elsewhere.filter(({ text }) => text.includes('[loop round'))).toEqual([])
  expect(looping.view).toMatchObject({ phase: 'waiting', completed: 1 })
  expect(other.view).toBeNull()
})

describe('a second start', () => {
  test('is refused while a loop is live, with --replace as the way', async () => {
    await using session = await startSession({ reply: ({ index }) => (index === 0 ? never : 'Done.') })
    await session.run('/loop 3 first')
    expect(await session.refusal('/loop 2 second task')).toContain('Write one of these')
    expect(await session.refusal('/loop 2 other')).toContain('/loop --rounds 2 --replace -- other')
    expect(await session.run('/loop --rounds 2 --replace -- other')).toContain('replaces the earlier loop')
    expect(session.view).toMatchObject({ reason: 'completed', completed: 2, prompt: 'other' })
    expect(turnEnds(session)).toEqual(['aborted', 'completed', 'completed'])
  })

  test('replaces a paused loop, and says so', async () => {
    await using session = await startSession()
    await session.run('/loop 5m first')
    await session.run('/loop pause')
    expect(await session.refusal('/loop continue')).toContain('/loop resume')
    expect(await session.run('/loop 1 other')).toContain('replaces the earlier loop, which had finished 1/∞')
  })
})

describe.each([
  ['stop', { phase: 'ended', reason: 'stopped' }],
  ['pause', { phase: 'paused', reason: 'user', finishing: false }],
])('%s', (verb, state) => {
  test("withdraws a round that is queued behind a person's turn, and leaves that turn alone", async () => {
    await using session = await queuedBehindPerson()
    await session.run(`/loop ${verb}`)
    await session.release()
    expect(session.turns).toEqual([undefined])
    expect(turnEnds(session)).toEqual(['completed'])
    expect(session.view).toMatchObject({ ...state, completed: 0 })
  })

  test('clears the timer', async () => {
    await using session = await startSession()
    await session.run('/loop 5m go')
    await session.run(`/loop ${verb}`)
    expect(session.rig.clock.timers.size).toBe(0)
    await session.advance(60 * MINUTE)
    expect(session.turns).toEqual([1])
  })

  test('holds back a round that has been claimed and not yet logged', async () => {
    await using session = await startSession()
    const { opened, open } = gate()
    session.rig.ctx.on('agent/pre-step', (_step, next) => opened.then(next))
    await session.type('/loop 3 go')
    await session.type(`/loop ${verb}`)
    open()
    expect(await session.settle()).toMatchObject(state)
    expect(session.requests).toEqual([])
  })

  test('answers at once while the provider says 429 to everything', async () => {
    await using session = await startSession({ reply: () => ({ error: 'RATE_LIMIT' }) })
    await session.run('/loop 3 go')
    expect(await session.run('/loop status')).toContain('Scripted RATE_LIMIT')
    await session.run(`/loop ${verb}`)
    expect(session.view).toMatchObject(state)
    expect(session.requests).toHaveLength(1)
  })
})

test('pause lets the running round finish, and resume goes on with the next', async () => {
  const { reply, open } = holding(2)
  await using session = await startSession({ reply })
  await session.run('/loop 4 go')
  expect(await session.run('/loop pause')).toStartWith('Pausing once round 2/4 finishes.')
  open()
  await eventually(() => !session.view.finishing)
  expect(await session.settle()).toMatchObject({ phase: 'paused', reason: 'user', completed: 2 })
  expect(await session.run('/loop resume')).toBe('Loop resumed at round 3/4.')
  expect(session.turns).toEqual([1, 2, 3, 4])
})

test('a pause during the last round ends the loop as completed', async () => {
  const { reply, open } = holding(2)
  await using session = await startSession({ reply })
  await session.run('/loop 2 go')
  await session.run('/loop pause')
  open()
  expect(
    await eventually(
      () => session.view,
      ({ phase }) => phase === 'ended',
    ),
  ).toMatchObject({ reason: 'completed' })
})

test("stop cancels the running round, and a person's queued message is still answered", async () => {
  await using session = await startSession({ reply: ({ round }) => (round ? never : 'An answer.') })
  await session.run('/loop 3 go')
  await session.say('A question')
  await session.run('/loop stop')
  expect(session.turns).toEqual([1, undefined])
  expect(session.requests.at(-1).text).not.toContain('Ignore')
  expect(session.view).toMatchObject({ reason: 'stopped', completed: 0 })
})

describe("the composer's stop button pauses the loop, a message does not restart it, and resume runs that round", () => {
  test.each([
    ['before the first chunk', never],
    ['mid-stream', { text: 'Half', hold: never }],
    ['in a tool', { tools: [{ name: 'hang' }] }],
  ])('%s', async (_when, stuck) => {
    await using session = await startSession({ reply: ({ index }) => (index === 1 ? stuck : `Reply ${index}.`) })
    const hanging = gate()
    const execute = (_args, { signal }) =>
      new Promise((resolve) => (hanging.open(), signal.addEventListener('abort', () => resolve('Aborted'))))
    const output = { schema: { type: 'string' }, render: () => [] }
    session.rig.ctx.tools.register(defineTool({ name: 'hang', description: 'Hangs.', parameters: {}, output, execute }))
    await session.type('/loop 3 go')
    await ('tools' in stuck ? hanging.opened : session.settle())
    await session.stopButton()
    await session.say('A question')
    expect(session.view).toMatchObject({ phase: 'paused', reason: 'interrupted', completed: 1 })
    await session.run('/loop resume')
    expect(session.turns).toEqual([1, 2, undefined, 2, 3])
    expect(session.view).toMatchObject({ reason: 'completed', completed: 3 })
  })
})

test('a person who types during round 2 is answered first and not counted', async () => {
  const { reply, open } = holding(2)
  await using session = await startSession({ reply })
  await session.run('/loop 3 go')
  await session.say('A question')
  open()
  await eventually(() => session.view.phase === 'ended')
  expect(session.turns).toEqual([1, 2, undefined, 3])
  expect(session.view).toMatchObject({ completed: 3, tokens: { input: 300 } })
})

describe('a queued round', () => {
  test("gives way to a person's later message", async () => {
    await using session = await queuedBehindPerson()
    await session.say('Another question')
    await session.release()
    expect(session.turns).toEqual([undefined, undefined, 1, 2])
  })

  test('that a person removes pauses the loop, which can be resumed', async () => {
    await using session = await queuedBehindPerson()
    session.agent.inbox.remove(session.agent.inbox.nextTurn[0].id)
    expect(await session.settle()).toMatchObject({ phase: 'paused', why: { key: 'why.removed' } })
    await session.release()
    await session.run('/loop resume')
    expect(session.turns).toEqual([undefined, 1, 2])
  })

  test('that a person edits runs as edited, and counts', async () => {
    await using session = await queuedBehindPerson()
    const [round] = session.agent.inbox.nextTurn
    session.agent.inbox.replace(round.id, { ...round, content: [{ type: 'text', text: 'Something else' }] })
    await session.release()
    expect(session.requests[1].news).toBe('Something else')
    expect(session.view).toMatchObject({ reason: 'completed', completed: 2 })
  })

  test('that a person steers into their own turn counts there, once', async () => {
    await using session = await queuedBehindPerson()
    const [round] = session.agent.inbox.nextTurn
    session.agent.inbox.remove(round.id)
    session.agent.steer(round)
    await session.release()
    expect(turnEnds(session)).toHaveLength(2)
    expect(session.view).toMatchObject({ reason: 'completed', completed: 2 })
  })

  test("still runs when the person's turn ahead of it is cancelled", async () => {
    await using session = await queuedBehindPerson()
    await session.stopButton()
    expect(session.turns).toEqual([undefined, 1, 2])
  })

  test('is timed from when it starts', async () => {
    await using session = await queuedBehindPerson('/loop --timeout 10m 2 go')
    await session.advance(30 * MINUTE)
    session.rig.model.reply = () => never
    session.open()
    await eventually(() => session.turns.includes(1))
    await session.settle()
    await session.advance(10 * MINUTE - 1)
    expect(session.view.phase).toBe('running')
    await session.advance(1)
    expect(session.view.reason).toBe('timeout')
  })

  test('is withdrawn when the plugin unloads, and sent again on resume', async () => {
    await using session = await queuedBehindPerson()
    await session.rig.unload()
    await session.release()
    expect(session.turns).toEqual([undefined])
    await session.rig.load()
    expect(await session.settle()).toMatchObject({ phase: 'paused', reason: 'restart' })
    await session.run('/loop resume')
    expect(session.view).toMatchObject({ reason: 'completed', completed: 2 })
  })

  test('that was stopped does not run after a kill and a message', async () => {
    await using session = await queuedBehindPerson()
    await session.run('/loop stop')
    await session.rig.restart('kill')
    await session.say('Hello again')
    expect(session.turns).toEqual([undefined, undefined])
  })

  test('that a kill left in the inbox does not run with the next message', async () => {
    await using session = await queuedBehindPerson()
    await session.rig.restart('kill')
    await session.say('Hello again')
    expect(session.turns).toEqual([undefined, undefined])
    expect(session.view).toMatchObject({ phase: 'paused', reason: 'restart' })
  })
})

test.each([
  ['rejects', { kind: 'reject' }],
  ['filters out', { kind: 'enter', messages: [] }],
])('when another plugin %s the round, the loop pauses and does not count it', async (_how, decision) => {
  await using session = await startSession()
  const remove = session.rig.ctx.on('agent/pre-step', async ({ turn }, next) => (turn === 2 ? decision : next()))
  await session.run('/loop 3 go')
  expect(session.view).toMatchObject({ phase: 'paused', reason: 'rejected', completed: 1 })
  remove()
  await session.run('/loop resume')
  expect(session.turns).toEqual([1, 2, 3])
})

test('verbs sent at once take effect in the order sent', async () => {
  await using session = await startSession({ reply: () => never })
  const [, , status] = await Promise.all(
    ['/loop 3 go', '/loop stop', '/loop status --json'].map((line) => session.type(line)),
  )
  expect(JSON.parse(status.text)).toMatchObject({ phase: 'ended', reason: 'stopped' })
})

test('a fork is paused even with --on-restart continue, the parent goes on, and resume adopts the loop', async () => {
  await using parent = await startSession()
  await parent.run('/loop --on-restart continue --rounds 3 5m go')
  const fork = await parent.fork()
  await parent.advance(5 * MINUTE)
  expect(fork.view).toMatchObject({ phase: 'paused', reason: 'forked', completed: 1 })
  expect([parent.turns, fork.turns]).toEqual([[1, 2], []])
  await fork.run('/loop resume')
  expect(fork.turns).toEqual([2])
})

describe('a start is refused', () => {
  test('in plan mode, and a live loop waits for it to end', async () => {
    await using session = await startSession()
    await session.run('/loop 5m go')
    await session.run('/plan')
    expect(await session.refusal('/loop --replace 2 go')).toContain('/plan off')
    await session.advance(5 * MINUTE)
    expect(session.view).toMatchObject({ phase: 'waiting', reason: 'busy', completed: 1 })
    await session.run('/plan off')
    expect(session.view).toMatchObject({ reason: 'interval', completed: 2 })
  })

  test('in the plan mode of a service that has been loaded again', async () => {
    await using session = await startSession({ reply: ({ round }) => (round === 2 ? never : 'Did it') })
    await session.run('/loop 2 go')
    const { ctx } = session.rig
    await Promise.all(Array.from(ctx.registry.get(PlanMode).fibers, (fiber) => fiber.restart()))
    // In an open turn only the live service knows of this.
    ctx.planMode.set(session.agent, true)
    expect(await session.refusal('/loop --replace 2 go')).toContain('/plan off')
  })

  test('while /goal is driving', async () => {
    await using session = await startSession({ reply: () => never })
    await session.run('/goal ship it')
    expect(await session.refusal('/loop 2 go')).toContain('/goal pause')
  })

  test('in a subagent', async () => {
    await using rig = await startRig()
    const child = await rig.session({ meta: { origin: 'subagent' } })
    expect(await child.refusal('/loop 2 go')).toContain('main session')
  })

  test('with DSH_DISABLE_LOOP set', async () => {
    await using session = await startSession()
    process.env.DSH_DISABLE_LOOP = '1'
    const refusal = await session.refusal('/loop 2 go').finally(() => delete process.env.DSH_DISABLE_LOOP)
    expect(refusal).toContain('DSH_DISABLE_LOOP')
  })
})

test('a dry run lists every blocker, and records and sends nothing', async () => {
  await using session = await startSession({ settings: { enabled: false } })
  await session.run('/plan')
  const text = await session.run('/loop --dry-run --max-cost 5 --for 1d 2d /nope')
  for (const blocker of ['switched off', 'plan mode', '/nope is neither', 'before round 2', 'needs a price']) {
    expect(text).toContain(blocker)
  }
  expect([session.facts, session.requests]).toEqual([[], []])
})

test('done ends the loop as finished, and verbs then say that there is no loop', async () => {
  await using session = await startSession()
  await session.run('/loop 5m go')
  await session.run('/loop DONE')
  expect(session.view).toMatchObject({ phase: 'ended', reason: 'done' })
  for (const verb of ['pause', 'resume', 'stop', 'next', 'done', 'edit --rounds 3']) {
    expect(await session.refusal(`/loop ${verb}`)).toContain('no live loop')
  }
})

test('edit changes the prompt and the cap, keeps the counters, and does not make the loop counted', async () => {
  await using session = await startSession()
  await session.run('/loop 5m first')
  await session.advance(5 * MINUTE)
  expect(await session.refusal('/loop edit --rounds 1')).toContain('has reached round 2')
  await session.run('/loop edit --rounds 4 --every none the second')
  expect(session.requests.at(-1).news).toStartWith('the second\n\n[loop round 4/4] Call loop_done')
  expect(session.view).toMatchObject({ mode: 'open', reason: 'exhausted', completed: 4, tokens: { input: 400 } })
})

test('edit cannot set a count that the running round has passed', async () => {
  await using session = await startSession({ reply: holding(3).reply })
  await session.run('/loop 5 go')
  expect(await session.refusal('/loop edit --rounds 2')).toContain('has reached round 3')
})

test('--max-rounds caps a loop that the model can still end, and an edit moves the cap', async () => {
  const finish = { tools: [{ name: 'loop_done', args: { outcome: 'done' } }] }
  await using session = await startSession({
    reply: ({ round, step }) => (round === 3 && step === 0 ? finish : `${round}`),
  })
  await session.run('/loop --max-rounds 2 go')
  expect(await session.status()).toMatchObject({
    reason: 'exhausted',
    completed: 2,
    line: '/loop --max-rounds 2 -- go',
  })
  await session.run('/loop 5m --max-rounds 2 go')
  await session.run('/loop edit --max-rounds 9 --every none')
  expect(session.view).toMatchObject({ reason: 'done', completed: 3, rounds: 9 })
})

test('a count cannot be lowered past a round that began and failed, which would pass for completed', async () => {
  await using session = await startSession({ reply: ({ round }) => (round === 2 ? { error: 'AUTH' } : 'Done.') })
  await session.run('/loop 3 go')
  expect((await session.type('/loop edit --rounds 1')).text).toContain('has reached round 2')
  expect(session.view).toMatchObject({ phase: 'paused', rounds: 3 })
})
