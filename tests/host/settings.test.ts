// Settings on the host's services. Saving them takes a whole host, so that is in tests/e2e.
import { expect, test } from 'bun:test'
import { writeSettings } from '../../harness/settings.ts'
import { eventually, never, OPTIONAL, startSession } from '../../harness/rig/index.ts'

test.each([
  ['defaultRounds', '0'],
  ['stallRounds', '1.5'],
  ['enabled', 'maybe'],
  ['fallback.models', 'no-provider'],
  ['prices', '{"a": {"input": -1, "output": 1}}'],
  ['prices', '{"a": {"input": 1e999, "output": 1}}'],
  ['prices', '{"a": {"input": 1, "output": 1, "cacheWrites": 2}}'],
])('%s refuses %s by name, and changes nothing', async (key, value) => {
  await using session = await startSession()
  const before = await session.run('/loop config')
  expect(await session.refusal(`/loop config ${key} ${value}`)).toStartWith(`${key} cannot be`)
  expect(await session.run('/loop config')).toBe(before)
})

test('with tools: false, rounds neither offer nor mention them', async () => {
  await using session = await startSession({ settings: { defaultRounds: 1, tools: false } })
  await session.run('/loop do the work')
  expect(session.requests[0].tools.join() + session.requests[0].text).not.toContain('loop_')
})

test("another profile's kill switch ends a live loop, cancels its round and refuses new ones", async () => {
  const homeFiles = { 'profiles/web/cordis.patch.yml': '[]' }
  await using session = await startSession({ reply: () => never, homeFiles })
  await session.run('/loop 3 go')
  await writeSettings(session.rig.home, { loop: { enabled: false } })
  await eventually(() => session.view.reason === 'disabled' && session.agent.status === 'idle')
  expect(await session.refusal('/loop 3 go')).toContain('web profile')
})

test('a paused loop ends when it is opened, though loops were switched on again while it was closed', async () => {
  await using session = await startSession()
  const { rig } = session
  await session.run('/loop 1h go')
  await session.run('/loop pause')
  await session.advance(1000)
  rig.sessions = []
  rig.options.settings = { enabled: false }
  await rig.restart('term')
  rig.options.settings = {}
  await rig.restart('term')
  await rig.ctx.agents.resume({ resumeSessionId: session.id, agentOptions: { provider: 'main', model: 'model' } })
  expect(await session.settle()).toMatchObject({ phase: 'ended', reason: 'disabled' })
  await session.run('/loop 2 go')
  expect(session.view).toMatchObject({ reason: 'completed', completed: 2 })
})

test('with no optional service a plain loop works, and each feature that needs one says so', async () => {
  await using session = await startSession({ without: OPTIONAL })
  await session.run('/loop 3 go')
  expect(session.turns).toEqual([1, 2, 3])
  expect(await session.refusal('/loop --until true go')).toContain('needs the shell service')
  expect(await session.refusal('/loop --context compact go')).toContain('needs the compaction service')
  expect(await session.refusal('/loop --context fresh go')).toContain('needs the tokenMeter service')
  expect(await session.refusal('/loop config tools off')).toContain('no settings service')
})
