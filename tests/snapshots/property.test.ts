// Random trees and random rounds: undo and redo give back each state. SNAPSHOT_RUNS and SNAPSHOT_SEED vary it.
import { expect, test } from 'bun:test'
import * as fs from 'node:fs'
import * as fc from 'fast-check'
import { Project } from './project.ts'

const numRuns = Number(process.env.SNAPSHOT_RUNS ?? 15)
const seed = Number(process.env.SNAPSHOT_SEED ?? 20_300_101)
const TIMEOUT = 60_000 + numRuns * 20_000

const utf8 = (name) => Buffer.from(name).toString('latin1')
const ODD = [
  'a b ',
  '-rf',
  ':(top)x',
  '*',
  'q"\\n',
  'line\nbreak',
  't\tab',
  'a.d',
  'a.folder_755',
  'git~1',
  utf8('文件'),
]
// Other systems refuse a name that is not UTF-8.
if (process.platform === 'linux') ODD.push('\xff\xfe')
const IGNORABLE = ['x.log', 'build']
const isUncovered = (path) => path.split('/').some((name) => [...IGNORABLE, '.git'].includes(name))

function steps(names, extras = []) {
  const name = fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...names) }, fc.constantFrom(...ODD))
  const path = fc.array(name, { minLength: 1, maxLength: 3 })
  const content = fc.oneof(fc.constantFrom('', 'one\n', 'two\n', 'one\r\ntwo\r\n'), fc.uint8Array({ maxLength: 40 }))
  const mode = fc.constantFrom(0o644, 0o644, 0o755, 0o600, 0o664, 0o444, 0o700)
  const step = fc.oneof(
    { weight: 4, arbitrary: fc.record({ do: fc.constant('write'), path, content, mode }) },
    { weight: 2, arbitrary: fc.record({ do: fc.constant('edit'), pick: fc.nat(), content }) },
    fc.record({ do: fc.constant('chmod'), pick: fc.nat(), mode }),
    fc.record({ do: fc.constant('remove'), pick: fc.nat() }),
    fc.record({ do: fc.constant('link'), path, target: fc.constantFrom('a', '..', '../..', 'nowhere') }),
    fc.record({ do: fc.constant('folder'), path }),
    ...extras.map((extra) => fc.record({ ...extra, path: fc.array(fc.constantFrom('a', 'b'), { maxLength: 2 }) })),
  )
  const some = (maxLength) => fc.array(step, { maxLength, size: 'max' })
  return fc.noBias(fc.tuple(some(14), fc.array(some(6), { minLength: 1, maxLength: 3 }), fc.boolean()))
}

function perform(project, step) {
  const at = (path) => Buffer.from(`${project.directory}/${path}`, 'latin1')
  const kindOf = (path) => project.state()[path]?.split(' ')[0]
  const clear = (path) => {
    const inner = Object.keys(project.state()).filter((other) => other === path || other.startsWith(`${path}/`))
    for (const other of inner.toReversed()) {
      if (kindOf(other) === 'repository') fs.rmSync(at(other), { recursive: true })
      else if (kindOf(other) === 'folder') fs.rmdirSync(at(other))
      else fs.unlinkSync(at(other))
    }
  }
  const makeFolders = (names) => {
    for (const path of names.map((_, index) => names.slice(0, index + 1).join('/'))) {
      if (kindOf(path) === 'folder') continue
      clear(path)
      fs.mkdirSync(at(path))
    }
  }
  const vacate = (names) => {
    makeFolders(names.slice(0, -1))
    clear(names.join('/'))
    return at(names.join('/'))
  }
  const pick = (...kinds) => {
    const paths = Object.entries(project.state()).filter(([, what]) => kinds.includes(what.split(' ')[0]))
    return paths.map(([path]) => path).toSorted()[step.pick % paths.length]
  }
  if (step.do === 'write') {
    const path = vacate(step.path)
    fs.writeFileSync(path, step.content)
    fs.chmodSync(path, step.mode)
  } else if (step.do === 'link') fs.symlinkSync(step.target, vacate(step.path))
  else if (step.do === 'folder') makeFolders(step.path)
  else if (step.do === 'rules') fs.writeFileSync(vacate([...step.path, '.gitignore']), step.rules.join('\n'))
  else if (step.do === 'repository') {
    makeFolders(step.path)
    project.git('-C', step.path.join('/'), 'init', '-q', '--template=')
  } else {
    const path = step.do === 'edit' ? pick('file') : pick('file', 'folder', ...(step.do === 'remove' ? ['link'] : []))
    if (path === undefined) return
    if (step.do === 'remove') clear(path)
    else if (step.do === 'chmod') fs.chmodSync(at(path), kindOf(path) === 'folder' ? step.mode | 0o700 : step.mode)
    else if (fs.statSync(at(path)).mode & 0o200 && !path.endsWith('.gitignore'))
      fs.writeFileSync(at(path), step.content)
  }
}

/** Plays the rounds, then for each undoes back to it, lets `check` look, and redoes. */
async function play([start, rounds, restarts], check) {
  await using project = new Project()
  for (const step of start) perform(project, step)
  const [states, spans] = [[project.state()], []]
  for (const round of rounds) {
    spans.push(await project.round(() => round.forEach((step) => perform(project, step))))
    states.push(project.state())
  }
  if (restarts) project.snapshots = project.open({ since: spans.at(-1).to })
  for (const index of spans.keys()) {
    const undo = await project.undo(spans.slice(index))
    // An earlier undo took an ignore rule away, so what the rule hid is now someone else's file, and may be in the way.
    if (index > 0 && undo.outcome === 'refused' && undo.conflicts.every(isUncovered)) {
      expect(project.state()).toEqual(states.at(-1))
      continue
    }
    expect(undo).toMatchObject({ outcome: 'restored', conflicts: [] })
    check({ undo, wanted: states[index], last: states.at(-1), actual: project.state() })
    expect(await project.undo(undo.span)).toMatchObject({ outcome: 'restored', conflicts: [], unrestorable: [] })
    expect(project.state()).toEqual(states.at(-1))
  }
  expect(fs.readdirSync(project.outside).toSorted()).toEqual(['project', 'stores'])
}

test(
  'undo and redo give back every file, folder, link and mode',
  () =>
    fc.assert(
      fc.asyncProperty(steps(['a', 'b', 'c']), (game) =>
        play(game, ({ undo, wanted, actual }) => {
          expect(undo.unrestorable).toEqual([])
          expect(actual).toEqual(wanted)
        }),
      ),
      { seed, numRuns },
    ),
  TIMEOUT,
)

const rules = { do: fc.constant('rules'), rules: fc.subarray(['*.log', 'build/', '!/a/x.log']) }

test(
  'so they do under changing ignore rules and nested repositories, and an undo deletes no file that was there',
  () =>
    fc.assert(
      fc.asyncProperty(steps(['a', 'b', ...IGNORABLE], [rules, rules, { do: fc.constant('repository') }]), (game) =>
        play(game, ({ undo, wanted, last, actual }) => {
          const holdsUncovered = (path) =>
            Object.keys(last).some((other) => other.startsWith(`${path}/`) && isUncovered(other))
          for (const path of Object.keys({ ...wanted, ...actual })) {
            // What git ignores stays as the last round left it, and so do the folders that hold it.
            const mayStay = isUncovered(path) || holdsUncovered(path)
            const allowed = mayStay ? [wanted[path], last[path]] : [wanted[path]]
            // A file that took an ignored folder's place is the round's, and goes. The folder was never stored.
            if (isUncovered(path) && wanted[path]?.startsWith('folder') && /^(file|link)/.test(last[path]))
              allowed.push(undefined)
            expect([path, allowed.includes(actual[path])]).toEqual([path, true])
            if (actual[path] !== wanted[path] && !isUncovered(path) && /^(file|link)/.test(wanted[path])) {
              expect(undo.unrestorable).toContain(Buffer.from(path, 'latin1').toString())
            }
          }
        }),
      ),
      { seed, numRuns },
    ),
  TIMEOUT,
)

test(
  'a snapshot that trusts what has not changed equals one that reads everything',
  () =>
    fc.assert(
      fc.asyncProperty(steps(['a', 'b', 'c']), async ([start, rounds]) => {
        await using project = new Project()
        for (const [index, round] of [start, ...rounds].entries()) {
          for (const step of round) perform(project, step)
          // Only what has been still for a tick of the clock is trusted.
          await Bun.sleep(30)
          const afresh = project.open({ root: `${project.root}-${index}` })
          expect(await project.snapshots.take()).toEqual(await afresh.take())
          expect(await project.snapshots.take()).toEqual(await afresh.take())
        }
      }),
      { seed, numRuns },
    ),
  TIMEOUT,
)
