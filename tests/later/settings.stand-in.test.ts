// Settings against a stand-in for 0.2.x, where they are the plugin's own config, edited in place.
import { expect, test } from 'bun:test'
import { Context } from '@deepseek-ai/cordis'
import Schema from '@deepseek-ai/schemastery'
import * as loop from '../../index.ts'
import { startRig } from '../support/rig.ts'

/** Each top-level field is a reference. The service has no `register`, and only the plugin's own fiber hears of an edit. */
async function laterSettings() {
  const rig = await startRig({ without: ['settings-file'] })
  await rig.unload()
  const values = loop.Config({})
  const config = Object.fromEntries(Object.keys(values).map((key) => [key, { get: () => values[key] }]))
  let owner
  rig.ctx.provide('settings', {
    async mutate(namespace, [{ path, value }]) {
      if (namespace !== 'loop') throw new Error(`no row has the id ${namespace}`)
      values[path[0]] = path.length === 1 ? value : { [path[1]]: value }
      const audience = Object.assign(Object.create(owner), { [Context.filter]: ({ fiber }) => fiber === owner.fiber })
      owner.emit(audience, 'loader/volatile-update', [path])
    },
  })
  await rig.ctx.plugin({ inject: loop.inject, apply: (ctx) => loop.apply((owner = ctx), config, rig.clock) })
  return Object.assign(await rig.session(), { [Symbol.asyncDispose]: () => rig[Symbol.asyncDispose]() })
}

test('stand-in: every field is marked volatile once, at the top, since a mark inside another is refused', async () => {
  const marks = ({ meta, dict = {}, inner }, path = []) => [
    ...(meta.volatile ? [path.join('.')] : []),
    ...Object.entries({ ...dict, ...(inner && { inner }) }).flatMap(([key, child]) => marks(child, [...path, key])),
  ]
  Schema.prototype.volatile = function () {
    return this.extra('volatile', true)
  }
  const { Config } = await import('../../host/settings.ts?volatile').finally(() => delete Schema.prototype.volatile)
  expect(marks(Config)).toEqual(Object.keys(loop.Config({})))
})

test('stand-in: a saved value, nested or not, is shown and goes into the next loop', async () => {
  await using session = await laterSettings()
  expect(await session.run('/loop config defaultRounds 2')).toContain('defaultRounds: 2')
  expect(await session.run('/loop config fallback.models spare/a')).toContain('fallback.models: ["spare/a"]')
  await session.run('/loop go')
  expect(session.facts[0]).toMatchObject({ plan: { rounds: 2 }, policy: { fallback: ['spare/a'] } })
})

test('stand-in: an edit takes the tools away at once', async () => {
  await using session = await laterSettings()
  await session.say('Before.')
  await session.run('/loop config tools false')
  await session.say('After.')
  expect(session.requests.map(({ tools }) => tools.includes('loop_start'))).toEqual([true, false])
})

test('stand-in: the kill switch, set from the settings page, ends a waiting loop', async () => {
  await using session = await laterSettings()
  await session.run('/loop 1h go')
  await session.rig.ctx.settings.mutate('loop', [{ op: 'set', path: ['enabled'], value: false }])
  expect(await session.settle()).toMatchObject({ phase: 'ended', reason: 'disabled' })
})
