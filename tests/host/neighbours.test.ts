// Two loops in one folder.
import { join } from 'node:path'
import { expect, test } from 'bun:test'
import { startRig } from '../../harness/rig/index.ts'

const OPTIONS = { settings: { snapshots: true }, files: { 'inner/a': '', 'inner-two/a': '' } }
const [PLAIN, JUDGED] = ['/loop 1h look around', '/loop 1h --check true look around']

test.each([
  [JUDGED, PLAIN],
  [PLAIN, JUDGED],
])('while `%s` is live, also after a restart, `%s` is refused in a folder below it', async (first, second) => {
  await using rig = await startRig(OPTIONS)
  const [one, other] = [await rig.session(), await rig.session({ meta: { cwd: join(rig.workspace, 'inner') } })]
  await one.run(first)
  expect(await other.refusal(second)).toContain(one.id)
  await rig.restart('kill')
  expect(await other.refusal(second)).toContain(one.id)
  await one.run('/loop stop')
  await other.run(second)
  expect(other.view.completed).toBe(1)
})

test('folders side by side are apart', async () => {
  await using rig = await startRig(OPTIONS)
  for (const name of ['inner', 'inner-two']) {
    const session = await rig.session({ meta: { cwd: join(rig.workspace, name) } })
    await session.run(JUDGED)
    expect(session.view.completed).toBe(1)
  }
})

test('two plain loops are told of each other, and neither can be edited into one that undoes', async () => {
  await using rig = await startRig(OPTIONS)
  const [one, other] = [await rig.session(), await rig.session()]
  await one.run(PLAIN)
  expect(await other.run(PLAIN)).toContain(one.id)
  await one.run('/loop next')
  const told = (session) => session.requests.map(({ news }) => news.includes('Another loop'))
  expect([told(one), told(other)]).toEqual([[false, true], [true]])
  expect(await one.refusal('/loop edit --check true')).toContain(other.id)
})

test('a fork that is resumed yields the folder to the loop that it came from', async () => {
  await using rig = await startRig(OPTIONS)
  const one = await rig.session()
  await one.run(JUDGED)
  const fork = await one.fork()
  await one.advance(3_600_000)
  await fork.run('/loop resume')
  expect([fork.view.phase, fork.view.detail, fork.requests]).toEqual(['paused', one.id, []])
  await one.run('/loop next')
  expect(one.view.completed).toBe(3)
})

test('no loop starts while the list of folders in use cannot be read', async () => {
  await using rig = await startRig({ ...OPTIONS, homeFiles: { 'data/loop/folders': 'a file in its place' } })
  const session = await rig.session()
  await expect(session.run(JUDGED)).rejects.toThrow(/ENOTDIR.*folders/)
  expect(session.view).toBeNull()
})
