// What a list of spans changed, path by path.
import { type RawPath, wayTo } from './names.ts'
import type { Store } from './store.ts'
import { readDifferences } from './trees.ts'
import type { Span } from './types.ts'
import { type Edit, same } from './versions.ts'

export interface NetEdit extends Edit {
  /** Someone else changed the path between two of the spans that did, or may have within one. */
  shared: boolean
}

export interface History {
  /** Sorted, so a folder comes before what is in it. */
  edits: NetEdit[]
  committed: boolean
}

export async function readHistory(store: Store, spans: Span[]): Promise<History> {
  const differences = await readDifferences(store, spans)
  const net = new Map<RawPath, NetEdit>()
  for (const [index, { edits }] of differences.entries()) {
    for (const edit of coveredByBoth(edits)) {
      const earlier = net.get(edit.path)
      const interrupted = earlier !== undefined && (earlier.shared || !same(earlier.after, edit.before))
      net.set(edit.path, { ...edit, before: (earlier ?? edit).before, shared: interrupted || !!spans[index]?.shared })
    }
  }
  const edits = [...net.values()].filter(({ before, after }) => !same(before, after)).sort(byPath)
  return { edits, committed: differences.some(({ committed }) => committed) }
}

export function byPath(one: Edit, other: Edit): number {
  return one.path < other.path ? -1 : 1
}

/**
 * Leaves out what either snapshot did not cover. A file that stops being ignored only seems to be new, and a restore
 * that believed it would delete the file.
 */
function coveredByBoth(edits: Edit[]): Edit[] {
  const unseen = new Set<RawPath>()
  for (const { path, before, after } of edits) {
    // What takes the place of a skipped thing of the other kind is no sighting of the same thing.
    for (const [side, other] of [
      [before, after],
      [after, before],
    ]) {
      if (side?.kind !== 'skipped') continue
      if (other === undefined || other.kind === 'skipped' || side.folder === (other.kind === 'folder')) unseen.add(path)
    }
  }
  const covered = (version: Edit['before']): Edit['before'] => (version?.kind === 'skipped' ? undefined : version)
  return edits
    .filter(({ path }) => !wayTo(path).some((place) => unseen.has(place)))
    .map(({ path, before, after }) => ({ path, before: covered(before), after: covered(after) }))
}
