// Takes one loop's snapshots. It remembers the last, so that the next reads and stores only what changed.
import { readFileSync, statfsSync } from 'node:fs'
import { deserialize, serialize } from 'node:v8'
import { deflateSync, inflateSync } from 'node:zlib'
import { writeContents } from './bulk.ts'
import { SnapshotError } from './errors.ts'
import { git } from './git.ts'
import { onDisk, type RawPath, withAncestors } from './names.ts'
import { MovedIn } from './moved-in.ts'
import { type Entry, type Findings, type Scan, scan, type Workspace } from './scan.ts'
import { writeDurably } from './store.ts'
import { Sweeper } from './sweep.ts'
import { EMPTY_TREE } from './tree-editor.ts'
import { readDifferences, type Write } from './trees.ts'
import type { Snapshot } from './types.ts'
import { type Edit, inspect, same } from './versions.ts'

/** The store never takes the last of the disk. */
const RESERVE_BYTES = 50e6
/** A file that has outgrown the limit is stored up to this size when a restore is about to replace it. */
export const RESCUE_BYTES = 200e6
const BULK_BYTES = 4e6
/** The cache is only a head start for the next process, so it is written once this many entries are out of date. */
const CACHE_SLACK = 500

interface LastSnapshot extends Scan {
  snapshot: Snapshot
  heads?: string
}

export class Snapshotter {
  readonly #workspace: Workspace
  readonly #sweeper: Sweeper
  #since: string | undefined
  #last: LastSnapshot | undefined
  #cover: RawPath[] = []
  #movedIn: MovedIn | undefined
  #uncached = 0

  constructor(workspace: Workspace, since?: string) {
    this.#workspace = workspace
    this.#sweeper = new Sweeper(workspace.root, workspace.helpers)
    this.#since = since
  }

  /** What the last snapshot found. */
  get entries(): ReadonlyMap<RawPath, Entry> {
    return this.#last?.entries ?? new Map()
  }

  /** Trusts nothing that it has stored so far. */
  forget(): void {
    this.#last = undefined
  }

  /** The next snapshot covers these even if they are ignored. */
  coverNext(paths: RawPath[]): void {
    this.#cover = [...this.#cover, ...paths]
  }

  /** Fails as a snapshot would for want of git or of room, or past a limit, but reads and stores no file. */
  async probe(): Promise<void> {
    await git(this.#workspace.store, ['version'])
    await this.#scan(false)
  }

  /** `rescue` is stored even if large. `worked` is false if the loop has done nothing since the last snapshot. */
  async take({ rescue = [], worked = true }: { rescue?: RawPath[]; worked?: boolean } = {}): Promise<Snapshot> {
    const { store, writer } = this.#workspace
    const { previous, changed, gone, repositories, unreadBytes } = await this.#scan(worked)
    const { entries } = previous
    const large = new Set(
      rescue.filter((path) => !gone.has(path) && (changed.get(path) ?? entries.get(path))?.version?.kind !== 'folder'),
    )
    for (const path of large) changed.set(path, {})

    const heads = JSON.stringify(
      [...repositories].flatMap(([path, { head }]) => (head ? `${head} ${path}` : [])).sort(),
    )
    const removals = Array.from(gone, (path): Write => ({ path, before: entries.get(path)?.version }))
    const read = (into?: Buffer): Iterable<Write> =>
      changed
        .entries()
        .map(([path, entry]) => this.#read(path, entries.get(path), entry, large.has(path), into))
        .filter((write) => write !== undefined)
    const isBulk = unreadBytes > BULK_BYTES || large.size > 0
    const writes = [...removals, ...(isBulk ? await writeContents(this.#workspace, read) : read())]
    let { snapshot } = previous
    if (writes.length === 0 && heads === previous.heads) store.keep(snapshot.id)
    else snapshot = await writer.write(snapshot.id, writes, heads)

    for (const path of gone) entries.delete(path)
    for (const [path, entry] of changed) {
      if (entry.version === undefined) entries.delete(path)
      else entries.set(path, entry)
    }
    const following = this.#sweeper.follow(entries, previous === this.#last ? [...gone, ...changed.keys()] : undefined)
    this.#last = { snapshot, heads, entries, repositories }
    this.#since = snapshot.id
    this.#cover = []
    if (this.#uncached > CACHE_SLACK) this.#writeCache(this.#last)
    await following
    return snapshot
  }

  async #scan(worked: boolean): Promise<Findings & { previous: LastSnapshot }> {
    const { store, limits } = this.#workspace
    const last = this.#last && store.has(this.#last.snapshot.id) ? this.#last : undefined
    const previous = last ?? this.#readCache()
    const covered = last ? [] : await this.#coveredSince()
    const small = covered.filter(({ after }) => after?.kind === 'unstored' && after.size <= limits.fileBytes)
    const findings = await scan(this.#workspace, {
      previous,
      continues: last !== undefined,
      sweep: () => this.#sweeper.changed(),
      wanted: withAncestors([...this.#cover, ...covered.map(({ path }) => path)]),
      movedIn: (this.#movedIn ??= new MovedIn()),
      worked,
      movedEarlier: new Set(small.map(({ path }) => path)),
    })
    this.#requireSpace(findings.unreadBytes)
    return { ...findings, previous }
  }

  /** Reads the file if it may have changed, and completes its entry. */
  #read(path: RawPath, old: Entry | undefined, entry: Entry, large: boolean, into?: Buffer): Write | undefined {
    const { root, limits } = this.#workspace
    if (path === '') return undefined
    let content: Buffer | undefined
    if (entry.version === undefined) {
      const found = inspect(onDisk(root, path), large ? RESCUE_BYTES : limits.fileBytes, into)
      // If it has become a folder since the walk, the next snapshot will see that.
      if (found.version?.kind !== 'folder') entry.version = found.version
      content = found.content
      this.#uncached++
    }
    return same(old?.version, entry.version) ? undefined : { path, before: old?.version, after: entry.version, content }
  }

  async #coveredSince(): Promise<Edit[]> {
    const { store } = this.#workspace
    if (this.#since === undefined || !store.has(this.#since)) return []
    // After damage the snapshot may be unreadable, and that must not stop new ones.
    const [all] = await readDifferences(store, [{ from: EMPTY_TREE, to: this.#since }]).catch(() => [])
    return all?.edits.filter(({ after }) => after?.kind !== 'skipped') ?? []
  }

  #requireSpace(bytes: number): void {
    if (bytes === 0) return
    const { bavail, bsize } = statfsSync(this.#workspace.store.path)
    const free = bavail * bsize
    if (free < bytes + RESERVE_BYTES) throw new SnapshotError('disk-full', `${free} bytes are free`)
  }

  #readCache(): LastSnapshot {
    const { store } = this.#workspace
    try {
      const cached: Omit<LastSnapshot, 'repositories'> = deserialize(inflateSync(readFileSync(store.cache)))
      if (store.has(cached.snapshot.id)) return { ...cached, repositories: new Map() }
    } catch {
      // With no cache, every file is read.
    }
    return { snapshot: { id: EMPTY_TREE, content: EMPTY_TREE }, entries: new Map(), repositories: new Map() }
  }

  /** Without the folders' listings, which are quicker to read again than to store. */
  #writeCache({ snapshot, entries: all }: LastSnapshot): void {
    const entries = new Map(
      Array.from(all, ([path, entry]) => [path, entry.listing ? { version: entry.version } : entry]),
    )
    writeDurably(this.#workspace.store.cache, deflateSync(serialize({ snapshot, entries }), { level: 3 }))
    this.#uncached = 0
  }
}
