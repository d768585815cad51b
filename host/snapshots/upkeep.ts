// Keeps stores small and sound: merges packs, mends damage, and lets old snapshots go. Each needs the store's lock.
import { createReadStream, existsSync } from 'node:fs'
import { readdir, rm, stat } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { hasCode } from './errors.ts'
import { git } from './git.ts'
import { LOCK, Store } from './store.ts'

const KEPT_MS = 14 * 24 * 60 * 60 * 1000
/** Each snapshot adds a pack, and git looks through them all. */
const MAX_PACKS = 40

export async function compact(store: Store): Promise<void> {
  if ((await packsOf(store)).length <= MAX_PACKS) return
  const leftByKills = (await namesIn(store.packs)).filter((name) => /^\.?tmp|\.keep$/.test(name))
  for (const name of leftByKills) await rm(join(store.packs, name), { force: true })
  // The snapshots are whole without it, and git before 2.32 lacks the option.
  await git(store, ['repack', '-d', '-n', '-q', '--geometric=2']).catch(() => {})
}

/** Takes out each pack that is damaged, and saves what it can of it. Git would trust it, and not store a file again. */
export async function mend(store: Store): Promise<void> {
  await rm(store.cache, { force: true })
  await rm(join(store.path, 'HEAD'), { force: true })
  await rm(join(store.path, 'config'), { force: true })
  store.create()
  for (const pack of await packsOf(store)) {
    try {
      await git(store, ['verify-pack', `${pack}.idx`])
    } catch (error) {
      if (!hasCode(error, 'damaged')) throw error
      await rm(`${pack}.idx`, { force: true })
      await git(store, ['unpack-objects', '-q', '-r'], {
        input: createReadStream(`${pack}.pack`),
        allow: [1, 128],
      })
      await rm(`${pack}.pack`)
    }
  }
  await rm(store.damage)
}

/** Removes what is older than 14 days from every store under `root`. A store that is in use waits for the next time. */
export async function expireSnapshots(root: string, now = Date.now()): Promise<void> {
  const failures: unknown[] = []
  for (const store of await storesIn(root))
    await expireIfFree(store, now - KEPT_MS).catch((error) => failures.push(error))
  if (failures.length > 0) throw new AggregateError(failures, 'some snapshots could not be removed')
}

export async function storesIn(root: string): Promise<Store[]> {
  const names = (await namesIn(root)).filter((name) => /^[\da-f]+$/.test(name))
  return names.map((name) => new Store(join(root, name)))
}

async function expireIfFree(store: Store, cutoff: number): Promise<void> {
  const lock = store.tryLock()
  if (lock === undefined) return
  try {
    // A restore whose workspace has not come back in all that time is given up.
    if (existsSync(store.journal) && (await stat(store.journal)).mtimeMs < cutoff) await rm(store.journal)
    if (!existsSync(store.journal)) await expire(store, cutoff)
  } finally {
    lock.close()
  }
}

async function expire(store: Store, cutoff: number): Promise<void> {
  for (const folder of [store.patches, store.receipts]) await removeOlder(folder, cutoff)
  const removed = await removeOlder(store.kept, cutoff)
  const kept = await namesIn(store.kept)
  if (kept.length === 0) {
    // A live loop's mark may be among them.
    await removeOlder(store.writers, cutoff)
    const names = (await namesIn(store.path)).filter((name) => name !== LOCK && name !== basename(store.writers))
    for (const name of names) await rm(join(store.path, name), { recursive: true, force: true })
    return
  }
  if (removed === 0) return
  const input = [Buffer.from(kept.map((id) => `${id}\n`).join(''))]
  const pack = await git(store, ['pack-objects', '--revs', '-q', join(store.packs, 'pack')], { input })
  const objects = join(store.path, 'objects')
  const outdated = [
    ...(await namesIn(store.packs))
      .filter((name) => !name.includes(pack.toString().trim()))
      .map((name) => `pack/${name}`),
    ...(await namesIn(objects)).filter((name) => name !== 'pack'),
  ]
  for (const name of outdated) await rm(join(objects, name), { recursive: true, force: true })
}

async function removeOlder(folder: string, cutoff: number): Promise<number> {
  let removed = 0
  for (const name of await namesIn(folder)) {
    if ((await stat(join(folder, name))).mtimeMs >= cutoff) continue
    await rm(join(folder, name), { recursive: true, force: true })
    removed++
  }
  return removed
}

export async function packsOf(store: Store): Promise<string[]> {
  const names = (await namesIn(store.packs)).filter((name) => name.endsWith('.pack'))
  return names.map((name) => join(store.packs, name.slice(0, -'.pack'.length)))
}

async function namesIn(folder: string): Promise<string[]> {
  return existsSync(folder) ? await readdir(folder) : []
}
