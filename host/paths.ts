// Compares folders, whatever links lead to them.
import { existsSync, realpathSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'

export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path)
}

/** Whether `path` is the folder, or lies in it. */
export function holds(folder: string, path: string): boolean {
  return join(path, sep).startsWith(join(folder, sep))
}
