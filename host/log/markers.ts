// An empty file for each session whose loop is going, which tells a host the logs to open without listing them all.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import { namesIn, writeText } from '../settings/home.ts'

const SUFFIX = '.lock'

export class Markers {
  readonly #directory = dshHomePath('loop-leases')

  add(session: string): void {
    writeText(this.#path(session), '')
  }

  remove(session: string): void {
    rmSync(this.#path(session), { force: true })
  }

  list(): string[] {
    return namesIn(this.#directory)
      .filter((name) => name.endsWith(SUFFIX))
      .map((name) => decodeURIComponent(name.slice(0, -SUFFIX.length)))
  }

  #path(session: string): string {
    return join(this.#directory, encodeURIComponent(session) + SUFFIX)
  }
}
