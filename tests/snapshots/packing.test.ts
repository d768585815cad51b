// The packs that the store writes itself, as git reads them.
import { expect, test } from 'bun:test'
import { execFileSync } from 'node:child_process'
import { createHash, randomBytes } from 'node:crypto'
import * as fs from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { scratchDirectory } from '../../harness/cleanup.ts'
import { DeltaFinder } from '../../host/snapshots/deltas.ts'
import { encodeObjects, idsIn, indexOf, PackWriter } from '../../host/snapshots/pack.ts'
import { objectId } from '../../host/snapshots/versions.ts'
import { Project } from './project.ts'

const noise = (seed, length) => createHash('shake128', { outputLength: length }).update(`${seed}`).digest()
const packsIn = (folder) => fs.readdirSync(folder).filter((name) => name.endsWith('.pack'))
const bytesIn = (folder) => packsIn(folder).reduce((sum, name) => sum + fs.statSync(join(folder, name)).size, 0)

/** Git works out each object's id from the pack alone, so an equal index proves every byte. Returns the pack's size. */
function expectGitToAgree(pack) {
  const theirs = join(scratchDirectory(), 'theirs.idx')
  execFileSync('git', ['index-pack', '-o', theirs, `${pack}.pack`], { cwd: join(theirs, '..') })
  expect(fs.readFileSync(theirs).equals(fs.readFileSync(`${pack}.idx`))).toBe(true)
  return fs.statSync(`${pack}.pack`).size
}

function packed(contents) {
  const folder = scratchDirectory()
  const [writer, deltas] = [new PackWriter(folder), new DeltaFinder()]
  const blobs = new Map(contents.map((content) => [objectId('blob', content), content]))
  for (const [id, content] of blobs) {
    const { data, base } = deltas.encode(id, content)
    writer.append(encodeObjects([{ id, base, data }]))
  }
  writer.finish()
  writer.close()
  const pack = join(folder, packsIn(folder)[0].replace('.pack', ''))
  expect(idsIn(pack)).toEqual([...blobs.keys()].toSorted())
  return expectGitToAgree(pack)
}

test('files made of shared, cut and repeated pieces are packed byte for byte', () => {
  const length = fc.constantFrom(0, 1, 15, 16, 31, 32, 127, 128, 255, 256, 2048, 65_535, 65_536, 70_000)
  const piece = fc.oneof(
    fc.tuple(fc.nat(3), fc.nat(300), length).map(([seed, start, size]) => noise(seed, start + size).subarray(start)),
    fc.tuple(fc.uint8Array({ minLength: 1, maxLength: 3 }), length).map(([unit, size]) => Buffer.alloc(size, unit)),
  )
  const file = fc.array(piece, { maxLength: 8 }).map((pieces) => Buffer.concat(pieces))
  const files = fc.array(file, { minLength: 1, maxLength: 30, size: 'max' })
  fc.assert(
    fc.property(files, (contents) => void packed(contents)),
    { numRuns: 40, seed: 1 },
  )
})

test('versions of a file take little more room than one, also past what is kept to compare with', () => {
  const first = noise('large', 3e6)
  const versions = Array.from({ length: 25 }, (_, version) =>
    Buffer.concat([first.subarray(0, version * 1e5), Buffer.from(`version ${version}`), first.subarray(version * 1e5)]),
  )
  expect(packed(versions)).toBeLessThan(3.1e6)
})

test('an index can point past 2 GB and past 4 GB', () => {
  const objects = [12, 2 ** 31 + 5, 2 ** 32 + 7].map((offset, id) => ({ id: `${id}`.repeat(40), offset, checksum: 1 }))
  const input = indexOf(objects, Buffer.alloc(20))
  expect(execFileSync('git', ['show-index'], { input, cwd: scratchDirectory(), encoding: 'utf8' })).toBe(
    objects.map(({ id, offset }) => `${offset} ${id} (00000001)\n`).join(''),
  )
})

test('a large workspace comes back whole, and what a round copies or moves is not stored again', async () => {
  const shared = randomBytes(900_000)
  const names = Array.from({ length: 8 }, (_, name) => `data/${name}`)
  const files = Object.fromEntries(names.map((name) => [name, Buffer.concat([shared, randomBytes(10_000)])]))
  await using project = new Project({ ...files, empty: '', copy: files['data/0'] })
  fs.symlinkSync('data/0', project.path('link'))
  const start = project.state()
  await project.snapshots.take()
  const folder = join(project.store, 'objects/pack')
  for (const name of packsIn(folder)) expectGitToAgree(join(folder, name.replace('.pack', '')))
  const before = bytesIn(folder)
  expect(before).toBeLessThan(1e6)

  const span = await project.round(() => fs.renameSync(project.path('data'), project.path('moved')))
  expect(bytesIn(folder) - before).toBeLessThan(5000)
  await project.undo([span, await project.round({ moved: null, empty: null, copy: null, link: null })])
  expect(project.state()).toEqual(start)
})
