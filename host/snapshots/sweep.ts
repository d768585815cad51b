// Finds the known files that have changed. That is most of a snapshot's time, so helpers share a large workspace.
import type { Helper } from './helpers.ts'
import type { RawPath } from './names.ts'
import type { Entry } from './scan.ts'
import { isFile } from './versions.ts'
import { type Update, Watched } from './watched.ts'

/** Fewer are not worth the threads. */
const SHARED_FROM = 5000

export class Sweeper {
  readonly #root: RawPath
  readonly #helpers: Helper[]
  readonly #own = new Watched()
  #isShared = false

  constructor(root: RawPath, helpers: Helper[]) {
    this.#root = root
    this.#helpers = helpers
  }

  /** Takes note of a snapshot's entries. `changed` are the paths at which they differ from those last noted. */
  async follow(entries: ReadonlyMap<RawPath, Entry>, changed?: Iterable<RawPath>): Promise<void> {
    const isShared = entries.size >= SHARED_FROM
    const paths = isShared === this.#isShared ? changed : undefined
    this.#isShared = isShared
    const length = isShared ? this.#helpers.length : 1
    const shares = Array.from({ length }, (): Update => ({ root: this.#root, anew: !paths, files: [], gone: [] }))
    for (const path of paths ?? entries.keys()) {
      // Any rule will do that spreads them evenly, and always gives a path to the same helper.
      const [{ files, gone }, entry] = [shares[path.length % length]!, entries.get(path)]
      if (isFile(entry?.version)) files.push([path, entry?.stamp])
      else gone.push(path)
    }
    if (isShared) await Promise.all(this.#helpers.map((helper, index) => helper.call('watch', shares[index]!)))
    else this.#own.update(shares[0]!)
  }

  async changed(): Promise<RawPath[]> {
    if (!this.#isShared) return this.#own.changed()
    return (await Promise.all(this.#helpers.map((helper) => helper.call('sweep')))).flat()
  }
}
