// One lock file for each session whose loop is going, so that two hosts on one home never both run it.
//
// The lock is the operating system's, so a killed host frees it at once and a waiting loop needs no heartbeat. The
// file is empty. One that is left behind only tells the next boot which log to look at.
import { closeSync, existsSync, fstatSync, mkdirSync, openSync, readdirSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import type * as Locks from 'fs-native-extensions'
import type { World } from '../core/decide.ts'

const SUFFIX = '.lock'

/** Loaded on first use: it is a native addon, and a platform without one must lose only this feature. */
function locks(): typeof Locks {
  return createRequire(import.meta.url)('fs-native-extensions') as typeof Locks
}

export class Leases {
  readonly #directory = dshHomePath('loop-leases')
  readonly #held = new Map<string, number>()

  take(session: string): World['lease'] {
    if (this.#held.has(session)) return 'held'
    try {
      const { tryLock } = locks()
      mkdirSync(this.#directory, { recursive: true })
      const descriptor = openSync(this.#path(session), 'a+')
      // With no link left, the holder gave the lease up between our open and our lock.
      const won = tryLock(descriptor) && fstatSync(descriptor).nlink > 0
      if (won) this.#held.set(session, descriptor)
      else closeSync(descriptor)
      return won ? 'held' : 'taken'
    } catch {
      return 'unavailable'
    }
  }

  /** What `take` would answer, leaving things as they were. */
  probe(session: string): World['lease'] {
    if (this.#held.has(session)) return 'held'
    const marked = existsSync(this.#path(session))
    const lease = this.take(session)
    if (marked) this.unlock(session)
    else this.release(session)
    return lease
  }

  /** The loop has stopped going, so there is nothing for the next boot to look at. */
  release(session: string): void {
    if (this.#held.has(session)) rmSync(this.#path(session), { force: true })
    this.unlock(session)
  }

  /** Leaves the file for the next boot. */
  unlock(session: string): void {
    const descriptor = this.#held.get(session)
    if (descriptor !== undefined) closeSync(descriptor)
    this.#held.delete(session)
  }

  unlockAll(): void {
    for (const session of this.#held.keys()) this.unlock(session)
  }

  marked(): string[] {
    const names = existsSync(this.#directory) ? readdirSync(this.#directory) : []
    return names
      .filter((name) => name.endsWith(SUFFIX))
      .map((name) => decodeURIComponent(name.slice(0, -SUFFIX.length)))
  }

  #path(session: string): string {
    return join(this.#directory, encodeURIComponent(session) + SUFFIX)
  }
}
