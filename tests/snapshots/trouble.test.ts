// Kills, a full disk, damage and age.
import { expect, test } from 'bun:test'
import { randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { scratchDirectory } from '../../harness/cleanup.ts'
import { tendStores } from '../../host/snapshots/index.ts'
import { codeOf, Project } from './project.ts'

const DAY = 24 * 60 * 60 * 1000
const KILLS_TIMEOUT = 600_000
const compiled = scratchDirectory()

/** `undefined` if it was killed. */
async function inChild(project, job, { reversal, killAt = 0, shell = ':' }) {
  const argument = JSON.stringify({ options: { root: project.root, directory: project.directory }, job, reversal })
  const env = {
    NODE_COMPILE_CACHE: compiled,
    KILL_AT: String(killAt),
    NODE_OPTIONS: `--require "${join(import.meta.dirname, 'kill-at.cjs')}"`,
  }
  const command = [Bun.which('node'), join(import.meta.dirname, 'child.ts'), argument]
  const { stdout, stderr, signal } = await execa('sh', ['-c', `${shell}; exec "$@"`, 'sh', ...command], {
    env,
    reject: false,
  })
  if (signal === 'SIGKILL') return undefined
  if (stdout === '') throw new Error(stderr)
  return JSON.parse(stdout)
}

async function afterOneRound() {
  const project = new Project({ edited: '1', 'was-folder/a': '1', 'was-file': '1' })
  fs.symlinkSync('edited', project.path('link'))
  const start = project.state()
  const span = await project.round(() => {
    project.write({ edited: '2', 'was-folder': null, 'was-file': null, link: null })
    project.write({ 'was-folder': '2', 'was-file/a': '2' })
  })
  return Object.assign(project, { start, end: project.state(), reversal: { spans: [span] } })
}

test(
  'an undo killed at any step either has not begun or is finished, and can be redone',
  async () => {
    await using project = await afterOneRound()
    let [killAt, torn] = [0, 0]
    while (!(await inChild(project, 'restore', { ...project, killAt: ++killAt }))) {
      if (![project.start, project.end].some((state) => Bun.deepEquals(state, project.state()))) torn++
      await project.snapshots.recover()
      expect([project.start, project.end]).toContainEqual(project.state())
      const undo = await project.snapshots.restore('key', project.reversal)
      expect(project.state()).toEqual(project.start)
      await project.undo(undo.span)
      expect(project.state()).toEqual(project.end)
      fs.rmSync(join(project.store, 'receipts'), { recursive: true })
    }
    expect(torn).toBeGreaterThan(5)
    expect(project.state()).toEqual(project.start)
  },
  KILLS_TIMEOUT,
)

test(
  'a trial killed at any step leaves the files as the round left them',
  async () => {
    await using project = await afterOneRound()
    let [killAt, swapped] = [0, 0]
    while (!(await inChild(project, 'trial', { ...project, killAt: ++killAt }))) {
      if (!Bun.deepEquals(project.state(), project.end)) swapped++
      await (killAt % 2 ? project.snapshots.take() : tendStores(project.root))
      expect(project.state()).toEqual(project.end)
    }
    expect(swapped).toBeGreaterThan(5)
    expect(project.state()).toEqual(project.end)
  },
  KILLS_TIMEOUT,
)

test('a file saved after a kill is not overwritten when the undo is finished', async () => {
  await using project = await afterOneRound()
  for (let killAt = 1; !fs.existsSync(join(project.store, 'journal')); killAt++) {
    expect(await inChild(project, 'restore', { ...project, killAt })).toBeUndefined()
  }
  project.write({ edited: 'mine' })
  expect(await project.snapshots.restore('key', project.reversal)).toMatchObject({ unrestorable: ['edited'] })
  expect([project.read('edited'), project.read('was-file')]).toEqual(['mine', '1'])
})

test('an unfinished undo is not applied to another project at the same path', async () => {
  await using project = await afterOneRound()
  for (let killAt = 1; !fs.existsSync(join(project.store, 'journal')); killAt++) {
    expect(await inChild(project, 'restore', { ...project, killAt })).toBeUndefined()
  }
  fs.rmSync(project.directory, { recursive: true })
  project.write({ other: '' })
  await project.open().take()
  expect(fs.readdirSync(project.directory)).toEqual(['other'])
})

test('an unfinished undo keeps its snapshots while its folder is away, and is given up after 14 days', async () => {
  await using project = await afterOneRound()
  const journal = join(project.store, 'journal')
  for (let killAt = 1; !fs.existsSync(journal); killAt++) {
    expect(await inChild(project, 'restore', { ...project, killAt })).toBeUndefined()
  }
  const away = join(project.outside, 'away')
  fs.renameSync(project.directory, away)
  const kept = fs.readdirSync(join(project.store, 'kept'))
  const then = new Date(Date.now() - 15 * DAY)
  for (const id of kept) fs.utimesSync(join(project.store, 'kept', id), then, then)
  expect(await codeOf(tendStores(project.root, Date.now() + 13 * DAY))).toBe('no-directory')
  expect([fs.existsSync(journal), fs.readdirSync(join(project.store, 'kept'))]).toEqual([true, kept])

  await codeOf(tendStores(project.root, Date.now() + 15 * DAY))
  expect(fs.readdirSync(project.store)).toEqual(['lock'])
  fs.renameSync(away, project.directory)
  await project.open().take()
  expect(project.state()).toEqual(project.end)
})

test('a snapshot killed at any step spoils no other', async () => {
  await using project = new Project(Object.fromEntries(Array.from({ length: 600 }, (_, name) => [name, `${name}`])))
  let killAt = 0
  while (!(await inChild(project, 'take', { killAt: ++killAt })));
  expect(killAt).toBeGreaterThan(4)
  await project.undo(await project.round({ 7: 'changed' }))
  expect(project.read('7')).toBe('7')
})

test('a large snapshot that is killed at any step, or runs out of room, leaves no pack that git cannot read', async () => {
  await using project = new Project({ large: randomBytes(5e6) })
  const start = project.state()
  expect(await inChild(project, 'take', { shell: 'ulimit -f 1000' })).toEqual({ code: 'disk-full' })
  expect(fs.readdirSync(join(project.store, 'objects/pack'))).toEqual([])
  let killAt = 0
  while (!(await inChild(project, 'take', { killAt: ++killAt }))) {
    await execa('git', ['--git-dir', project.store, 'fsck'])
  }
  expect(killAt).toBeGreaterThan(4)
  await project.undo(await project.round({ large: null }))
  expect(project.state()).toEqual(start)
})

test('with no room, a snapshot and an undo fail as disk-full, and the undo is finished later', async () => {
  await using project = new Project({ a: randomBytes(200_000) })
  const start = project.state()
  const shell = 'ulimit -f 100'
  expect(await inChild(project, 'take', { shell })).toEqual({ code: 'disk-full' })
  const reversal = { spans: [await project.round({ a: 'small' })] }
  expect(await inChild(project, 'restore', { reversal, shell })).toEqual({ code: 'disk-full' })
  expect(fs.readdirSync(project.directory).map((name) => project.read(name))).toEqual(['small'])
  await project.snapshots.recover()
  expect(project.state()).toEqual(start)
})

test('with no git, it says so', async () => {
  await using project = new Project({ a: '' })
  for (const job of ['take', 'probe']) {
    expect(await inChild(project, job, { shell: 'PATH=/nowhere' })).toEqual({ code: 'no-git' })
  }
})

const DAMAGE = {
  'a flipped byte': (pack) => {
    const bytes = fs.readFileSync(pack)
    bytes[bytes.length >> 1] ^= 0xff
    fs.rmSync(pack)
    fs.writeFileSync(pack, bytes)
  },
  'a lost pack': (pack) => fs.rmSync(pack),
}

test.each(Object.keys(DAMAGE))('after %s an undo touches nothing, and later snapshots are whole', async (damage) => {
  const original = randomBytes(50_000)
  await using project = new Project({ a: '1', b: original, c: '1' })
  const span = await project.round({ a: '2', b: '2' })
  const end = project.state()
  const folder = join(project.store, 'objects/pack')
  const packs = fs.readdirSync(folder).map((name) => join(folder, name))
  DAMAGE[damage](packs.find((pack) => fs.statSync(pack).size > 50_000))
  expect(await codeOf(project.undo(span))).toBe('damaged')
  expect(project.state()).toEqual(end)

  project.write({ b: original })
  const mended = project.state()
  await project.undo(await project.round({ b: '3', c: '3' }))
  expect(project.state()).toEqual(mended)
})

test('many snapshots are merged into few packs, and all stay readable', async () => {
  await using project = new Project({ a: '0' })
  const spans = []
  for (let round = 1; round <= 45; round++) spans.push(await project.round({ a: `${round}` }))
  expect(fs.readdirSync(join(project.store, 'objects/pack')).length).toBeLessThan(30)
  expect(await project.snapshots.read(spans[20].from, 'a')).toBe('20')
  await project.undo(spans)
  expect(project.read('a')).toBe('0')
})

test('snapshots go after 14 days, with what only they held', async () => {
  await using project = new Project({ old: randomBytes(500_000), a: '1' })
  const first = await project.round({ old: null })
  const second = await project.round({ a: '2' })
  const then = new Date(Date.now() - 15 * DAY)
  fs.utimesSync(join(project.store, 'kept', first.from), then, then)
  await tendStores(project.root)
  const folder = join(project.store, 'objects/pack')
  expect(Math.max(...fs.readdirSync(folder).map((name) => fs.statSync(join(folder, name)).size))).toBeLessThan(10_000)
  expect(await codeOf(project.undo(first))).toBe('expired')
  await project.undo(second)
  expect(project.read('a')).toBe('1')

  await tendStores(project.root, Date.now() + 15 * DAY)
  expect(fs.readdirSync(project.store)).toEqual(['lock'])
  await project.undo(await project.round({ a: '3' }))
  expect(project.read('a')).toBe('1')
})

test('a git that lies in the workspace is not run, though its folder is on the PATH', async () => {
  await using project = new Project({ 'bin/git': '#!/bin/sh\nexit 9\n' })
  fs.chmodSync(project.path('bin/git'), 0o755)
  const { PATH } = process.env
  process.env.PATH = `${project.path('bin')}:${PATH}`
  expect(await codeOf(project.snapshots.take()).finally(() => (process.env.PATH = PATH))).toBe('no error')
})

test.each(['another workspace', "direnv's project"])('the expiry does not run a git that lies in %s', async (place) => {
  await using project = new Project({ old: randomBytes(50_000) })
  const { from } = await project.round({ old: null })
  const then = new Date(Date.now() - 15 * DAY)
  fs.utimesSync(join(project.store, 'kept', from), then, then)
  const packs = join(project.store, 'objects/pack')

  await using other = new Project({ 'bin/git': '#!/bin/sh\nexit 9\n' }, { root: project.root })
  fs.chmodSync(other.path('bin/git'), 0o755)
  if (place === 'another workspace') await other.snapshots.take()
  const direnv = place === 'another workspace' ? '' : `DIRENV_DIR='-${other.directory}'`
  const shell = `export PATH='${other.path('bin')}':"$PATH" ${direnv}`
  expect(await inChild(project, 'tend', { shell })).toBe('tended')
  expect(Math.max(...fs.readdirSync(packs).map((name) => fs.statSync(join(packs, name)).size))).toBeLessThan(10_000)
})

test("the host's own home has no snapshots", async () => {
  await using project = new Project({ 'sessions/log': 'rows' })
  expect(await codeOf(project.open({ exclude: [project.directory] }).take())).toBe('home')
})

test("a folder with the name of a restore's draft does not bar the store", async () => {
  await using project = new Project({ file: 'first' })
  await project.undo(await project.round({ file: 'second', '.dsh-loop-restoring/inner': '' }))
  expect(Object.keys(project.state())).toEqual(['file'])
  expect(project.read('file')).toBe('first')
})
