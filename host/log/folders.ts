// A small file for each session with a live loop, which tells every host on this home where that loop works.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { putsFilesBack } from '../../core/features/judging/rules.ts'
import type { Neighbour } from '../../core/features/neighbours/rule.ts'
import { isLive, type Loop } from '../../core/loop/state.ts'
import { holds, realPath } from '../paths.ts'
import { dataPath, namesIn, parseJson, readText, writeText } from '../settings/home.ts'

const claimSchema = z.object({ session: z.string(), directory: z.string(), exclusive: z.boolean(), since: z.number() })
type Claim = z.infer<typeof claimSchema>

export class Folders {
  readonly #root = dataPath('folders')

  /** Brings the session's claim into line with its loop. A fork has none until it is resumed. */
  update(session: string, loop: Loop, now: number): void {
    const name = encodeURIComponent(session)
    const path = join(this.#root, name)
    if (!isLive(loop) || loop.session !== session || loop.directory === null) return rmSync(path, { force: true })
    const held = this.#read(name)
    const wanted = { directory: realPath(loop.directory), exclusive: putsFilesBack(loop.plan) }
    if (held?.directory === wanted.directory && held.exclusive === wanted.exclusive) return
    writeText(path, JSON.stringify({ session, ...wanted, since: now }))
  }

  neighbours(session: string, directory: string): Neighbour[] {
    const claims = namesIn(this.#root).flatMap((name) => this.#read(name) ?? [])
    const mine = claims.find((claim) => claim.session === session)
    const here = realPath(directory)
    return claims
      .filter((claim) => claim !== mine && (holds(here, claim.directory) || holds(claim.directory, here)))
      .map(({ since, ...claim }) => ({ ...claim, earlier: since <= (mine?.since ?? Infinity) }))
  }

  /** Another host may be removing the file, or writing it. */
  #read(name: string): Claim | undefined {
    return claimSchema.safeParse(parseJson(readText(join(this.#root, name)))).data
  }
}
