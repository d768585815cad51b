// Carries edits out in the workspace. Run again after a kill, it finishes them.
import {
  chmodSync,
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { RESCUE_BYTES } from './snapshotter.ts'
import { hasCode, SnapshotError } from './errors.ts'
import { childOf, onDisk, parentOf, type RawPath, wayTo } from './names.ts'
import type { Workspace } from './scan.ts'
import { flushFolder } from './store.ts'
import { readBlobs } from './trees.ts'
import { type Edit, inspect, isStored, permissions, same, statOf, type Stored } from './versions.ts'

/** A file is written under this name and then renamed, so that it is never seen in part. */
const DRAFT = '.dsh-loop-restoring'
/** Errors that concern one path, and that trying again would not cure. */
const REFUSALS = ['EACCES', 'EPERM', 'EROFS', 'EBUSY', 'EEXIST', 'ENOTEMPTY', 'EISDIR', 'ENOTDIR', 'ENOENT']

/**
 * The edits are sorted by path. Returns the files that it left, because they hold neither side of their edit or
 * cannot be written.
 */
export async function applyEdits({ store, directory, root }: Workspace, edits: Edit[]): Promise<RawPath[]> {
  const disk = new Disk(root)
  if (!disk.reaches('')) throw new SnapshotError('no-directory', `${directory} is not a folder`)
  const left = new Set<RawPath>()
  const attempt = (path: RawPath, work: () => boolean): void => {
    try {
      if (!disk.within(parentOf(path), work)) left.add(path)
    } catch (error) {
      if (!hasCode(error, ...REFUSALS)) throw error
      left.add(path)
    }
  }
  const folders = [...new Set(edits.map(({ path }) => parentOf(path)))]

  for (const folder of folders) disk.removeDraft(folder)
  for (const edit of edits.toReversed()) {
    const { path, before, after } = edit
    const replaced = after !== undefined && (before?.kind === 'folder') === (after.kind === 'folder')
    if (before !== undefined && !replaced && disk.reaches(parentOf(path))) attempt(path, () => disk.remove(edit))
  }
  for (const { path, after } of edits) if (after?.kind === 'folder') attempt(path, () => disk.makeFolder(path))

  const files = edits.flatMap((edit) => (isStored(edit.after) ? { ...edit, after: edit.after } : []))
  const blobs = files.map(({ after }) => after.blob)
  let index = 0
  for await (const content of readBlobs(store, blobs)) {
    const edit = files[index++]
    if (edit !== undefined) attempt(edit.path, () => disk.write(edit, content))
  }

  for (const { path, after } of edits.toReversed()) {
    if (after?.kind === 'folder') attempt(path, () => disk.setFolderMode(path, after.mode))
  }
  for (const folder of folders) disk.flush(folder)
  return edits
    .filter(({ path, before, after }) => left.has(path) && [before, after].some(isStored))
    .map(({ path }) => path)
}

/** Each change returns whether the path is now as it should be. */
class Disk {
  readonly #root: RawPath

  constructor(root: RawPath) {
    this.#root = root
  }

  /** Whether real folders lead all the way there. A link could lead out of the workspace. */
  reaches(folder: RawPath): boolean {
    return wayTo(folder).every((path) => statOf(this.#at(path))?.isDirectory())
  }

  /** Does the work if the folder is reached, with the folder writable meanwhile. */
  within(folder: RawPath, work: () => boolean): boolean {
    const stat = this.reaches(folder) ? statOf(this.#at(folder)) : undefined
    if (stat === undefined) return false
    if (stat.mode & 0o200) return work()
    chmodSync(this.#at(folder), permissions(stat) | 0o200)
    try {
      return work()
    } finally {
      chmodSync(this.#at(folder), permissions(stat))
    }
  }

  remove({ path, before, after }: Edit): boolean {
    const { version } = inspect(this.#at(path), RESCUE_BYTES)
    if (version === undefined || same(version, after)) return true
    if (version.kind === 'folder' && before?.kind !== 'folder') return after?.kind === 'folder'
    if (version.kind === 'folder') rmdirSync(this.#at(path))
    else if (same(version, before)) unlinkSync(this.#at(path))
    else return false
    return true
  }

  /** It is private until its files are in it and it gets its own mode. */
  makeFolder(path: RawPath): boolean {
    if (!this.reaches(path)) mkdirSync(this.#at(path), 0o700)
    return true
  }

  setFolderMode(path: RawPath, mode: number): boolean {
    if (!this.reaches(path)) return false
    chmodSync(this.#at(path), mode)
    return true
  }

  write({ path, before, after }: Edit & { after: Stored }, content: Buffer): boolean {
    const folder = parentOf(path)
    const draft = this.#at(childOf(folder, DRAFT))
    try {
      if (after.kind === 'link') symlinkSync(content, draft)
      else this.#writeDraft(draft, path, content, after.mode)
      // Looked at last of all, so that a save made meanwhile is not overwritten.
      const { version } = inspect(this.#at(path), RESCUE_BYTES)
      if (same(version, after)) return true
      if (!same(version, isStored(before) ? before : undefined)) return false
      renameSync(draft, this.#at(path))
      return true
    } finally {
      this.removeDraft(folder)
    }
  }

  removeDraft(folder: RawPath): void {
    const draft = this.#at(childOf(folder, DRAFT))
    if (statOf(draft) !== undefined && this.reaches(folder)) rmSync(draft, { recursive: true })
  }

  flush(folder: RawPath): void {
    if (this.reaches(folder)) flushFolder(this.#at(folder))
  }

  #writeDraft(draft: string | Buffer, path: RawPath, content: Buffer, mode: number): void {
    const descriptor = openSync(draft, 'wx', 0o600)
    try {
      writeFileSync(descriptor, content)
      // A host that runs as root, as in a container, must not take people's files from them.
      const owner = process.getuid?.() === 0 && (statOf(this.#at(path)) ?? statOf(this.#at(parentOf(path))))
      if (owner && owner.uid !== 0) fchownSync(descriptor, owner.uid, owner.gid)
      fchmodSync(descriptor, mode)
      fsyncSync(descriptor)
    } finally {
      closeSync(descriptor)
    }
  }

  #at(path: RawPath): string | Buffer {
    return onDisk(this.#root, path)
  }
}
