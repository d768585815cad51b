// What a repository says about its files: which are ignored, which of those it tracks all the same, and its HEAD.
import { join, resolve } from 'node:path'
import { hasCode, SnapshotError } from './errors.ts'
import { askGit } from './git.ts'
import { childOf, fieldsOf, type RawPath, toBytes, toRaw, toShown, withAncestors } from './names.ts'
import { matches, type Stamp, stampOf } from './stamps.ts'
import type { Store } from './store.ts'
import { statOf } from './versions.ts'

/** Files whose change outdates an answer. `null` stands for one that did not exist. */
type Sources = [path: string, stamp: Stamp | undefined | null][]

/** Whatever moves HEAD or changes what is tracked writes one of these. */
const STATE_FILES = ['index', 'HEAD', 'logs/HEAD', 'ORIG_HEAD', 'COMMIT_EDITMSG']

export class Repository {
  readonly #store: Store
  readonly #top: string
  /** The folder that paths are relative to, from the top. */
  readonly #prefix: RawPath
  #gitDir: string
  #sources: Sources | undefined
  head = ''
  /** Tracked files that are ignored, and the folders that lead to them. */
  tracked = new Set<RawPath>()

  /** A `top` with no usable `.git` still has its `.gitignore` files read. */
  constructor(store: Store, top: string, prefix = '') {
    this.#store = store
    this.#top = top
    this.#prefix = toRaw(prefix)
    this.#gitDir = store.path
  }

  /** Whether the index, `HEAD` or ignore rules outside the workspace may have changed since `refresh`. */
  isStale(): boolean {
    return !this.#sources?.every(([path, stamp]) => {
      const stat = statOf(path)
      return stat === undefined ? stamp === null : matches(stamp ?? undefined, stat)
    })
  }

  async refresh(): Promise<void> {
    const now = Date.now()
    const own = join(this.#top, '.git')
    const outer = ['', ...withAncestors([this.#prefix])].slice(0, -1)
    const paths = [
      join(own, 'config'),
      join(own, 'HEAD'),
      ...outer.map((folder) => join(this.#top, toShown(folder), '.gitignore')),
    ]
    // Any `git status` dates the folder itself, so it is watched only while it is not a repository's.
    if (statOf(join(own, 'HEAD')) === undefined) paths.push(own)
    this.#gitDir = this.#store.path
    this.head = ''
    this.tracked = new Set()
    try {
      if (statOf(own) === undefined) return
      const [places, tracked] = await Promise.all([
        this.#ask(own, ['rev-parse', '--git-dir', '--git-path', 'info/exclude', '--verify', '--quiet', 'HEAD']),
        this.#ask(own, ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']),
      ])
      const [gitDir = '', exclude = '', head = ''] = places.toString().split('\n')
      paths.push(...STATE_FILES.map((name) => resolve(this.#top, gitDir, name)), resolve(this.#top, exclude))
      this.#gitDir = own
      this.head = head
      const start = childOf(this.#prefix, '')
      const inside = fieldsOf(tracked).filter((path) => path.startsWith(start))
      this.tracked = withAncestors(inside.map((path) => path.slice(start.length)))
    } catch (error) {
      if (!hasCode(error, 'damaged')) throw error
    } finally {
      this.#sources = paths.map((path) => {
        const stat = statOf(path)
        return [path, stat === undefined ? null : stampOf(stat, now)]
      })
    }
  }

  /** Those of the paths that the ignore rules match. */
  async ignored(paths: RawPath[]): Promise<Set<RawPath>> {
    // The dot keeps a name that begins with a colon from being read as a pattern.
    const start = `./${childOf(this.#prefix, '')}`
    const input = [toBytes(paths.map((path) => `${start}${path}\0`).join(''))]
    const output = await this.#ask(this.#gitDir, ['check-ignore', '--no-index', '-z', '--stdin'], input).catch(
      (error: Error) => Promise.reject(hasCode(error, 'damaged') ? new SnapshotError('failed', error.message) : error),
    )
    return new Set(fieldsOf(output).map((path) => path.slice(start.length)))
  }

  #ask(gitDir: string, args: string[], input?: Buffer[]): Promise<Buffer> {
    return askGit(this.#store, gitDir, this.#top, args, input)
  }
}
