// Runs git, so that it runs no other program: the model can write a repository's config, and this is outside its sandbox.
import { spawn } from 'node:child_process'
import { existsSync } from 'node:fs'
import { devNull, homedir } from 'node:os'
import { dirname } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { pipeline } from 'node:stream/promises'
import { holds, realPath } from '../paths.ts'
import { environmentAvoiding, foldersAboveSearchPath } from '../search-path.ts'
import { hasCode, SnapshotError } from './errors.ts'
import { Store } from './store.ts'

type Input = Iterable<Buffer> | AsyncIterable<Buffer>

interface Call {
  input?: Input
  env?: Record<string, string>
  /** Exit codes besides 0 that are answers. */
  allow?: number[]
  timeout?: number
}

const NO_SPACE = /No space left on device|Out of diskspace|quota exceeded|File too large/i
/** A pipe in place of an ignore file or a config would hold git for good. */
const READING_TIMEOUT_MS = 120_000

const STORE_CONFIG = [
  'core.bare=true',
  'core.ignoreCase=false',
  'core.protectNTFS=false',
  'core.protectHFS=false',
  'core.quotePath=false',
]

const environments = new WeakMap<Store, NodeJS.ProcessEnv>()

/** Works on the store alone, with no config but ours. */
export function streamGit(store: Store, args: string[], call: Call = {}): AsyncGenerator<Buffer> {
  const env = { GIT_DIR: store.path, GIT_CONFIG_NOSYSTEM: '1', GIT_CONFIG_GLOBAL: devNull, GIT_ATTR_NOSYSTEM: '1' }
  const config = [...STORE_CONFIG, `core.attributesFile=${devNull}`]
  return run(store, config, args, { ...call, env: { ...env, ...call.env } })
}

export function git(store: Store, args: string[], call?: Call): Promise<Buffer> {
  return buffer(streamGit(store, args, call))
}

/** Asks about a person's repository. Only for commands that write nothing and read no file's content. */
export function askGit(store: Store, gitDir: string, top: string, args: string[], input?: Input): Promise<Buffer> {
  const env = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: 'none', GIT_FLUSH: '0' }
  const config = ['core.fsmonitor=', `core.hooksPath=${devNull}`]
  const place = ['-C', top, `--git-dir=${gitDir}`, `--work-tree=${top}`]
  return buffer(run(store, config, [...place, ...args], { input, env, allow: [1], timeout: READING_TIMEOUT_MS }))
}

function run(store: Store, config: string[], args: string[], call: Call): AsyncGenerator<Buffer> {
  const inherited = environments.get(store) ?? environmentFor(store)
  environments.set(store, inherited)
  const child = spawn('git', [...config.flatMap((setting) => ['-c', setting]), ...args], {
    cwd: store.path,
    env: { ...inherited, ...call.env },
    timeout: call.timeout,
    windowsHide: true,
  })
  const ended = new Promise<Error | number | NodeJS.Signals | null>((resolve) => {
    child.on('error', resolve).on('close', (code, signal) => resolve(code ?? signal))
  })
  const complaint = text(child.stderr).catch(() => '')
  let inputError: unknown
  async function* feed(): AsyncGenerator<Buffer> {
    try {
      yield* call.input ?? []
    } catch (error) {
      inputError = error
    }
  }
  // A broken pipe means that git has ended, and its exit says why.
  pipeline(feed, child.stdin).catch(() => {})

  return (async function* () {
    yield* child.stdout
    const end = await ended
    if (end instanceof Error) throw hasCode(end, 'ENOENT') ? new SnapshotError('no-git', end.message) : end
    if (inputError !== undefined) throw inputError
    if (end === 0 || call.allow?.some((code) => code === end)) return
    const detail = (await complaint).trim().slice(0, 500) || `git ended with ${end}`
    if (end === 'SIGXFSZ' || NO_SPACE.test(detail)) throw new SnapshotError('disk-full', detail)
    throw new SnapshotError(typeof end === 'number' ? 'damaged' : 'failed', detail)
  })()
}

/** Finds git in no folder that a model can have written: a workspace with a store, or the project that dsh started in. */
function environmentFor(store: Store): NodeJS.ProcessEnv {
  const workspaces = foldersAboveSearchPath().filter((folder) => existsSync(Store.of(dirname(store.path), folder).path))
  const { PWD: start, npm_config_local_prefix: npm, VIRTUAL_ENV: python, DIRENV_DIR: direnv } = process.env
  const projects = [start, npm && `${npm}/node_modules`, python, direnv?.replace(/^-/, '')]
    .flatMap((folder) => folder || [])
    .filter((folder) => !holds(realPath(folder), realPath(homedir())))
  const inherited = Object.entries(environmentAvoiding(...workspaces, ...projects)).filter(
    ([name]) => !/^GIT_(?!CONFIG_GLOBAL$|EXEC_PATH$)/.test(name),
  )
  return { ...Object.fromEntries(inherited), LC_ALL: 'C' }
}
