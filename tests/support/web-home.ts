// Scratch homes with the packed plugin installed: one real install per run, then a copy for each user.
import { cp, mkdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { stringify } from 'yaml'
import { pack } from '../../scripts/pack.ts'
import { scratchDirectory } from './web-cleanup.ts'
import { dshPlugin } from './web-process.ts'
import { writeSettings } from './web-settings.ts'

export type Profile = 'web' | 'headless'

export interface HomeOptions {
  profile?: Profile
  /** `false` for the stock host. */
  plugin?: boolean
  /** The sections of settings.yaml. */
  settings?: object
  /** Rows for the profile's cordis.patch.yml, such as `{ insert: [{ id, name: '/path/to/plugin.js' }] }`. */
  patch?: object[]
}

let tarball: Promise<string> | undefined
const templates: Partial<Record<Profile, Promise<string>>> = {}

/** The path of this run's tarball. */
export function packedPlugin(): Promise<string> {
  return (tarball ??= pack(scratchDirectory()))
}

export async function createHome({ profile = 'web', plugin = true, settings, patch }: HomeOptions = {}) {
  const home = scratchDirectory()
  if (plugin) await cp(await (templates[profile] ??= install(profile)), home, { recursive: true })
  if (patch) await writeFiles(home, { [`profiles/${profile}/cordis.patch.yml`]: stringify(patch) })
  await writeSettings(home, settings)
  return home
}

export async function writeFiles(directory: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    const path = join(directory, name)
    await mkdir(dirname(path), { recursive: true })
    await writeFile(path, text)
  }
}

async function install(profile: Profile): Promise<string> {
  const home = scratchDirectory()
  await dshPlugin(home, profile, 'add', '--prefer-offline', await packedPlugin())
  return home
}
