// Walks the workspace and finds what is covered, reading no file. Git is asked only about names that are new.
import { readdirSync, type Stats } from 'node:fs'
import { basename, dirname, join, relative, sep } from 'node:path'
import { hasCode, SnapshotError } from './errors.ts'
import type { Helper } from './helpers.ts'
import { childOf, onDisk, parentOf, type RawPath, toRaw, toShown, wayTo } from './names.ts'
import type { MovedIn } from './moved-in.ts'
import { Repository } from './repository.ts'
import { matches, type Stamp, stampOf } from './stamps.ts'
import type { Store } from './store.ts'
import type { SnapshotWriter } from './trees.ts'
import type { Limits } from './types.ts'
import { isFile, isStored, permissions, statOf, unstored, type Version } from './versions.ts'

export interface Workspace {
  store: Store
  directory: string
  /** The same, as bytes. */
  root: RawPath
  excluded: Set<RawPath>
  limits: Limits
  helpers: Helper[]
  writer: SnapshotWriter
}

export interface Entry {
  /** Absent for a file that has to be read. */
  version?: Version
  stamp?: Stamp
  listing?: Listing
  isMovedIn?: true
}

interface Listing {
  paths: RawPath[]
  hasGit: boolean
  hasRules: boolean
  /** Those of the paths that are not known files, once a later walk has worked that out. */
  others?: RawPath[]
}

export interface Scan {
  entries: Map<RawPath, Entry>
  /** By the folder that each governs. */
  repositories: Map<RawPath, Repository>
}

export interface Findings extends Pick<Scan, 'repositories'> {
  /** How the entries differ from the previous scan's. Each folder comes before what is in it. */
  changed: Map<RawPath, Entry>
  gone: Set<RawPath>
  unreadBytes: number
}

export interface ScanRequest {
  previous: Scan
  /** Whether `previous` is this loop's. If so, what it covered stays covered. If not, only its stamps are of use. */
  continues: boolean
  /** Finds the changed ones among the files of `previous`. */
  sweep: () => Promise<RawPath[]>
  /** Covered even if ignored. Holds their folders too. */
  wanted: Set<RawPath>
  movedIn: MovedIn
  /** Whether the loop has been at work since `previous`. */
  worked: boolean
  /** What an earlier process found to have been moved in. */
  movedEarlier: Set<RawPath>
}

/** The ignore rules that hold in a folder. */
interface Scope {
  repository: Repository
  /** Where the repository's paths start in ours. */
  offset: number
  changed: boolean
}

interface Found {
  path: RawPath
  stat: Stats
  scope: Scope
  old: Entry | undefined
}

export function scan(workspace: Workspace, request: ScanRequest): Promise<Findings> {
  return new Walk(workspace, request).run()
}

class Walk {
  readonly #workspace: Workspace
  readonly #request: ScanRequest
  readonly #now = Date.now()
  readonly #changed = new Map<RawPath, Entry>()
  readonly #gone: Set<RawPath>
  readonly #repositories = new Map<RawPath, Repository>()
  readonly #refreshing: Promise<void>[] = []
  /** Waiting for git to say whether they are ignored. */
  readonly #undecided: Found[] = []
  /** Known to be ignored, and waiting for git to say whether they are tracked. */
  readonly #ignored: Found[] = []
  readonly #scopes = new Map<RawPath, Scope>()
  #files = 0
  #bytes = 0
  #unreadBytes = 0

  constructor(workspace: Workspace, request: ScanRequest) {
    this.#workspace = workspace
    this.#request = request
    // What another loop or process saw is gone unless this walk finds it.
    this.#gone = new Set(request.continues ? [] : request.previous.entries.keys())
  }

  async run(): Promise<Findings> {
    const { store, directory } = this.#workspace
    const stat = statOf(directory)
    if (!stat?.isDirectory()) throw new SnapshotError('no-directory', `${directory} is not a folder`)
    const { previous, continues, sweep } = this.#request
    const repository = previous.repositories.get('') ?? (await enclosingRepository(store, directory))
    // The walk takes the known files for unchanged, while other threads find out which are not.
    const sweeping = continues ? sweep() : Promise.resolve([])
    // The walk may throw before it awaits this.
    sweeping.catch(() => {})
    if (continues) for (const entry of previous.entries.values()) this.#countKnown(entry, 1)
    this.#enter({ path: '', stat, scope: this.#scopeOf('', repository), old: previous.entries.get('') })
    await this.#settle()
    for (const path of await sweeping) this.#revisit(path)
    await this.#settle()
    this.#checkLimits()
    return {
      changed: this.#changed,
      gone: this.#gone,
      repositories: this.#repositories,
      unreadBytes: this.#unreadBytes,
    }
  }

  async #settle(): Promise<void> {
    while (this.#refreshing.length + this.#undecided.length + this.#ignored.length > 0) {
      await Promise.all(this.#refreshing.splice(0))
      await this.#decide()
    }
  }

  async #decide(): Promise<void> {
    const groups = Map.groupBy(this.#undecided.splice(0), ({ scope }) => scope.repository)
    const ignored = this.#ignored.splice(0)
    for (const [repository, group] of groups) {
      const matched = await repository.ignored(group.map(pathInRepository))
      for (const found of group) {
        if (matched.has(pathInRepository(found))) ignored.push(found)
        else this.#cover(found)
      }
      this.#checkLimits(2)
    }
    for (const found of ignored) {
      if (found.scope.repository.tracked.has(pathInRepository(found))) this.#cover(found)
      else this.#skip(found)
    }
  }

  #scopeOf(folder: RawPath, repository: Repository): Scope {
    this.#repositories.set(folder, repository)
    const changed = repository.isStale()
    if (changed) {
      const refreshed = repository.refresh()
      // The walk may throw before it awaits this.
      refreshed.catch(() => {})
      this.#refreshing.push(refreshed)
    }
    return { repository, offset: childOf(folder, '').length, changed }
  }

  #enter(found: Found): void {
    const { path, stat, old } = found
    const { previous, continues } = this.#request
    const unchanged = old?.listing !== undefined && matches(old.stamp, stat)
    const listing = unchanged ? old.listing : this.#list(path)
    if (listing === undefined) return this.#skip(found)
    const version: Version = { kind: 'folder', mode: permissions(stat) }
    this.#record(found, unchanged ? old : { version, stamp: stampOf(stat, this.#now), listing })

    let { scope } = found
    // Git cannot be told of a repository whose path is not UTF-8. The outer one's rules hold there.
    if (listing.hasGit && path !== '' && toRaw(toShown(path)) === path) {
      const { store, directory } = this.#workspace
      scope = this.#scopeOf(
        path,
        previous.repositories.get(path) ?? new Repository(store, join(directory, toShown(path))),
      )
    } else if (path !== '' && previous.repositories.has(path)) scope = { ...scope, changed: true }
    if (this.#rulesChanged(path, listing)) scope = { ...scope, changed: true }
    this.#scopes.set(path, scope)

    const isSwept = (child: RawPath): boolean => continues && isFile(previous.entries.get(child)?.version)
    const children = unchanged ? (listing.others ??= listing.paths.filter((child) => !isSwept(child))) : listing.paths
    for (const child of children) if (!isSwept(child)) this.#visit(child, scope)
  }

  #revisit(path: RawPath): void {
    const scope = this.#scopes.get(parentOf(path))
    if (scope === undefined || this.#gone.has(path)) return
    this.#forget(path)
    this.#visit(path, scope)
  }

  /** The path and all that was in it are gone, unless the walk finds them again. */
  #forget(path: RawPath): void {
    const old = this.#request.previous.entries.get(path)
    if (old === undefined || this.#gone.has(path)) return
    this.#gone.add(path)
    this.#countKnown(old, -1)
    for (const child of old.listing?.paths ?? []) this.#forget(child)
  }

  #list(folder: RawPath): Listing | undefined {
    try {
      const names = readdirSync(onDisk(this.#workspace.root, folder), 'latin1')
      const paths = names.filter((name) => name.toLowerCase() !== '.git').map((name) => childOf(folder, name))
      return { paths, hasGit: names.includes('.git'), hasRules: names.includes('.gitignore') }
    } catch (error) {
      if (folder !== '' && hasCode(error, 'EACCES', 'EPERM', 'ENOENT', 'ENOTDIR')) return undefined
      throw error
    }
  }

  #rulesChanged(folder: RawPath, { hasRules }: Listing): boolean {
    const path = childOf(folder, '.gitignore')
    const old = this.#request.previous.entries.get(path)
    const stat = hasRules ? statOf(onDisk(this.#workspace.root, path)) : undefined
    return stat === undefined ? old !== undefined : !matches(old?.stamp, stat)
  }

  #visit(path: RawPath, scope: Scope): void {
    const { previous, continues, wanted } = this.#request
    const old = previous.entries.get(path)
    const stat = statOf(onDisk(this.#workspace.root, path))
    if (stat === undefined) return this.#forget(path)
    const found = { path, stat, scope, old }
    const folder = stat.isDirectory()
    const known = continues ? old?.version : undefined
    if (this.#workspace.excluded.has(path) || !(folder || stat.isFile() || stat.isSymbolicLink())) this.#skip(found)
    else if ((known !== undefined && known.kind !== 'skipped') || wanted.has(path)) this.#cover(found)
    else if (known?.folder === folder && !scope.changed && matches(old?.stamp, stat)) {
      this.#ignored.push(found)
    } else this.#undecided.push(found)
    // What has moved may be counted twice for a while.
    this.#checkLimits(2)
  }

  #record({ path, old }: Found, entry: Entry): void {
    this.#gone.delete(path)
    if (entry === old) return
    this.#changed.set(path, entry)
    if (old?.listing === undefined) return
    const left = new Set(entry.listing?.paths)
    for (const child of old.listing.paths) if (!left.has(child)) this.#forget(child)
  }

  #skip(found: Found): void {
    const version: Version = { kind: 'skipped', folder: found.stat.isDirectory() }
    this.#record(found, { version, stamp: stampOf(found.stat, this.#now) })
  }

  #cover(found: Found): void {
    const { stat, old } = found
    if (stat.isDirectory()) return this.#enter(found)
    const size = this.#count(stat.size)
    if (this.#wasMovedIn(found)) {
      return this.#record(found, { version: unstored(stat), stamp: stampOf(stat, this.#now), isMovedIn: true })
    }
    const unchanged = old !== undefined && isStored(old.version) && matches(old.stamp, stat)
    this.#record(found, unchanged ? old : { stamp: stampOf(stat, this.#now) })
    if (!unchanged) this.#unreadBytes += size
  }

  #wasMovedIn({ path, stat }: Found): boolean {
    const { previous, continues, movedIn, worked, movedEarlier } = this.#request
    if (movedEarlier.has(path)) movedIn.remember(stat)
    // One that has only stopped being ignored has not moved.
    const wasHere = (place: RawPath): boolean => previous.entries.get(place)?.version?.kind === 'skipped'
    return movedIn.has(stat, continues && worked && !wayTo(path).some(wasHere))
  }

  /** Counts a file against the limits, and returns how much of it is stored. */
  #count(bytes: number, sign = 1): number {
    const size = bytes > this.#workspace.limits.fileBytes ? 0 : bytes
    this.#files += sign
    this.#bytes += sign * size
    return size
  }

  /** A file with no stamp is sure to be visited, which counts its size. */
  #countKnown({ version, stamp }: Entry, sign: number): void {
    if (isFile(version)) this.#count(stamp?.size ?? 0, sign)
  }

  #checkLimits(allowance = 1): void {
    const { files, bytes } = this.#workspace.limits
    if (Math.max(this.#files, this.#undecided.length) > allowance * files) {
      throw new SnapshotError('too-many-files', `more than ${files} files`)
    }
    if (this.#bytes > allowance * bytes) throw new SnapshotError('too-large', `more than ${bytes} bytes`)
  }
}

function pathInRepository({ path, scope }: Found): RawPath {
  return path.slice(scope.offset)
}

/** The repository that the workspace is part of. One that ignores the whole workspace has no say. */
async function enclosingRepository(store: Store, directory: string): Promise<Repository> {
  let top = directory
  while (statOf(join(top, '.git')) === undefined && dirname(top) !== top) top = dirname(top)
  if (top === directory || statOf(join(top, '.git')) === undefined) return new Repository(store, directory)
  const from = (folder: string): Repository => new Repository(store, top, relative(top, folder).replaceAll(sep, '/'))
  const parent = from(dirname(directory))
  await parent.refresh()
  const ignored = await parent.ignored([toRaw(basename(directory))])
  return ignored.size > 0 ? new Repository(store, directory) : from(directory)
}
