// The model can write programs into its workspace, which may be on the PATH, as a virtual environment's are.
import { delimiter, isAbsolute } from 'node:path'
import { holds, realPath } from './paths.ts'

/** The host's environment, for running a program outside the sandbox: nothing in `folders` is found by name. */
export function environmentAvoiding(...folders: string[]): NodeJS.ProcessEnv {
  const avoided = folders.map(realPath)
  const isSafe = (entry: string): boolean =>
    isAbsolute(entry) && !avoided.some((folder) => holds(folder, realPath(entry)) || holds(folder, entry))
  // Windows spells it `Path`.
  const name = Object.keys(process.env).find((key) => key.toUpperCase() === 'PATH') ?? 'PATH'
  return { ...process.env, [name]: process.env[name]?.split(delimiter).filter(isSafe).join(delimiter) }
}
