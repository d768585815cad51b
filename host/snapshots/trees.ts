// How a snapshot is laid out as a git tree, whose id is the snapshot's.
//
//   covered/files/a/b               the content of a/b
//   covered/notes/a.d/b.folder_755  what git has no place for: other modes, folders, and files that are not stored
//   skipped/a.d/b.skipped_file      what exists but is not covered
//   heads                           where each repository's HEAD stood
//
// A note is an empty file that says everything in its name, so one `diff-tree` tells all that changed.
import { SnapshotError } from './errors.ts'
import { git, streamGit } from './git.ts'
import { fieldsOf, type RawPath, toBytes } from './names.ts'
import { type PackObject, writePack } from './pack.ts'
import type { Store } from './store.ts'
import { editTree, EMPTY_TREE, type Leaf, type Placing, readTree, subtree, type Tree } from './tree-editor.ts'
import type { Snapshot, Span } from './types.ts'
import { type Edit, isStored, objectId, type Stored, type Version } from './versions.ts'

const FILES = 'covered/files/'
const NOTES = 'covered/notes/'
const SKIPPED = 'skipped/'
const HEADS = 'heads'
const GIT_MODES = { file: '100644', program: '100755', link: '120000' }
const ABSENT = '000000'
const NOTE = blobOf(Buffer.alloc(0))

/** The old and new mode, the old and new blob, and the name. */
type Row = string[]

/** `content` is needed unless the store has the blob. */
export type Write = Edit & { content?: Buffer }

export interface Difference {
  edits: Edit[]
  committed: boolean
}

export class SnapshotWriter {
  readonly #store: Store
  /** The last that it wrote, and that one's base. The next base is nearly always one of them. */
  #known: Tree[] = []

  constructor(store: Store) {
    this.#store = store
  }

  /** Stores the snapshot `baseId` with the writes applied, as one pack. */
  async write(baseId: string, writes: Write[], heads?: string): Promise<Snapshot> {
    const base = this.#known.find(({ id }) => id === baseId) ?? (await readTree(this.#store, baseId))
    const placings = writes.flatMap(placingsOf)
    const objects = writes.flatMap(({ after, content }): PackObject[] =>
      content && isStored(after) ? [{ id: after.blob, data: content }] : [],
    )
    objects.push(NOTE)
    if (heads !== undefined) {
      const blob = blobOf(Buffer.from(heads))
      placings.push([HEADS, { mode: GIT_MODES.file, id: blob.id }])
      objects.push(blob)
    }
    const tree = editTree(base, placings, objects)
    writePack(this.#store.packs, objects)
    this.#store.keep(tree.id)
    this.#known = [tree, base]
    return { id: tree.id, content: subtree(tree, 'covered').id }
  }
}

function placingsOf({ path, before, after }: Edit): Placing[] {
  const [oldNote, newNote] = [noteOf(path, before), noteOf(path, after)]
  const placings: Placing[] = []
  if (isStored(after)) placings.push([FILES + path, leafOf(after)])
  else if (isStored(before)) placings.push([FILES + path])
  if (oldNote !== undefined) placings.push([oldNote])
  if (newNote !== undefined) placings.push([newNote, { mode: GIT_MODES.file, id: NOTE.id }])
  return placings
}

function blobOf(data: Buffer): PackObject {
  return { id: objectId('blob', data), data }
}

export function leafOf(version: Stored): Leaf {
  return { mode: gitMode(version), id: version.blob }
}

function gitMode(version: Stored): string {
  if (version.kind === 'link') return GIT_MODES.link
  return version.mode & 0o100 ? GIT_MODES.program : GIT_MODES.file
}

function noteOf(path: RawPath, version?: Version): string | undefined {
  const name = path.replaceAll('/', '.d/')
  switch (version?.kind) {
    case 'file':
      // It names the blob too, so that it is whole in a difference that has only the note.
      if (version.mode === 0o644 || version.mode === 0o755) return undefined
      return `${NOTES}${name}.file_${version.mode.toString(8)}_${version.blob}`
    case 'folder':
      return `${NOTES}${name}.folder_${version.mode.toString(8)}`
    case 'unstored':
      return `${NOTES}${name}.unstored_${version.size}_${version.modified}`
    case 'skipped':
      return `${SKIPPED}${name}.skipped_${version.folder ? 'folder' : 'file'}`
    default:
      return undefined
  }
}

function decodeNote(name: string): [RawPath, Version] {
  const dot = name.lastIndexOf('.')
  const path = name.slice(name.startsWith(NOTES) ? NOTES.length : SKIPPED.length, dot).replaceAll('.d/', '/')
  const [kind, first = '', second = ''] = name.slice(dot + 1).split('_')
  if (kind === 'file') return [path, { kind, mode: parseInt(first, 8), blob: second }]
  if (kind === 'folder') return [path, { kind, mode: parseInt(first, 8) }]
  if (kind === 'unstored') return [path, { kind, size: Number(first), modified: Number(second) }]
  return [path, { kind: 'skipped', folder: first === 'folder' }]
}

function decodeEntry(name: string, mode: string, blob: string): [RawPath, Version] {
  if (!name.startsWith(FILES)) return decodeNote(name)
  const path = name.slice(FILES.length)
  if (mode === GIT_MODES.link) return [path, { kind: 'link', blob }]
  return [path, { kind: 'file', blob, mode: mode === GIT_MODES.program ? 0o755 : 0o644 }]
}

/** What differs within each span. */
export async function readDifferences(store: Store, spans: Span[]): Promise<Difference[]> {
  for (const id of spans.flatMap(({ from, to }) => [from, to])) if (id !== EMPTY_TREE) store.require(id)
  const input = spans.map(({ from, to }) => toBytes(`${from} ${to}\n`))
  const output = await git(store, ['diff-tree', '--stdin', '-r', '-z', '--no-renames'], { input })
  // Each span opens with a line of its two ids. A row's name can hold anything but a zero byte.
  const parts = /(\w+ \w+\n)|:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/gy
  const found: Row[][] = []
  for (const [, opening, ...row] of output.toString('latin1').matchAll(parts)) {
    if (opening) found.push([])
    else found.at(-1)?.push(row)
  }
  // Git only warns of a tree that it cannot find.
  if (found.length !== spans.length) throw new SnapshotError('damaged', 'a snapshot is missing from the store')
  return found.map(decodeDifference)
}

/** Notes sort after files, so a note has the last word. */
function decodeDifference(rows: Row[]): Difference {
  const edits = new Map<RawPath, Edit>()
  let committed = false
  for (const [oldMode = '', newMode = '', oldBlob = '', newBlob = '', name = ''] of rows) {
    if (name === HEADS) {
      committed = true
      continue
    }
    const before = oldMode === ABSENT ? undefined : decodeEntry(name, oldMode, oldBlob)
    const after = newMode === ABSENT ? undefined : decodeEntry(name, newMode, newBlob)
    const [path, version] = before ?? after ?? []
    if (path === undefined) continue
    // A file's note with no row of the file's own: only the mode changed, and a side with no note has a usual one.
    const usual = name.startsWith(NOTES) && version?.kind === 'file' ? withUsualMode(version) : undefined
    const known = edits.get(path) ?? { before: usual, after: usual }
    edits.set(path, { path, before: before?.[1] ?? known.before, after: after?.[1] ?? known.after })
  }
  return { edits: [...edits.values()], committed }
}

function withUsualMode(file: Stored & { kind: 'file' }): Version {
  return { ...file, mode: file.mode & 0o100 ? 0o755 : 0o644 }
}

/** The blob at a path of a snapshot. */
export async function findBlob(store: Store, id: string, path: string): Promise<string | undefined> {
  store.require(id)
  const output = await git(store, ['--literal-pathspecs', 'ls-tree', '-z', id, '--', FILES + path])
  return /^\d+ blob (\w+)/.exec(fieldsOf(output)[0] ?? '')?.[1]
}

/** The content of each blob in turn, checked against its id. */
export async function* readBlobs(store: Store, blobs: string[]): AsyncGenerator<Buffer> {
  const input = [toBytes(blobs.map((blob) => `${blob}\n`).join(''))]
  let chunks: Buffer[] = []
  let [buffered, needed, index] = [0, 1, 0]
  for await (const chunk of streamGit(store, ['cat-file', '--batch'], { input })) {
    chunks.push(chunk)
    buffered += chunk.length
    if (buffered < needed) continue
    let rest = Buffer.concat(chunks)
    for (;;) {
      const start = rest.indexOf('\n') + 1
      const size = Number(rest.toString('latin1', 0, start).split(' ')[2] ?? 0)
      needed = start === 0 ? rest.length + 1 : start + size + 1
      if (rest.length < needed) break
      const content = rest.subarray(start, start + size)
      if (objectId('blob', content) !== blobs[index]) throw unreadable(blobs[index])
      index++
      yield content
      rest = rest.subarray(needed)
    }
    chunks = [rest]
    buffered = rest.length
  }
  if (index < blobs.length) throw unreadable(blobs[index])
}

function unreadable(blob?: string): SnapshotError {
  return new SnapshotError('damaged', `the stored file ${blob} cannot be read`)
}
