// The plugin against stand-ins for the seams that 0.2.x changed. No 0.2.x host is run.
import { describe, expect, test } from 'bun:test'
import { contextNodes, createHeadlessAgent, rowsOf } from '../../host/compat.ts'
import { ENDINGS, EVERY_FEATURE, playEveryFeature } from '../support/every-feature.ts'
import { never, skillFile } from '../support/rig.ts'
import {
  EVERY_SEAM,
  format4,
  modelSelection,
  projectionsOf020,
  projectionsOf022,
  shellHandles,
  standInSession,
  startStandIn,
} from './host.ts'

test('stand-in: every feature works with all the seams changed at once', async () => {
  await using rig = await startStandIn(EVERY_SEAM, EVERY_FEATURE)
  const session = await playEveryFeature(rig)
  expect(session.facts.filter(({ type }) => type === 'ended')).toMatchObject(ENDINGS.map(({ reason }) => ({ reason })))
  expect(rig.warnings).toEqual([])
})

test.each([
  ['0.2.0', projectionsOf020],
  ['0.2.2', projectionsOf022],
])("stand-in: the projection registers and is read in %s's shape", async (_version, seam) => {
  const reply = ({ step, round }) => (step === 0 ? { tools: [{ name: 'echo', args: { text: `${round}` } }] } : 'Done.')
  await using session = await standInSession([seam], { reply })
  await session.run('/loop 3 go')
  expect(session.view).toMatchObject({ reason: 'completed', completed: 3, totals: { tools: 3 } })
  expect(session.rig.warnings).toEqual([])
})

test('stand-in: the command asks for attachments under their later name', async () => {
  const definitions = []
  const record = ({ ctx }) => void (ctx.commands.register = (definition) => void definitions.push(definition))
  await using _rig = await startStandIn([record])
  expect(definitions).toMatchObject([{ name: 'loop', definitionId: 'dsh-loop', input: { attachments: true } }])
})

describe('stand-in: log format 4', () => {
  test('rounds carry the later source, and a fresh context replaces its range by the later names', async () => {
    await using session = await standInSession([format4])
    await session.run('/loop 3 --context fresh go')
    expect(session.view).toMatchObject({ reason: 'completed', completed: 3 })
    expect(session.requests[2].messages.map(({ source }) => source.kind)).toEqual(['plugin:loop', 'plugin:loop'])
  })

  const head = { id: 'head', role: 'system' }
  const round = { id: 'round', role: 'user' }
  const rows = [{ message: head }, {}, { message: null }, { message: round }]
  const session = {
    snapshotEvents: () => rows,
    surface: { nodes: [0, 2, 3] },
    deriveMessages: () => [head, round],
    deriveEventMessage: ({ message }) => message,
  }

  test('rows are read from a snapshot', () => {
    expect(rowsOf(session)).toBe(rows)
  })

  test('an emptied system prompt on the surface does not shift the messages after it', () => {
    expect(contextNodes(session)).toEqual([
      { seq: 0, message: head },
      { seq: 2, message: null },
      { seq: 3, message: round },
    ])
  })
})

describe('stand-in: a model that is fixed for each step', () => {
  const settings = { fallback: { models: ['spare/a', 'spare/b'] } }
  const failing =
    (...models) =>
    ({ model, round, index }) =>
      round !== undefined && models.includes(model) ? { error: 'RATE_LIMIT' } : `Reply ${index}.`
  const asked = (session) => session.requests.map(({ round, model }) => `${round ?? 'person'} ${model}`)

  test('a round moves down the fallbacks with no wait, and counts once', async () => {
    await using session = await standInSession([modelSelection], { settings, reply: failing('main/model', 'spare/a') })
    await session.run('/loop 2 go')
    expect(asked(session)).toEqual(['1 main/model', '1 spare/a', '1 spare/b', '2 spare/b'])
    expect(session.view).toMatchObject({ reason: 'completed', completed: 2 })
    expect(session.agent.model.current()).toEqual({ provider: 'main', model: 'model' })
  })

  test("when all fail the loop waits, and starts again from the person's own", async () => {
    const reply = failing('main/model', 'spare/a', 'spare/b')
    await using session = await standInSession([modelSelection], { settings, reply })
    await session.run('/loop 1 go')
    expect(session.view).toMatchObject({ phase: 'waiting', reason: 'retry' })
    session.rig.model.reply = failing()
    await session.advance(30_000)
    expect(asked(session)).toEqual(['1 main/model', '1 spare/a', '1 spare/b', '1 main/model'])
  })

  test("an account's spent quota tries the fallback", async () => {
    const reply = ({ model }) => (model === 'main/model' ? { error: 'ACCOUNT_QUOTA' } : 'Done.')
    await using session = await standInSession([modelSelection], { settings, reply })
    await session.run('/loop 1 go')
    expect(asked(session)).toEqual(['1 main/model', '1 spare/a'])
  })

  test('a person who speaks between rounds gets their own model', async () => {
    await using session = await standInSession([modelSelection], { settings, reply: failing('main/model') })
    await session.run('/loop 1m go')
    await session.say('Hello.')
    expect(asked(session)).toEqual(['1 main/model', '1 spare/a', 'person main/model'])
  })

  test('a model that the person picks between rounds ends the detour', async () => {
    await using session = await standInSession([modelSelection], { settings, reply: failing('main/model') })
    await session.run('/loop 1m go')
    await session.advance(60_000)
    session.agent.model.select({ provider: 'main', model: 'vision' })
    await session.advance(60_000)
    await session.say('Hello.')
    expect(asked(session)).toEqual(['1 main/model', '1 spare/a', '2 spare/a', '3 main/vision', 'person main/vision'])
  })

  test("the person's model comes back after a kill on the fallback", async () => {
    const reply = ({ model, round }) =>
      round === undefined ? 'Hello.' : model === 'main/model' ? { error: 'SERVER' } : never
    await using session = await standInSession([modelSelection], { settings, reply })
    await session.run('/loop 1 go')
    const { model } = session.agent
    const left = model.current()
    await session.rig.restart('kill')
    // The rig shuts the killed host down, which a real kill would not.
    model.select(left)
    await session.say('Hello.')
    expect(asked(session)).toEqual(['1 main/model', '1 spare/a', 'person main/model'])
  })

  test('a start is planned for the model that is selected', async () => {
    await using session = await standInSession([modelSelection])
    session.agent.model.select({ provider: 'spare', model: 'picked' })
    expect(await session.refusal('/loop 3 --max-cost 1 go')).toContain('spare/picked')
  })

  test('a headless agent is given the reasoning effort among its options', async () => {
    const selection = { provider: 'main', model: 'model', reasoningEffort: 'high' }
    const defaults = ({ ctx }) => void ctx.provide('agentDefaultModel', { currentSelection: () => selection })
    await using rig = await startStandIn([defaults])
    expect((await createHeadlessAgent(rig.ctx, 'session-headless')).options).toMatchObject(selection)
  })
})

test('stand-in: a check runs through a shell that gives handles', async () => {
  await using session = await standInSession([shellHandles])
  await session.run('/loop 2 --until "echo broken; exit 4" go')
  expect(session.view).toMatchObject({ reason: 'exhausted', check: { exitCode: 4, output: 'broken' } })
})

test('stand-in: the task file, its skills and the check follow a session that has moved', async () => {
  const [[skill, body]] = Object.entries(skillFile('tidy', 'Remove dead code.'))
  const files = { 'tree/.dsh/loop.md': 'Use /tidy here.', [`tree/${skill}`]: body }
  const moved = ({ ctx, workspace }) =>
    void ctx.provide('workingDirectory', { ensure: async () => `${workspace}/tree` })
  await using session = await standInSession([moved], { files })
  await session.run('/loop 1 --until "pwd; false"')
  expect(session.requests[0].text).toContain('Remove dead code.')
  expect(session.view.check.output).toEndWith('/tree')
})

test('stand-in: with no way to wake a session the host boots and says so, and the loop goes on once opened', async () => {
  const controller = ({ ctx }) => {
    ctx.provide('workspaceRegistry', { archivedSessionIds: [] })
    ctx.provide('typert', { lookups: { register() {} }, contexts: { registerHost() {} } })
  }
  await using session = await standInSession([controller])
  await session.run('/loop 1h --on-restart continue go')
  await session.rig.restart('term')
  expect(session.rig.warnings).toContainEqual(expect.stringContaining('until its session is opened'))
  expect(session.view).toMatchObject({ phase: 'waiting', completed: 1 })
})
