// Makes `enabled: false` in one profile hold for the whole home, and for loops whose sessions are not open.
import { existsSync, watch } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import { isTable } from '../../core/command/settings.ts'
import { ROW } from './config.ts'
import { dataPath, namesIn, parseYaml, readText, writeText } from './home.ts'

const PATCH_FILE = 'cordis.patch.yml'

export function profileName(ctx: Context): string | undefined {
  const profile: { name: string } | undefined = ctx.get('profileContext')
  return profile?.name
}

export class KillSwitch {
  readonly #profiles = dshHomePath('profiles')
  readonly #stamp = dataPath('switched-off')
  readonly #own: string | undefined
  readonly #patches = new Map<string, { text: string | undefined; off: boolean }>()

  constructor(ctx: Context, changed: () => void) {
    this.#own = profileName(ctx)
    const directories = this.#others().map((name) => `${this.#profiles}/${name}`)
    for (const directory of directories.filter(existsSync)) {
      ctx.effect(() => {
        const watcher = watch(directory, { persistent: false }, (_event, file) => file === PATCH_FILE && changed())
        watcher.on('error', () => watcher.close())
        return () => watcher.close()
      })
    }
  }

  /** Another profile that has loops switched off. Its file is read, since its host may not be running. */
  offIn(): string | undefined {
    return this.#others().find((name) => {
      const text = readText(`${this.#profiles}/${name}/${PATCH_FILE}`)
      const known = this.#patches.get(name)
      const off = known !== undefined && known.text === text ? known.off : switchesOff(parseYaml(text))
      this.#patches.set(name, { text, off })
      return off
    })
  }

  /** Remembers that loops are off, so that one in a closed session still ends if they are on when it opens. */
  remember(now: number): void {
    writeText(this.#stamp, String(now))
  }

  lastOff(now: number): number {
    const stamp = Number(readText(this.#stamp) ?? 0)
    if (!(stamp > now)) return stamp
    // The clock has been set back. Loops that start from here on must not count as older than the stamp.
    this.remember(now)
    return now
  }

  #others(): string[] {
    return namesIn(this.#profiles).filter((name) => name !== this.#own && !name.startsWith('.'))
  }
}

/** A row's `config` replaces that of the rows before it. */
function switchesOff(patch: unknown): boolean {
  const rows = Array.isArray(patch) ? patch.filter(isTable) : []
  const config = rows.findLast((row) => row.id === ROW && 'config' in row)?.config
  return isTable(config) && config.enabled === false
}
