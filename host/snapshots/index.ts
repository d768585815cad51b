// One loop's snapshots of its workspace. Every failure is a `SnapshotError`.
import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { relative, resolve, sep } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import pLimit from 'p-limit'
import { holds, realPath } from '../paths.ts'
import { asSnapshotError, SnapshotError } from './errors.ts'
import { toRaw } from './names.ts'
import { Presence } from './presence.ts'
import { type Lock, Store } from './store.ts'
import { Thread } from './thread.ts'
import type {
  Changes,
  Limits,
  Narrowing,
  Options,
  Patch,
  Preview,
  Restored,
  Reversal,
  Snapshot,
  Span,
} from './types.ts'
import { expireSnapshots, storesIn } from './upkeep.ts'

export { asSnapshotError, SnapshotError } from './errors.ts'
export type * from './types.ts'

export const LIMITS: Limits = { files: 200_000, bytes: 2 * 1024 ** 3, fileBytes: 10 * 1024 ** 2 }
const LOCK_POLL_MS = 25
const LOCK_WAIT_MS = 5 * 60_000

export class Snapshots {
  readonly #directory: string
  /** The workspace is itself one of the folders that must not be covered. */
  readonly #isHome: boolean
  readonly #store: Store
  readonly #thread: Thread
  readonly #inTurn = pLimit(1)
  #since: string | undefined
  #closed = false
  /** Settles when the workspace is no longer being written. */
  #writing: Promise<unknown> | undefined

  constructor({ root, directory, since, exclude = [], limits }: Options) {
    this.#directory = realPath(directory)
    this.#isHome = exclude.some((path) => realPath(path) === this.#directory)
    this.#store = Store.of(resolve(root), this.#directory)
    this.#since = since
    this.#thread = new Thread(() => ({
      store: this.#store.path,
      directory: this.#directory,
      excluded: [root, ...exclude].flatMap((path) => pathWithin(this.#directory, realPath(path)) || []).map(toRaw),
      limits: { ...LIMITS, ...limits },
      since: this.#since,
    }))
  }

  /** `worked` is false if the loop has done nothing since the last one. */
  async take(worked = true): Promise<Snapshot> {
    const snapshot = await this.#locked(() => this.#thread.call('take', worked))
    this.#since = snapshot.id
    return snapshot
  }

  /** Fails as a snapshot would, but without reading the files. */
  probe(): Promise<void> {
    return this.#locked(() => this.#thread.call('probe'))
  }

  narrow(span: Span, narrowing: Narrowing): Promise<Span> {
    return this.#locked(() => this.#thread.call('narrow', span, narrowing))
  }

  changes(spans: Span[], paths?: string[]): Promise<Changes> {
    return this.#thread.call('changes', spans, paths)
  }

  patch(spans: Span[], maxBytes: number, paths?: string[]): Promise<Patch> {
    return this.#thread.call('patch', spans, maxBytes, paths)
  }

  /** How to name the file at this absolute path, if the last snapshot did not cover it. */
  async uncovered(path: string): Promise<string | undefined> {
    const inner = pathWithin(this.#directory, realPath(path))
    return inner !== undefined && (await this.#thread.call('covers', inner)) ? undefined : (inner ?? path)
  }

  /** `name` tells a loop from the others in the workspace. */
  presence(name: string): Presence {
    const presence = new Presence(this.#store.writers, name)
    this.#thread.isNeeded = () => presence.isAtWork
    return presence
  }

  /** A file's text in one snapshot, if that stores it. */
  read(id: string, path: string): Promise<string | undefined> {
    return this.#thread.call('read', id, path)
  }

  /** What `restore` would do. */
  preview(reversal: Reversal): Promise<Preview> {
    return this.#locked(() => this.#thread.call('preview', reversal))
  }

  /** Happens once for each `key`: asked again, also after a kill, it finishes the job and gives the same answer. */
  restore(key: string, reversal: Reversal): Promise<Restored> {
    return this.#locked(() => this.#write(this.#thread.call('restore', key, reversal)))
  }

  /** Reverses, with force, only while `work` runs. That may compare and read, but not take or restore. A file that is saved meanwhile stays as saved. */
  trial<T>(reversal: Reversal, work: (preview: Preview) => Promise<T>): Promise<T> {
    const run = async (): Promise<T> => {
      try {
        return await work(await this.#thread.call('beginTrial', reversal))
      } finally {
        await this.#thread.call('recover')
      }
    }
    return this.#locked(() => this.#write(run()))
  }

  /** Finishes a restore, or ends a trial, that a kill cut short. Whatever else looks at the workspace does so first. */
  async recover(): Promise<void> {
    if (existsSync(this.#store.journal)) await this.#locked(() => this.#write(this.#thread.call('recover')))
  }

  /** Gives up a snapshot under way, but lets a restore or a trial finish. */
  async close(): Promise<void> {
    this.#closed = true
    await this.#writing
    await this.#thread.end()
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close()
  }

  #write<T>(work: Promise<T>): Promise<T> {
    this.#writing = work.catch(() => {})
    return work
  }

  #locked<T>(work: () => Promise<T>): Promise<T> {
    return this.#inTurn(async () => {
      const lock = await this.#lock().catch((error: unknown) => Promise.reject(asSnapshotError(error)))
      try {
        if (this.#closed) throw new SnapshotError('failed', 'the snapshots are closed')
        return await work()
      } finally {
        lock?.close()
      }
    })
  }

  /** `undefined` once closed. */
  async #lock(): Promise<Lock | undefined> {
    if (this.#isHome || holds(this.#directory, realPath(homedir()))) {
      throw new SnapshotError('home', `${this.#directory} is or holds the home directory`)
    }
    for (let waited = 0; !this.#closed; waited += LOCK_POLL_MS) {
      const lock = this.#store.tryLock()
      if (lock !== undefined) return lock
      if (waited >= LOCK_WAIT_MS) throw new SnapshotError('busy', 'another loop is using the snapshots of this folder')
      await sleep(LOCK_POLL_MS)
    }
    return undefined
  }
}

/** Finishes what a kill cut short in any workspace, and lets old snapshots go. */
export async function tendStores(root: string, now?: number): Promise<void> {
  const unfinished = (await storesIn(root)).filter(({ journal }) => existsSync(journal))
  const recoveries = unfinished.map(async ({ journal }) => {
    const snapshots = new Snapshots({ root, directory: JSON.parse(readFileSync(journal, 'utf8')).directory })
    await snapshots.recover().finally(() => snapshots.close())
  })
  await Promise.allSettled(recoveries)
  await expireSnapshots(root, now)
  await Promise.all(recoveries)
}

function pathWithin(folder: string, path: string): string | undefined {
  return holds(folder, path) ? relative(folder, path).replaceAll(sep, '/') : undefined
}
