// Files with their stamps, kept ready to be looked at again and again.
import { onDisk, type RawPath } from './names.ts'
import { matches, type Stamp } from './stamps.ts'
import { statOf } from './versions.ts'

export interface Update {
  root: RawPath
  /** Whether all earlier updates are void. */
  anew: boolean
  files: [RawPath, Stamp | undefined][]
  gone: RawPath[]
}

export class Watched {
  readonly #files = new Map<RawPath, { place: string | Buffer; stamp: Stamp | undefined }>()

  update({ root, anew, files, gone }: Update): void {
    if (anew) this.#files.clear()
    for (const path of gone) this.#files.delete(path)
    for (const [path, stamp] of files) this.#files.set(path, { place: onDisk(root, path), stamp })
  }

  /** Those whose stamps no longer match. */
  changed(): RawPath[] {
    const changed: RawPath[] = []
    for (const [path, { place, stamp }] of this.#files) {
      const stat = statOf(place)
      if (stat === undefined || !matches(stamp, stat)) changed.push(path)
    }
    return changed
  }
}
