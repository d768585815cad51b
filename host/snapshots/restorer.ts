// Restores and trials, made safe against a kill. The caller holds the store's lock.
//
// Before the workspace is touched, both its present state and the wanted one are stored as snapshots, and a journal
// names the state that it must end in. Whoever takes the lock next and finds a journal finishes the job.
import { hash } from 'node:crypto'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import { applyEdits } from './apply.ts'
import type { Snapshotter } from './snapshotter.ts'
import { hasCode, SnapshotError } from './errors.ts'
import { byPath, type NetEdit, readHistory } from './history.ts'
import { type RawPath, toShown, withAncestors } from './names.ts'
import { planReversal } from './plan.ts'
import type { Workspace } from './scan.ts'
import { flushFolder, writeDurably } from './store.ts'
import { readBlobs, readDifferences } from './trees.ts'
import type { Preview, Restored, Reversal, Span } from './types.ts'
import { changesFile, type Edit, isFile, isStored, same, statOf, type Version } from './versions.ts'

interface Journal {
  /** For a process that has only the store to go by. */
  directory: string
  span: Span
  /** Where a restore's answer is to be left, and that answer. A trial has none. */
  receipt?: { name: string; preview: Preview }
  /** When the workspace's folder was made, where the file system says. */
  born?: number
}

interface Prepared {
  present: string
  edits: Edit[]
  preview: Preview
}

export class Restorer {
  readonly #workspace: Workspace
  readonly #snapshotter: Snapshotter

  constructor(workspace: Workspace, snapshotter: Snapshotter) {
    this.#workspace = workspace
    this.#snapshotter = snapshotter
  }

  async preview(reversal: Reversal): Promise<Preview> {
    return (await this.#prepare(reversal)).preview
  }

  async restore(key: string, reversal: Reversal): Promise<Restored> {
    const name = hash('sha256', key)
    const receipt = join(this.#workspace.store.receipts, name)
    if (!existsSync(receipt)) {
      const prepared = await this.#prepare(reversal)
      const { preview } = prepared
      if (preview.conflicts.length > 0 && !reversal.force) return { ...preview, outcome: 'refused' }
      this.#writeJournal(await this.#secure(prepared), { name, preview })
      await this.finish()
    }
    return JSON.parse(readFileSync(receipt, 'utf8'))
  }

  /** The journal names the way back, so a kill at any point from here on ends the trial. */
  async beginTrial(reversal: Reversal): Promise<Preview> {
    const prepared = await this.#prepare(reversal)
    const { from, to } = await this.#secure(prepared)
    this.#writeJournal({ from: to, to: from })
    return withLeft(prepared.preview, await applyEdits(this.#workspace, prepared.edits))
  }

  /** Carries out the journal, if there is one. A file that someone has changed since it was written stays. */
  async finish(): Promise<void> {
    const { store } = this.#workspace
    try {
      const journal = this.#readJournal()
      if (journal === undefined) return
      const { span, receipt, born } = journal
      const folder = statOf(this.#workspace.directory)
      // Another project has taken the place of the one that it was written for.
      if (born !== undefined && folder !== undefined && folder.birthtimeMs !== born) return this.#dropJournal()
      const edits = (await readDifferences(store, [span])).flatMap(({ edits }) => edits).sort(byPath)
      const left = await applyEdits(this.#workspace, edits)
      if (receipt !== undefined) {
        const restored: Restored = { ...withLeft(receipt.preview, left), outcome: 'restored', span }
        writeDurably(join(store.receipts, receipt.name), JSON.stringify(restored))
      }
      this.#dropJournal()
      this.#snapshotter.coverNext(edits.filter(({ after }) => after !== undefined).map(({ path }) => path))
    } catch (error) {
      // It can never be finished, and would bar the store for good.
      if (hasCode(error, 'damaged', 'expired')) this.#dropJournal()
      throw error
    }
  }

  async #prepare({ spans, paths }: Reversal): Promise<Prepared> {
    const { edits: all, committed } = await readHistory(this.#workspace.store, spans)
    const { id, history } = await this.#takePresent(paths === undefined ? all : choose(all, paths))
    const { edits, conflicts, unrestorable } = planReversal(history, this.#snapshotter.entries)
    const files = edits.filter(changesFile).map(({ path, after }): Preview['files'][0] => ({
      path: toShown(path),
      action: isFile(after) ? 'write' : 'delete',
    }))
    const preview = { files, conflicts: conflicts.map(toShown), unrestorable: unrestorable.map(toShown), committed }
    return { present: id, edits, preview }
  }

  /** A file that has outgrown the limit is stored after all, so that it can be replaced. The history then says so. */
  async #takePresent(history: NetEdit[]): Promise<{ id: string; history: NetEdit[] }> {
    const snapshotter = this.#snapshotter
    const now = ({ path }: Edit): Version | undefined => snapshotter.entries.get(path)?.version
    snapshotter.coverNext(history.map(({ path }) => path))
    const present = await snapshotter.take()
    const grown = history.filter(
      (edit) =>
        isStored(edit.before) && now(edit)?.kind === 'unstored' && !snapshotter.entries.get(edit.path)?.isMovedIn,
    )
    if (grown.length === 0) return { id: present.id, history }
    const untouched = new Set(grown.filter((edit) => same(edit.after, now(edit))))
    const { id } = await snapshotter.take({ rescue: grown.map(({ path }) => path) })
    return { id, history: history.map((edit) => (untouched.has(edit) ? { ...edit, after: now(edit) } : edit)) }
  }

  /** Stores the wanted state, and proves that every version on both sides can be read back. */
  async #secure({ present, edits }: Prepared): Promise<Span> {
    const { store, writer } = this.#workspace
    const versions = edits.flatMap(({ before, after }) => [before, after]).filter(isStored)
    await finished(Readable.from(readBlobs(store, [...new Set(versions.map(({ blob }) => blob))])).resume())
    const { id } = await writer.write(present, edits)
    flushFolder(store.packs)
    flushFolder(store.kept)
    return { from: present, to: id }
  }

  /** A file system that keeps no such time gives 0, or the time of the last change. */
  #born(): number | undefined {
    const { birthtimeMs, ctimeMs } = statOf(this.#workspace.directory) ?? {}
    return birthtimeMs === ctimeMs || birthtimeMs === 0 ? undefined : birthtimeMs
  }

  #writeJournal(span: Span, receipt?: Journal['receipt']): void {
    const { store, directory } = this.#workspace
    writeDurably(store.journal, JSON.stringify({ directory, span, receipt, born: this.#born() } satisfies Journal))
  }

  #readJournal(): Journal | undefined {
    const { journal } = this.#workspace.store
    if (!existsSync(journal)) return undefined
    const text = readFileSync(journal, 'utf8')
    try {
      return JSON.parse(text)
    } catch {
      throw new SnapshotError('damaged', 'the journal of an unfinished restore cannot be read')
    }
  }

  #dropJournal(): void {
    rmSync(this.#workspace.store.journal, { force: true })
    flushFolder(this.#workspace.store.path)
  }
}

/** The edits of these files, and those that made or removed their folders. */
function choose(history: NetEdit[], paths: string[]): NetEdit[] {
  const named = new Set(paths)
  const chosen = withAncestors(history.map(({ path }) => path).filter((path) => named.has(toShown(path))))
  return history.filter(
    ({ path, before, after }) => chosen.has(path) && !(before?.kind === 'folder' && after?.kind === 'folder'),
  )
}

function withLeft(preview: Preview, left: RawPath[]): Preview {
  const names = new Set(left.map(toShown))
  const files = preview.files.filter(({ path }) => !names.has(path))
  return { ...preview, files, unrestorable: [...preview.unrestorable, ...names] }
}
