// Shows what a list of spans changed: as counts of lines, or as a patch.
import { hash, randomUUID } from 'node:crypto'
import { createReadStream, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { StringDecoder } from 'node:string_decoder'
import { git } from './git.ts'
import { type History, readHistory } from './history.ts'
import { fieldsOf, toShown } from './names.ts'
import { type PackObject, writePack } from './pack.ts'
import type { Store } from './store.ts'
import { editTree, emptyTree, type Placing } from './tree-editor.ts'
import { findBlob, leafOf, readBlobs } from './trees.ts'
import type { Changes, FileChange, Patch, Span } from './types.ts'
import { changesFile, type Edit, isFile, isStored } from './versions.ts'

const BINARY_DATA = /^GIT binary patch\n(?:.+\n)+\n(?:.+\n)+\n/gm
const READ_BYTES = 20e6

export async function changes(store: Store, spans: Span[], paths?: string[]): Promise<Changes> {
  const { edits, committed } = await readFileEdits(store, spans, paths)
  const lines = new Map<string, string[]>()
  for (const field of edits.length > 0 ? fieldsOf(await diff(store, edits, ['--numstat', '-z'])) : []) {
    const [added = '', removed = '', ...path] = field.split('\t')
    lines.set(path.join('\t'), [added, removed])
  }
  const files = edits.map((edit): FileChange => {
    const [added, removed] = lines.get(edit.path) ?? []
    return {
      path: toShown(edit.path),
      status: !isFile(edit.before) ? 'added' : isFile(edit.after) ? 'modified' : 'deleted',
      kind: isUnstored(edit) ? 'unstored' : added === '-' ? 'binary' : 'text',
      added: Number(added) || 0,
      removed: Number(removed) || 0,
    }
  })
  return { files, committed }
}

export async function patch(store: Store, spans: Span[], maxBytes: number, paths?: string[]): Promise<Patch> {
  const { edits } = await readFileEdits(store, spans, paths)
  const path = join(store.patches, `${hash('sha1', JSON.stringify([spans, paths])).slice(0, 12)}.patch`)
  const draft = join(store.patches, randomUUID())
  await diff(store, edits, ['--patch', '--binary', `--output=${draft}`])
  renameSync(draft, path)
  const start = await buffer(createReadStream(path, { end: READ_BYTES }))
  const whole = start.toString().replaceAll(BINARY_DATA, 'Binary files differ\n')
  const text = new StringDecoder().write(Buffer.from(whole).subarray(0, maxBytes))
  return { path, text, cut: text !== whole || start.length > READ_BYTES }
}

export async function read(store: Store, id: string, path: string): Promise<string | undefined> {
  const blob = await findBlob(store, id, path)
  return blob === undefined ? undefined : (await buffer(readBlobs(store, [blob]))).toString()
}

async function readFileEdits(store: Store, spans: Span[], paths?: string[]): Promise<History> {
  store.create()
  const { edits, committed } = await readHistory(store, spans)
  const named = paths && new Set(paths)
  const files = edits.filter(changesFile)
  return { edits: named ? files.filter(({ path }) => named.has(toShown(path))) : files, committed }
}

function isUnstored({ before, after }: Edit): boolean {
  return before?.kind === 'unstored' || after?.kind === 'unstored'
}

/** No two snapshots need differ by just these edits, so git is given two trees made for the purpose. */
async function diff(store: Store, edits: Edit[], options: string[]): Promise<Buffer> {
  const stored = edits.filter((edit) => !isUnstored(edit))
  const objects: PackObject[] = []
  const trees = (['before', 'after'] as const).map((side) => {
    const placings = stored.flatMap(({ path, [side]: version }): Placing[] =>
      isStored(version) ? [[path, leafOf(version)]] : [],
    )
    return editTree(emptyTree(), placings, objects).id
  })
  const scratch = mkdtempSync(join(store.patches, 'objects-'))
  try {
    mkdirSync(join(scratch, 'pack'))
    writePack(join(scratch, 'pack'), objects)
    const env = { GIT_OBJECT_DIRECTORY: scratch, GIT_ALTERNATE_OBJECT_DIRECTORIES: 'objects' }
    return await git(store, ['diff-tree', '-r', '--no-renames', ...options, ...trees], { env })
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}
