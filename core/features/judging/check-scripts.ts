// Follows a check's command into the package scripts and script files that it runs.
import { basename, relative, resolve } from 'node:path'
import { z } from 'zod'

/** A file's text by its path in the workspace, or `undefined` if there is none. */
export type Read = (path: string) => Promise<string | undefined>

export interface Check {
  command: string
  directory: string
}

export interface Reach {
  /** Every word of every command, among them the names of tools and package scripts. */
  words: Set<string>
  /** Files that are run, or named as a tool's config. Others that a command names are what it checks. */
  files: Set<string>
}

const INTERPRETER =
  /^(?:(?:ba|z|da)?sh|source|\.|pwsh|node|bun|deno|tsx|ts-node|python[\d.]*|ruby|perl|php|Rscript|lua)$/
const WRAPPER =
  /^(?:\w+=.*|-.*|\d+[smh]?|!|if|then|else|do|env|exec|time|timeout|nice|npx|bunx|uv|poetry|run|cross-env)$/
const CONFIG_FLAG = /^(?:-c|--config|--config-file|--rcfile|--require|--import|--preload)$/
const SHELL_SCRIPT = /^#!.*sh\b/

const packageSchema = z.looseObject({ scripts: z.record(z.string(), z.unknown()).default({}) })
const RUNNER_KEYS = ['jest', 'mocha', 'ava', 'tap', 'c8', 'nyc', 'eslintConfig', 'workspaces']

export function isPackage(path: string): boolean {
  return /^(?:package|composer)\.json$/.test(basename(path))
}

function parsePackage(text = ''): z.infer<typeof packageSchema> {
  try {
    return packageSchema.parse(JSON.parse(text.trim()))
  } catch {
    return { scripts: {} }
  }
}

function isNamed(script: string, words: ReadonlySet<string>): boolean {
  const names = (word: string): boolean =>
    word.endsWith(':*') ? script.startsWith(word.slice(0, -1)) : word === script
  return (
    words.has(script.replace(/^(?:pre|post)/, '')) || (script === 'test' && words.has('t')) || [...words].some(names)
  )
}

function scriptsNamed(text: string | undefined, words: ReadonlySet<string>): [string, unknown][] {
  return Object.entries(parsePackage(text).scripts).filter(([name]) => isNamed(name, words))
}

/** The part of a package file that defines the check, so that a new dependency or version is no change to it. */
export function packageSettings(text: string | undefined, { words }: Reach): string {
  const parsed = parsePackage(text)
  return JSON.stringify([scriptsNamed(text, words).toSorted(), RUNNER_KEYS.map((key) => parsed[key])])
}

/** Good enough to find paths and names. A miss in a command too clever for it only leaves a file unguarded. */
function commandsIn(script: string): string[][] {
  const code = script.replace(/^\s*#.*/gm, '').replace(/(?<=\s--[\w-]+)=/g, ' ')
  return code.split(/[\n;&|()`]/).map((command) => {
    const words = command.match(/"[^"]*"|'[^']*'|[^\s"']+/g) ?? []
    return words.map((word) => word.replace(/^["'@]|["']$/g, ''))
  })
}

function filesRunBy(words: readonly string[]): string[] {
  const [program = '', argument = ''] = words.filter((word) => !WRAPPER.test(word))
  const configs = words.filter((_word, index) => CONFIG_FLAG.test(words[index - 1] ?? ''))
  if (INTERPRETER.test(basename(program))) return [argument, ...configs]
  return program.includes('/') ? [program, ...configs] : configs
}

/** `packages` are the package files to look in beside the one where a command runs, as a monorepo's tools do. */
export async function reachOf({ command, directory }: Check, read: Read, packages: readonly string[]): Promise<Reach> {
  const reach: Reach = { words: new Set(), files: new Set() }
  const followed = new Set<string>()

  /** As a snapshot names the file, however a command does. */
  function join(folder: string, path: string): string {
    const named = path.replaceAll('\\', '/').replace(/^\$\{?PWD\b\}?/, '.')
    return relative(directory, resolve(directory, folder, named)).replaceAll('\\', '/')
  }

  async function follow(script: string, from: string): Promise<void> {
    if (followed.has(`${from}\n${script}`)) return
    followed.add(`${from}\n${script}`)
    let folder = from
    for (const words of commandsIn(script)) {
      if (words[0] === 'cd') folder = join(folder, words[1] ?? '')
      for (const word of words) reach.words.add(word)
      for (const file of filesRunBy(words)) await followFile(join(folder, file), folder)
      if (/\b(?:ba|z|da)?sh -\w*c\b/.test(words.join(' '))) await follow(words.at(-1) ?? '', folder)
      await followPackages(new Set(words), folder)
    }
  }

  async function followFile(path: string, folder: string): Promise<void> {
    const text = await read(path)
    if (text === undefined) return
    reach.files.add(path)
    if (path.endsWith('.sh') || SHELL_SCRIPT.test(text)) await follow(text, folder)
  }

  async function followPackages(words: ReadonlySet<string>, folder: string): Promise<void> {
    for (const path of new Set([join(folder, 'package.json'), ...packages])) {
      for (const [, script] of scriptsNamed(await read(path), words)) {
        await follow([script].flat().join('\n'), join(path, '..'))
      }
    }
  }

  await follow(command, '')
  return reach
}
