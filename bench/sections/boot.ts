// Booting the web host over many stored sessions.
import { cp } from 'node:fs/promises'
import { join } from 'node:path'
import { createHome, Host } from '../../harness/web.ts'
import { elapsed, enter, inTurn, sample } from '../contestants.ts'
import { count, type Figure, middle, time } from '../figure.ts'
import { SHORT_PROMPT } from '../inputs.ts'
import { scaled } from '../scale.ts'

const SESSIONS = scaled(1000, 3)
const BOOTS = scaled(7, 1)

export async function boot(): Promise<Figure[]> {
  const names = ['with', 'without'] as const
  const store = await storeSessions()
  const hosts = await inTurn(names, 0, async (name) => {
    const home = await createHome({ plugin: name === 'with' })
    await cp(store, join(home, 'sessions'), { recursive: true })
    const host = new Host({ home })
    // The first boot fills the caches.
    await host.boot()
    const { items } = await host.call<{ items: unknown[] }>('session/list', { _request: {} })
    await host.kill('SIGTERM')
    if (items.length < SESSIONS) throw new Error(`the host lists only ${items.length} sessions`)
    return host
  })
  const times = await sample(names, BOOTS, async (name) => {
    const ms = await elapsed(() => hosts[name].boot())
    await hosts[name].kill()
    return ms
  })
  const [ours, stock] = [middle(times.with), middle(times.without)]
  return [
    {
      work: `Boot with ${count(SESSIONS)} stored sessions, no loop going`,
      ours: time(ours),
      others: `${time(stock)} without the plugin`,
    },
  ]
}

/** Returns a folder of sessions that each hold a finished loop. */
async function storeSessions(): Promise<string> {
  await using ours = await enter('ours')
  const session = await ours.session()
  await session.run(`/loop 3 ${SHORT_PROMPT}`)
  await session.settled()
  for (let stored = 1; stored < SESSIONS; stored++) await ours.probe('storeCopy', session.id)
  return join(ours.home, 'sessions')
}
