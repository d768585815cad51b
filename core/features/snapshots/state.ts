// What the loop knows of its workspace's snapshots, and the facts that tell it.
import { z } from 'zod'

const count = z.int().nonnegative()

const snapshotFailure = z.enum([
  'no-git',
  'no-directory',
  'home',
  'too-many-files',
  'too-large',
  'disk-full',
  'damaged',
  'expired',
  'busy',
  'failed',
])

/**
 * A stretch of work, between the ids of two snapshots. What changed between two spans is someone else's. In one that
 * is `shared`, someone else was at work too.
 */
const span = z.object({ from: z.string(), to: z.string(), shared: z.boolean().optional() })

const fileChange = z.object({
  path: z.string(),
  status: z.enum(['added', 'modified', 'deleted']),
  /** `unstored`: on one side it is too large, unreadable or moved in from an ignored place. Only `text` has line counts. */
  kind: z.enum(['text', 'binary', 'unstored']),
  added: count,
  removed: count,
})

/** An undo is of the rounds `after` one and up to `through`. A redo is of the last undo. */
const restore = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('undo'), after: count, through: count, force: z.boolean() }),
  z.object({ kind: z.literal('redo'), force: z.boolean() }),
])

/** The first few of a list of paths, and its length. */
const names = z.object({ count, first: z.array(z.string()) })

const restored = z.object({
  kind: z.enum(['undo', 'redo']),
  outcome: z.enum(['restored', 'refused', 'failed']),
  rounds: z.array(count),
  span: span.optional(),
  files: names,
  conflicts: names,
  unrestorable: names,
  committed: z.boolean(),
})

export const snapshotFacts = [
  /** The loop's work changed the workspace. `files` are the span's, each with all that its round has done to it. */
  z.object({
    type: z.literal('touched'),
    round: count,
    span,
    content: z.string(),
    files: z.array(fileChange),
    /** The span's files that are again as the round found them. */
    reverted: z.array(z.string()),
    /** The span changed more files than a fact lists. */
    cut: z.boolean(),
    committed: z.boolean(),
  }),
  /** A file tool wrote to a file that is ignored, or outside the workspace. */
  z.object({ type: z.literal('strayed'), round: count, path: z.string() }),
  z.object({ type: z.literal('unseen'), code: snapshotFailure, detail: z.string() }),
  z.object({ type: z.literal('restoring'), restore }),
  restored.extend({ type: z.literal('restored') }),
] as const

export const workspaceSchema = z.object({
  /** The snapshot after the loop's latest change, what its files come to, and whose change that was. */
  latest: z.object({ id: z.string(), content: z.string(), round: count }).nullable(),
  touches: count,
  /** Why a snapshot failed, until a person resumes the loop. */
  trouble: z.object({ code: snapshotFailure, detail: z.string() }).nullable(),
  restores: count,
  /** The restore that was asked for and has not ended. It is `held` once it has failed, until someone asks again. */
  pending: z.object({ restore, automatic: z.boolean(), held: z.boolean() }).nullable(),
  /** The rounds that a person has just undone. */
  undone: z.object({ first: count, last: count }).nullable(),
  /** What the next round is to be told. */
  notes: z.array(z.string()),
})

export type SnapshotFailure = z.infer<typeof snapshotFailure>
export type Span = z.infer<typeof span>
export type FileChange = z.infer<typeof fileChange>
export type Restore = z.infer<typeof restore>
export type Names = z.infer<typeof names>
export type RestoreResult = z.infer<typeof restored>
export type SnapshotFact = z.infer<(typeof snapshotFacts)[number]>
export type WorkspaceState = z.infer<typeof workspaceSchema>

export interface Changes {
  files: FileChange[]
  /** The `HEAD` of a repository moved, which no restore takes back. */
  committed: boolean
}

export interface Preview {
  files: { path: string; action: 'write' | 'delete' }[]
  /** Changed by someone else since, or between two spans. They are among `files`, and need `force`. */
  conflicts: string[]
  /** Left as they are: the store lacks a version of them, or something that it does not hold is in the way. */
  unrestorable: string[]
  committed: boolean
}

export const UNSEEN_WORKSPACE: WorkspaceState = {
  latest: null,
  touches: 0,
  trouble: null,
  restores: 0,
  pending: null,
  undone: null,
  notes: [],
}
