// What the log is told of a change to the workspace, or of a snapshot that failed.
import type { Change } from '../../loop/facts.ts'
import type { ToolCall } from '../../loop/rows.ts'
import type { Loop } from '../../loop/state.ts'
import { render, say, type Sentence, type Some } from '../../text/answer.ts'
import { DETAIL_BYTES, head } from '../../text/clip.ts'
import type { Changes, SnapshotFailure, Span, WorkspaceState } from './state.ts'

/** The host uploads the log, so a fact stays small. The store has the rest. */
const LISTED_FILES = 500

/** Trying again at each tool would cost time and give the same answer. */
const LASTING: SnapshotFailure[] = ['no-git', 'home', 'too-many-files', 'too-large']

/** The path that a call of one of the host's file tools writes. */
export function writtenFile({ name, input }: Pick<ToolCall, 'name' | 'input'>): string | undefined {
  const writes = name === 'write' || name === 'edit' || (name === 'str_replace_editor' && input.command !== 'view')
  const path = input.file_path ?? input.path
  return writes && typeof path === 'string' ? path : undefined
}

export function isRecorded({ policy, workspace: { trouble } }: Loop): boolean {
  return policy.snapshots && (trouble === null || !LASTING.includes(trouble.code))
}

export function listedPaths({ files }: Changes): string[] {
  return files.slice(0, LISTED_FILES).map(({ path }) => path)
}

/** `own` is what the span changed, and `net` what its round has done to the listed ones of those files. */
export function touched(round: number, span: Span, content: string, own: Changes, net: Changes): Change {
  const changed = new Set(net.files.map(({ path }) => path))
  const reverted = listedPaths(own).filter((path) => !changed.has(path))
  const cut = own.files.length > LISTED_FILES
  return { type: 'touched', round, span, content, files: net.files, reverted, cut, committed: own.committed }
}

export function unseen({ code, message }: { code: SnapshotFailure; message: string }): Change {
  return { type: 'unseen', code, detail: head(message, DETAIL_BYTES) }
}

export function describeFailure({ code, detail }: { code: SnapshotFailure; detail: string }): Sentence {
  return say(`snapshots.${code}`, { detail })
}

export function describeTrouble(trouble: WorkspaceState['trouble']): Some<Sentence> {
  if (trouble === null) return undefined
  return say(LASTING.includes(trouble.code) ? 'snapshots.without' : 'snapshots.trouble', {
    why: describeFailure(trouble),
  })
}

/** For a loop that undoes rounds, which must not go on unseen. */
export function snapshotsLost({ workspace: { trouble } }: Loop): Change | undefined {
  if (trouble === null) return undefined
  return { type: 'paused', reason: 'error', cause: 'snapshots', detail: render(describeFailure(trouble)) }
}
