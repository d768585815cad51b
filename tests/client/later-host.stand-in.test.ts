// The client against STAND-INS for a 0.2.x host's services, shaped from its source. No such host runs here.
import { Context } from '@deepseek-ai/cordis'
import { afterEach, beforeEach, expect, mock, test } from 'bun:test'
import * as client from '../../client/index.tsx'
import { sessionList, view } from './fixtures.ts'

const EVERY_PIECE = [
  'conversation.chat.commandview',
  'conversation.chat.node',
  'conversation.input.dock',
  'conversation.session.header.actions',
  'conversation.view',
  'settings.section',
  'sidebar.footer.action',
  'tool.call.toolview',
]

const styles = new Set()
const BROWSER = {
  document: {
    title: '',
    head: { append: (style) => styles.add(style) },
    createElement: () => ({
      remove() {
        styles.delete(this)
      },
    }),
    querySelector: () => null,
  },
  MutationObserver: class {
    observe() {}
    disconnect() {}
  },
}

beforeEach(() => Object.assign(globalThis, BROWSER))
afterEach(() => {
  for (const name of Object.keys(BROWSER)) Reflect.deleteProperty(globalThis, name)
  styles.clear()
})

const ok = (value) => Promise.resolve({ ok: true, value })

/** Loads the client on a real cordis context that has the later host's services, less those named in `without`. */
async function load(...without: string[]) {
  const entries = []
  const commands = { execute: mock(() => ok({ commandId: 'cmd-1', result: { kind: 'error', text: 'Refused.' } })) }
  const services = {
    slots: {
      inject: (name, register) => (without.includes(name) ? () => {} : register()),
      register: (options) => (entries.push(options), () => {}),
    },
    locale: { register: () => () => {}, bind: () => (key) => key },
    remote: { commands },
    'remote.commands': commands,
    'remote.settings': { mutate: mock((ns) => ok({ ns, value: {} })) },
    'remote.llm': { listConfigurableProviders: () => ok([{ provider: 'acme' }]) },
    uiConversation: { events: { register: mock() } },
    uiWorkspace: { openSession: mock() },
    // No `open`, and no `current` in the list.
    sessions: { list: { getSnapshot: () => sessionList(view()), subscribe: () => () => {} } },
    configForms: { describe: () => ({ getSnapshot: () => ({}) }) },
  }
  const ctx = new Context()
  for (const [name, service] of Object.entries(services)) if (!without.includes(name)) ctx.provide(name, service)
  const plugin = await ctx.plugin({ inject: client.inject, apply: client.apply })
  await new Promise(setImmediate)
  return {
    services,
    plugin,
    pieces: [...new Set(entries.map(({ name }) => name))].sort(),
    given: (slot: string) => entries.find(({ name }) => name === slot).inject('s'),
  }
}

test('stand-in: every piece finds its seam, and the transcript its renamed registry', async () => {
  const { pieces, services } = await load()
  expect(pieces).toEqual(EVERY_PIECE)
  expect(services.uiConversation.events.register.mock.calls.map(([{ kind }]) => kind)).toEqual([
    'loop-echo',
    'loop-message',
  ])
})

test("stand-in: a button's verb goes through remote.commands and brings back the refusal", async () => {
  const { given, services } = await load()
  await expect(given('conversation.input.dock').run('pause')).rejects.toThrow('Refused.')
  expect(services.remote.commands.execute).toHaveBeenCalledWith('s', '/loop\rpause', [])
})

test('stand-in: a session is opened through uiWorkspace', async () => {
  const { given, services } = await load()
  given('sidebar.footer.action').sessions.open('s')
  expect(services.uiWorkspace.openSession).toHaveBeenCalledWith('s')
})

test('stand-in: settings go through configForms, remote.settings and remote.llm', async () => {
  const { given, services } = await load()
  const { store } = given('settings.section')
  const ops = [{ op: 'unset', path: ['stallRounds'] }]
  expect(await store.write('loop', ops)).toEqual({ ok: true, value: { ns: 'loop', value: {} } })
  expect(services['remote.settings'].mutate).toHaveBeenCalledWith('loop', ops, undefined)
  expect(await store.providers()).toEqual([{ provider: 'acme' }])
})

test.each([
  ['uiConversation', ['conversation.chat.node']],
  ['configForms', ['settings.section']],
  ['remote.llm', []],
  ['sessions', ['conversation.view', 'sidebar.footer.action']],
  ['remote.commands', ['conversation.input.dock', 'conversation.session.header.actions']],
  ...EVERY_PIECE.map((slot) => [slot, [slot]]),
])('stand-in: a host without %s loses only %p', async (missing, lost) => {
  const { pieces } = await load(missing)
  expect(pieces).toEqual(EVERY_PIECE.filter((piece) => !lost.includes(piece)))
})

test('stand-in: unloading removes the style sheet, which a later host leaves behind', async () => {
  const { plugin } = await load()
  expect(styles.size).toBe(1)
  await plugin.dispose()
  expect(styles.size).toBe(0)
})
