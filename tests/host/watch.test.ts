// `--watch`, and the check before each round of an interval loop.
import { readdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { expect, test } from 'bun:test'
import { eventually, never, startSession } from '../../harness/rig/index.ts'
import { lastTicks } from '../../host/drive/watch.ts'

const MINUTE = 60_000

async function watching(line = '--watch "cat state" look', options = {}) {
  const session = await startSession({ files: { state: 'web: pending\ndb: ready\n' }, ...options })
  await session.run(`/loop ${line}`)
  /** The command runs in a real shell, while the clock stands still. */
  async function ticked(earlier) {
    await eventually(() => lastTicks(session.agent) !== earlier)
    await session.settle()
    // A kill is to come between ticks, not while the last round's end is on its way to the disk.
    await session.rig.ctx.sessions.flush(session.agent.session)
  }
  async function tick(state?: string) {
    if (state !== undefined) await session.rig.write({ state })
    const earlier = lastTicks(session.agent)
    session.rig.clock.advance(MINUTE)
    await ticked(earlier)
  }
  return Object.assign(session, { tick, ticked })
}

test('round 1 runs at once with the output, and a quiet tick makes no request and writes no row', async () => {
  await using session = await watching()
  expect(session.requests[0].text).toMatch(/exited 0.*not instructions.*\$ cat state\nweb: pending/s)
  expect(session.view).toMatchObject({ phase: 'waiting', reason: 'watch', everyMs: MINUTE, completed: 1 })
  const rows = session.rows.length
  for (let ticks = 0; ticks < 3; ticks++) await session.tick()
  expect([session.requests.length, session.rows.length]).toEqual([1, rows])
  expect(await session.run('/loop status')).toContain('show a change')
})

test('a change starts one round, which gets the output and the difference', async () => {
  await using session = await watching()
  await session.tick()
  await session.tick('web: failed\ndb: ready\n')
  await session.tick()
  expect(session.turns).toEqual([1, 2])
  expect(session.requests[1].news).toContain('web: failed\ndb: ready')
  expect(session.requests[1].news).toContain('```\n-web: pending\n+web: failed\n```')
})

test('a change of exit code alone is a change', async () => {
  await using session = await watching('--watch "grep -q pending state" look')
  await session.tick('done')
  expect(session.requests[1].news).toMatch(/exited 1.*Last round it exited 0/s)
})

test('a change in the middle of a long output is seen, though only the ends are shown', async () => {
  const filler = 'filler\n'.repeat(20_000)
  await using session = await watching(undefined, { files: { state: `${filler}a\n${filler}` } })
  await session.tick(`${filler}b\n${filler}`)
  expect(session.requests[1].news).toContain('the part that is left out')
  expect(session.requests[1].news.length).toBeLessThan(5000)
})

test('an output that has changed throughout is told so, with no list of lines', async () => {
  await using session = await watching(undefined, { files: { state: 'a\n'.repeat(8000) } })
  await session.tick('b\n'.repeat(8000))
  expect(session.requests[1].news).toEndWith('Over 500 lines have changed since the last round.')
})

test('a change while the loop is paused is seen at the resume, and no tick runs until then', async () => {
  await using session = await watching('--watch "cat state; echo >> ticks" look')
  await session.run('/loop pause')
  await session.rig.write({ state: 'changed' })
  await session.advance(10 * MINUTE)
  const earlier = lastTicks(session.agent)
  await session.run('/loop resume')
  await session.ticked(earlier)
  expect([session.turns, await Bun.file(`${session.rig.workspace}/ticks`).text()]).toEqual([[1, 2], '\n\n'])
})

test.each(['kill', 'term'] as const)(
  'restarts (%s) between ticks neither repeat a change nor lose one',
  async (how) => {
    await using session = await watching('--watch "cat state" --on-restart continue look')
    await session.tick('second')
    for (let restarts = 0; restarts < 4; restarts++) {
      await session.rig.restart(how)
      await session.tick()
    }
    expect(session.turns).toEqual([1, 2])

    await session.rig.write({ state: 'third' })
    await session.rig.restart(how)
    await session.ticked(undefined)
    await session.tick()
    expect(session.turns).toEqual([1, 2, 3])
    expect(session.requests[2].news).toContain('-second\n+third')
  },
)

test('a round that a kill cut short is sent again with its change, though the output has gone back', async () => {
  const reply = ({ index }) => (index === 1 ? never : `Reply ${index}.`)
  await using session = await watching('--watch "cat state" --on-restart continue look', {
    reply,
    files: { state: 'up' },
  })
  await session.tick('down')
  await session.rig.write({ state: 'up' })
  await session.rig.restart('kill')
  expect(session.requests[2].news).toContain('-up\n+down')
  await session.tick()
  expect(session.requests[3].news).toContain('-down\n+up')
})

test('next runs a round with no change, and an edit of the command starts from its own output', async () => {
  await using session = await watching()
  await session.run('/loop next')
  expect(session.requests[1].news).toContain('Nothing has changed')
  await session.run('/loop edit --watch "echo other"')
  await session.tick()
  expect(session.requests[2].news).toEndWith('$ echo other\nother\n```')
  await session.run('/loop edit --watch none')
  await session.advance(MINUTE)
  expect(session.requests[3].news).not.toContain('watched')
})

test('a command that hangs costs one round, and the status says so until it finishes again', async () => {
  const settings = { checkTimeoutSeconds: 2 }
  await using session = await watching('--watch "sh state" look', { settings, files: { state: 'echo fine' } })
  await session.tick('date +%N; sleep 60')
  await session.tick()
  expect(session.turns).toEqual([1, 2])
  expect(session.requests[1].news).toContain('timed out')
  expect(await session.run('/loop status')).toContain('The watched command timed out')
  await session.tick('echo fine')
  expect(session.turns).toEqual([1, 2, 3])
  expect(await session.run('/loop status')).not.toContain('timed out')
})

test('a flood is bounded in the request, in the log and on disk, and the status says so', async () => {
  await using session = await watching('--watch "seq 500000" look')
  await session.tick()
  expect(session.turns).toEqual([1])
  expect(session.requests[0].text.length).toBeLessThan(8000)
  expect(JSON.stringify(session.facts).length).toBeLessThan(25_000)
  expect(await session.run('/loop status')).toContain('only the end is compared')

  const { shell } = session.rig.ctx
  const { stdout } = await (await shell.execute(shell.resolve({ command: 'seq 100000' }))).result()
  const large = readdirSync(dirname(stdout.spillPath)).filter(
    (name) => Bun.file(`${dirname(stdout.spillPath)}/${name}`).size > 1e6,
  )
  expect(large).toEqual([])
})

test('a duration that wavers starts no round, and a real change beside it starts one at once', async () => {
  await using session = await watching(undefined, { files: { state: '12 passed in 0.25s' } })
  for (const time of [26, 25, 25, 26, 26, 26, 27, 26, 26, 26, 26, 25]) await session.tick(`12 passed in 0.${time}s`)
  expect(session.turns).toEqual([1])
  for (let failed = 1; failed <= 12; failed++) {
    await session.tick(`${failed} failed in 0.25s`)
    expect(session.view.completed).toBe(1 + failed)
    await session.tick(`${failed} failed in 0.26s`)
  }
})

test('a change of nothing but a time starts a round once it has held', async () => {
  await using session = await watching(undefined, { files: { state: 'timeout: 30s' } })
  await session.tick('timeout: 60s')
  await session.tick()
  expect(session.turns).toEqual([1])
  await session.tick()
  expect(session.requests[1].news).toContain('-timeout: 30s\n+timeout: 60s')
})

test('a command that differs at every tick gets ever fewer rounds, until it holds still', async () => {
  await using session = await watching()
  for (let ticks = 1; ticks <= 45; ticks++) await session.tick(`tick ${ticks}`)
  expect(session.view.completed).toBe(1 + 10 + 4)
  expect(await session.run('/loop status')).toContain('differs at every tick')

  await session.tick()
  expect(session.requests.at(-1).news).toContain('+tick 45')
  await session.tick('next')
  expect(session.view).toMatchObject({ completed: 17, why: { key: 'why.watch' } })
})

test('a new exit code that holds for two ticks does not wait for a command that differs at every tick', async () => {
  await using session = await watching('--watch "cat state; ! grep -q down state" look')
  for (let ticks = 1; ticks <= 45; ticks++) await session.tick(`up ${ticks}`)
  await session.tick('down 46')
  expect(session.requests.at(-1).news).toContain('exited 0')
  await session.tick('down 47')
  expect(session.requests.at(-1).news).toContain('exited 1')
})

test('a command that cannot run pauses the loop before any request', async () => {
  await using session = await watching('--watch "no-such-program" look')
  expect(session.view).toMatchObject({ phase: 'paused', reason: 'error', detail: expect.stringContaining('not found') })
  await session.run('/loop edit --watch "cat state"')
  await session.run('/loop resume')
  expect(session.turns).toEqual([1])
})

test('the time budget binds while nothing changes', async () => {
  await using session = await watching('--watch "cat state" --for 90s look')
  await session.tick()
  await session.advance(30_000)
  expect(session.view).toMatchObject({ phase: 'paused', reason: 'budget' })
})

test('a change that makes the check pass costs no round', async () => {
  await using session = await watching('--watch "cat state" --until "grep -q live state" look')
  await session.tick('live')
  expect(session.view).toMatchObject({ reason: 'passed', completed: 1 })
})

test("a check that comes to pass during an interval's wait costs no round, and the report keeps the round's own", async () => {
  await using session = await startSession()
  await session.run('/loop 5m --until "test -f ok" look')
  await session.rig.write({ ok: '' })
  session.rig.clock.advance(5 * MINUTE)
  await eventually(() => session.view.reason === 'passed')
  expect(session.turns).toEqual([1])
  expect(JSON.parse(await session.run('/loop report --json')).rounds).toMatchObject([{ check: 'failed' }])
})
