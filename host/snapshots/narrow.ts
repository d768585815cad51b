// Cuts a span down to some of its changes, where the rest are someone else's.
import { readHistory } from './history.ts'
import { onDisk, type RawPath, toShown, wayTo, withAncestors } from './names.ts'
import type { Workspace } from './scan.ts'
import type { Narrowing, Span } from './types.ts'
import { statOf } from './versions.ts'

/** The new span ends in a state that the workspace may never have been in. */
export async function narrow({ store, root, writer }: Workspace, span: Span, narrowing: Narrowing): Promise<Span> {
  const { edits } = await readHistory(store, [span])
  const named = new Set('paths' in narrowing ? narrowing.paths : [])
  const isKept = (path: RawPath): boolean =>
    'until' in narrowing ? changedAt(root, path) <= narrowing.until : named.has(toShown(path))
  const kept = withAncestors(edits.map(({ path }) => path).filter(isKept))
  const chosen = edits.filter(({ path }) => kept.has(path))
  if (chosen.length === edits.length) return span
  return { ...span, to: chosen.length === 0 ? span.from : (await writer.write(span.from, chosen)).id }
}

/** What is gone went no later than the nearest folder that is left last changed. */
function changedAt(root: RawPath, path: RawPath): number {
  for (const place of ['', ...wayTo(path)].toReversed()) {
    const stat = statOf(onDisk(root, place))
    if (stat !== undefined) return stat.ctimeMs
  }
  return Infinity
}
