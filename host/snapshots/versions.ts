// What a path can hold, and how to find that out from the disk.
import { createHash } from 'node:crypto'
import { closeSync, constants, fstatSync, lstatSync, openSync, readlinkSync, readSync, type Stats } from 'node:fs'
import { hasCode } from './errors.ts'
import type { RawPath } from './names.ts'

export type Stored = { kind: 'file'; blob: string; mode: number } | { kind: 'link'; blob: string }

export type Version =
  | Stored
  | { kind: 'folder'; mode: number }
  /** Covered, but too large, unreadable or moved in from where no snapshot looks. */
  | { kind: 'unstored'; size: number; modified: number }
  /** Exists, but is not covered: it is ignored, a pipe or the like, or a folder that cannot be listed. */
  | { kind: 'skipped'; folder: boolean }

/** A side is absent where nothing is at the path. */
export interface Edit {
  path: RawPath
  before?: Version
  after?: Version
}

export function isStored(version?: Version): version is Stored {
  return version?.kind === 'file' || version?.kind === 'link'
}

/** Whether people would call it a file of the project. */
export function isFile(version?: Version): boolean {
  return isStored(version) || version?.kind === 'unstored'
}

export function changesFile({ before, after }: Edit): boolean {
  return isFile(before) || isFile(after)
}

export function same(one?: Version, other?: Version): boolean {
  if (one === other) return true
  if (one === undefined || other === undefined) return false
  return Object.entries(one).every(([field, value]) => Reflect.get(other, field) === value)
}

export function objectId(type: 'blob' | 'tree', content: Buffer): string {
  return createHash('sha1').update(`${type} ${content.length}\0`).update(content).digest('hex')
}

export function statOf(path: string | Buffer): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })
  } catch (error) {
    if (hasCode(error, 'ENOTDIR', 'EACCES', 'ENAMETOOLONG', 'ELOOP')) return undefined
    throw error
  }
}

export function permissions({ mode }: Stats): number {
  return mode & 0o7777
}

export function unstored({ size, mtimeMs }: Stats): Version {
  return { kind: 'unstored', size, modified: Math.trunc(mtimeMs) }
}

/** Follows no link, and waits on no pipe that has just taken a file's place. A file that fits is read into `into`. */
export function inspect(
  path: string | Buffer,
  maxBytes: number,
  into?: Buffer,
): { version?: Version; content?: Buffer } {
  const stat = statOf(path)
  if (stat === undefined) return {}
  if (stat.isDirectory()) return { version: { kind: 'folder', mode: permissions(stat) } }
  if (!stat.isFile() && !stat.isSymbolicLink()) return { version: { kind: 'skipped', folder: false } }
  try {
    if (stat.isSymbolicLink()) {
      const content = readlinkSync(path, 'buffer')
      return { version: { kind: 'link', blob: objectId('blob', content) }, content }
    }
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    try {
      const opened = fstatSync(descriptor)
      if (!opened.isFile() || opened.size > maxBytes) return { version: unstored(stat) }
      const room = into !== undefined && opened.size <= into.length ? into : Buffer.allocUnsafe(opened.size)
      const content = fill(room.subarray(0, opened.size), descriptor)
      return { version: { kind: 'file', blob: objectId('blob', content), mode: permissions(opened) }, content }
    } finally {
      closeSync(descriptor)
    }
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return {}
    if (hasCode(error, 'EACCES', 'EPERM', 'EBUSY', 'ELOOP', 'EINVAL')) return { version: unstored(stat) }
    throw error
  }
}

/** Returns less than the buffer if the file has shrunk. */
function fill(buffer: Buffer, descriptor: number): Buffer {
  let length = 0
  while (length < buffer.length) {
    const count = readSync(descriptor, buffer, length, buffer.length - length, length)
    if (count === 0) break
    length += count
  }
  return buffer.subarray(0, length)
}
