// Typed lines whose right result shows only on the host: what runs, what is left alone, and what an offer does.
import { expect, test } from 'bun:test'
import { editArguments } from '../../core/command/requests.ts'
import { never, skillFile, startSession } from '../../harness/rig/index.ts'

const [MINUTE, DAY] = [60_000, 86_400_000]

test('an interval and a time limit said in words pace the loop, and stay out of the prompt', async () => {
  await using session = await startSession()
  await session.run('/loop look at the queue every 5 minutes for 12 minutes')
  for (let tick = 0; tick < 4; tick++) await session.advance(5 * MINUTE)
  expect(session.turns).toEqual([1, 2, 3])
  expect(session.view).toMatchObject({ phase: 'paused', reason: 'budget', prompt: 'look at the queue' })
})

test('a weekly loop reaches its second round with no budget given', async () => {
  await using session = await startSession()
  await session.run('/loop 1w look at the queue')
  expect(session.view.forMs).toBe(31 * DAY)
  session.rig.clock.suspend(7 * DAY)
  await session.advance(MINUTE)
  expect(session.turns).toEqual([1, 2])
})

test('a near miss of a verb leaves a paused loop as it was', async () => {
  await using session = await startSession()
  await session.run('/loop 5m look at the queue')
  await session.run('/loop pause')
  const { facts } = session
  for (const line of ['retry', 'continue', '继续', 'edti be brief', 'xyzzy', '--max-tokens 4m resume']) {
    await session.refusal(`/loop ${line}`)
  }
  expect(session.facts).toEqual(facts)
  expect(session.view).toMatchObject({ phase: 'paused', prompt: 'look at the queue' })
})

test('a skill in quotes runs, and so does the line offered for skills that would not', async () => {
  await using session = await startSession({ files: { ...skillFile('a', 'A-BODY'), ...skillFile('b', 'B-BODY') } })
  await session.run('/loop 1 "/a src"')
  expect(session.requests[0].news).toContain('A-BODY')
  const offered = (await session.refusal('/loop 1 /a; /b')).match(/^ {2}(\/loop .*)$/m)[1]
  await session.run(offered)
  expect(session.requests[1].text).toContain('B-BODY')
})

test('the model can still end an open loop whose rounds were edited', async () => {
  const replies = [
    { tools: [{ name: 'loop_next', args: { seconds: 60 } }] },
    'Waiting.',
    { tools: [{ name: 'loop_done', args: { outcome: 'done' } }] },
  ]
  await using session = await startSession({ reply: ({ index }) => replies[index] ?? 'Done.' })
  await session.run('/loop make it work')
  await session.run('/loop edit --rounds 5')
  await session.advance(MINUTE)
  expect(session.view).toMatchObject({ phase: 'ended', reason: 'done' })
})

test('a task file with options in its front matter is refused by name, and pauses a loop that it gains them in', async () => {
  const withOptions = { '.dsh/loop.md': '\uFEFF---\r\nevery: 1h\r\nmax_iterations: 2\r\n---\r\nTidy up.' }
  await using session = await startSession({ files: withOptions })
  expect(await session.refusal('/loop 5m')).toContain('sets every, max_iterations')
  await session.rig.write({ '.dsh/loop.md': 'Tidy up.' })
  await session.run('/loop 5m')
  await session.rig.write(withOptions)
  await session.advance(5 * MINUTE)
  expect(session.turns).toEqual([1])
  expect(session.view).toMatchObject({ phase: 'paused', detail: expect.stringContaining('every, max_iterations') })
})

test('none takes away every protected pattern, as an emptied field of the editor does', async () => {
  await using session = await startSession({ settings: { snapshots: true } })
  await session.run('/loop 1h --protect "tests/**" --protect "none" go')
  expect(session.view.protect).toEqual(['tests/**', 'none'])
  await session.run(`/loop ${editArguments({ protect: '' })}`)
  expect(session.view.protect).toEqual([])
})

test('an open loop with no cap has none when it is started again', async () => {
  await using session = await startSession({ reply: () => never })
  await session.run('/loop --max-rounds 0 make it work')
  await session.run('/loop stop')
  await session.run('/loop again')
  expect(session.view).toMatchObject({ mode: 'open', rounds: 0 })
})
