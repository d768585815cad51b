// Knows a file that is older than the loop and that was moved in from where no snapshot looks.
//
// It may be the only copy of an ignored secret or data set, so it is listed but never stored, deleted or replaced.
import type { Stats } from 'node:fs'

export class MovedIn {
  readonly #began = Date.now()
  readonly #covered = new Set<number>()
  readonly #moved = new Set<number>()

  /** `suspect` says that the loop's work may have moved the file here. */
  has(stat: Stats, suspect: boolean): boolean {
    const { ino, nlink, birthtimeMs, mtimeMs } = stat
    const old = (birthtimeMs || mtimeMs) < this.#began
    if (old && (this.#moved.has(ino) || (suspect && nlink === 1 && !this.#covered.has(ino)))) {
      this.remember(stat)
      return true
    }
    this.#covered.add(ino)
    return false
  }

  remember({ ino }: Stats): void {
    this.#moved.add(ino)
  }
}
