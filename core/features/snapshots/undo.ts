// Undo and redo as the fold sees them: asked for, carried out, and told to the next round.
import type { Change, Fact } from '../../loop/facts.ts'
import type { Loop } from '../../loop/state.ts'
import type { Step, World } from '../../loop/step.ts'
import type { Names, Preview, RestoreResult, SnapshotFact, SnapshotFailure, Span, WorkspaceState } from './state.ts'
import { snapshotsLost } from './recording.ts'

const NAMED_FILES = 20
const TOLD_FILES = 5
const KEPT_NOTES = 4

export function isSnapshotFact(fact: Fact): fact is Fact & SnapshotFact {
  return ['touched', 'strayed', 'unseen', 'restoring', 'restored'].includes(fact.type)
}

/** These facts also concern a loop that has ended. */
export function foldWorkspace(workspace: WorkspaceState, fact: Fact & SnapshotFact): WorkspaceState {
  const { pending } = workspace
  switch (fact.type) {
    case 'touched': {
      const latest = { id: fact.span.to, content: fact.content, round: fact.round }
      return { ...workspace, latest, touches: workspace.touches + 1 }
    }
    case 'strayed':
      return workspace
    case 'unseen':
      return {
        ...workspace,
        trouble: { code: fact.code, detail: fact.detail },
        pending: pending && { ...pending, held: true },
      }
    case 'restoring': {
      const asked = { restore: fact.restore, automatic: fact.by === 'driver', held: false }
      return { ...workspace, restores: workspace.restores + 1, pending: asked }
    }
    case 'restored': {
      const notes = fact.files.count > 0 && fact.outcome === 'restored' ? [noteOf(fact)] : []
      const asked = fact.outcome === 'restored' && pending?.automatic === false
      const undone = asked ? undoneAfter(workspace.undone, fact) : workspace.undone
      return { ...workspace, pending: null, undone, notes: [...workspace.notes, ...notes].slice(-KEPT_NOTES) }
    }
  }
}

/** Undos work back from the last round, and redos forward again. */
function undoneAfter(undone: WorkspaceState['undone'], { kind, rounds }: RestoreResult): WorkspaceState['undone'] {
  const [first, last] = [rounds[0], rounds.at(-1)]
  if (first === undefined || last === undefined) return undone
  if (kind === 'undo')
    return { first: Math.min(first, undone?.first ?? first), last: Math.max(last, undone?.last ?? 0) }
  return undone !== null && last < undone.last ? { ...undone, first: last + 1 } : null
}

export function afterResume(workspace: WorkspaceState): WorkspaceState {
  return { ...workspace, trouble: null, pending: workspace.pending && { ...workspace.pending, held: false } }
}

export function undoRound(round: number): Change {
  return { type: 'restoring', restore: { kind: 'undo', after: round - 1, through: round, force: false } }
}

/** In any phase, so that a kill never leaves files half restored. */
export function finishRestore({ workspace: { pending } }: Loop, { closing }: World): Step | undefined {
  return pending === null || pending.held || closing ? undefined : { do: 'restore' }
}

/** After any other failure the store goes on with the restore when it can, so the log has to as well. */
export function isHopeless(code: SnapshotFailure): boolean {
  return !['disk-full', 'busy', 'no-directory', 'failed'].includes(code)
}

/** A loop whose round could not be undone must not build on it, nor, if it is paused already, try again. */
export function haltAfter(loop: Loop, result: RestoreResult | 'failed'): Change | undefined {
  const outcome = result === 'failed' ? result : result.outcome
  const { phase } = loop.status
  if (outcome === 'refused' && phase !== 'ended') return { type: 'paused', reason: 'error', cause: 'conflict' }
  return outcome === 'failed' && phase === 'active' ? snapshotsLost(loop) : undefined
}

export function namesOf(paths: string[]): Names {
  return { count: paths.length, first: paths.slice(0, NAMED_FILES) }
}

export const NOTHING_RESTORED: Preview = { files: [], conflicts: [], unrestorable: [], committed: false }

export function resultOf(
  kind: RestoreResult['kind'],
  rounds: number[],
  {
    outcome,
    span,
    files,
    conflicts,
    unrestorable,
    committed,
  }: Preview & Pick<RestoreResult, 'outcome'> & { span?: Span },
): RestoreResult {
  const lists = {
    files: namesOf(files.map(({ path }) => path)),
    conflicts: namesOf(conflicts),
    unrestorable: namesOf(unrestorable),
  }
  return { kind, outcome, rounds, ...(span && { span }), ...lists, committed }
}

/** Such as `2-4, 7`. */
export function formatRounds(rounds: readonly number[]): string {
  const starts = rounds.filter((round, index) => rounds[index - 1] !== round - 1)
  const ends = rounds.filter((round, index) => rounds[index + 1] !== round + 1)
  return starts.map((first, index) => formatRange({ first, last: ends[index] ?? first })).join(', ')
}

export function formatRange({ first, last }: { first: number; last: number }): string {
  return first === last ? `${first}` : `${first}-${last}`
}

function noteOf({ kind, rounds, files }: RestoreResult): string {
  const named = files.first.slice(0, TOLD_FILES).map((path) => JSON.stringify(path))
  const more = files.count > named.length ? ` and ${files.count - named.length} more` : ''
  const what = `Round${rounds.length > 1 ? 's' : ''} ${formatRounds(rounds)}`
  return `${what} ${rounds.length > 1 ? 'were' : 'was'} ${kind === 'undo' ? 'undone' : 'redone'}, in ${named.join(', ')}${more}.`
}
