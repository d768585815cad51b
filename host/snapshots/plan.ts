// Works out the edits that take a history back, given what the workspace holds now. It touches nothing.
import { byPath, type NetEdit } from './history.ts'
import { ancestorsOf, type RawPath } from './names.ts'
import type { Entry } from './scan.ts'
import { changesFile, type Edit, isStored, same, type Version } from './versions.ts'

export interface Plan {
  /** Sorted. Each `before` is what is there now. */
  edits: Edit[]
  conflicts: RawPath[]
  unrestorable: RawPath[]
}

type Present = ReadonlyMap<RawPath, Entry>

/** Nothing is overwritten or deleted unless the store holds it, so that a redo can always bring it back. */
export function planReversal(history: NetEdit[], present: Present): Plan {
  const now = (path: RawPath): Version | undefined => present.get(path)?.version
  const recorded = new Map(history.map((edit) => [edit.path, edit]))
  const targets = new Map<RawPath, Version | undefined>()
  const unrestorable: RawPath[] = []
  const isOurs = (path: RawPath): boolean => {
    const edit = recorded.get(path)
    return edit !== undefined && !edit.shared && same(edit.after, now(path))
  }

  for (const { path, before: wanted } of history) {
    const current = now(path)
    if (same(current, wanted)) continue
    if (wanted === undefined) {
      if (isStored(current)) targets.set(path, undefined)
      else if (current?.kind === 'unstored') unrestorable.push(path)
      continue
    }
    // Someone else's change to a folder's mode is no reason to refuse, and stays.
    if (wanted.kind === 'folder' && current?.kind === 'folder' && !isOurs(path)) continue
    const missing = ancestorsOf(path).filter((folder) => now(folder)?.kind !== 'folder')
    const displaced = wanted.kind !== 'folder' && current?.kind === 'folder' ? inside(path, present) : []
    if (wanted.kind === 'unstored' || ![...missing, path, ...displaced].every((place) => isHeld(place, displaced))) {
      if (wanted.kind !== 'folder') unrestorable.push(path)
      continue
    }
    for (const folder of missing) if (!targets.get(folder)) targets.set(folder, { kind: 'folder', mode: 0o755 })
    for (const place of displaced) targets.set(place, undefined)
    targets.set(path, wanted)
  }

  function isHeld(path: RawPath, displaced: RawPath[]): boolean {
    const { version, listing } = present.get(path) ?? {}
    if (version?.kind === 'folder') return !listing?.hasGit || displaced.length === 0
    return version === undefined || isStored(version)
  }

  // A folder that the history made goes once it is empty. Innermost first.
  for (const { path, before } of history.toReversed()) {
    const listing = present.get(path)?.listing
    if (before !== undefined || listing === undefined || listing.hasGit || targets.has(path)) continue
    const emptied = listing.paths.every((child) => targets.has(child) && targets.get(child) === undefined)
    if (emptied) targets.set(path, undefined)
  }

  const edits = Array.from(targets, ([path, after]) => ({ path, before: now(path), after })).sort(byPath)
  const conflicts = edits.filter((edit) => changesFile(edit) && !isOurs(edit.path))
  return { edits, conflicts: conflicts.map(({ path }) => path), unrestorable }
}

/** The folder and everything in it. */
function inside(folder: RawPath, present: Present): RawPath[] {
  return [folder, ...(present.get(folder)?.listing?.paths ?? []).flatMap((path) => inside(path, present))]
}
