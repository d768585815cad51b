// The model can write programs into its workspace, which may be on the PATH, as a virtual environment's are.
import { delimiter, dirname, isAbsolute } from 'node:path'
import { realPath } from './paths.ts'

/** The host's environment, for running a program outside the sandbox: nothing in `folders` is found by name. */
export function environmentAvoiding(...folders: string[]): NodeJS.ProcessEnv {
  const avoided = new Set(folders.map(realPath))
  const safe = searchPath().filter((entry) => !foldersAbove(entry).some((folder) => avoided.has(folder)))
  return { ...process.env, [pathName()]: safe.join(delimiter) }
}

/** The folders in which a write could change what the PATH finds. */
export function foldersAboveSearchPath(): string[] {
  return [...new Set(searchPath().flatMap(foldersAbove))]
}

/** Windows spells it `Path`. */
function pathName(): string {
  return Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH'
}

function searchPath(): string[] {
  return process.env[pathName()]?.split(delimiter).filter(isAbsolute) ?? []
}

/** The real folders that hold it or a link on the way to it, and itself. */
function foldersAbove(path: string): string[] {
  const lineOf = (inner: string): string[] => (dirname(inner) === inner ? [inner] : [inner, ...lineOf(dirname(inner))])
  return lineOf(path).map(realPath).flatMap(lineOf)
}
