// What the snapshot thread does for its loop.
import { existsSync, writeFileSync } from 'node:fs'
import type { MessagePort } from 'node:worker_threads'
import type { SnapshotFailure } from '../../core/features/snapshots/state.ts'
import { Snapshotter } from './snapshotter.ts'
import { changes, patch, read } from './compare.ts'
import { asSnapshotError } from './errors.ts'
import type { Helper } from './helpers.ts'
import { type RawPath, toRaw } from './names.ts'
import { narrow } from './narrow.ts'
import { Restorer } from './restorer.ts'
import type { Workspace } from './scan.ts'
import { Store } from './store.ts'
import { SnapshotWriter } from './trees.ts'
import type { Limits } from './types.ts'
import { compact, mend } from './upkeep.ts'
import { isFile } from './versions.ts'

export interface Setup {
  store: string
  directory: string
  excluded: RawPath[]
  limits: Limits
  since?: string
}

export type Operations = ReturnType<typeof operationsOf>

export interface Request {
  id: number
  name: keyof Operations
  args: unknown[]
}

export type Reply = { id: number } & ({ value: unknown } | { code: SnapshotFailure; message: string })

function operationsOf(workspace: Workspace, snapshotter: Snapshotter) {
  const { store } = workspace
  const restorer = new Restorer(workspace, snapshotter)

  /** For work under the store's lock: first puts right what an earlier holder left. */
  function locked<A extends unknown[], T>(work: (...args: A) => Promise<T>): (...args: A) => Promise<T> {
    return async (...args) => {
      store.create()
      if (existsSync(store.damage)) await mend(store)
      await restorer.finish()
      await compact(store)
      return await work(...args)
    }
  }

  return {
    take: locked((worked: boolean) => snapshotter.take({ worked })),
    probe: locked(() => snapshotter.probe()),
    narrow: locked(narrow.bind(undefined, workspace)),
    recover: locked(async () => {}),
    preview: locked(restorer.preview.bind(restorer)),
    restore: locked(restorer.restore.bind(restorer)),
    beginTrial: locked(restorer.beginTrial.bind(restorer)),
    covers: async (path: string) => isFile(snapshotter.entries.get(toRaw(path))?.version),
    changes: changes.bind(undefined, store),
    patch: patch.bind(undefined, store),
    read: read.bind(undefined, store),
  }
}

export function serveOperations(port: MessagePort, setup: Setup, helpers: Helper[]): void {
  const store = new Store(setup.store)
  const workspace = {
    ...setup,
    store,
    helpers,
    writer: new SnapshotWriter(store),
    root: toRaw(setup.directory),
    excluded: new Set(setup.excluded),
  }
  const snapshotter = new Snapshotter(workspace, setup.since)
  const operations = operationsOf(workspace, snapshotter)

  async function answer({ id, name, args }: Request): Promise<Reply> {
    try {
      return { id, value: await Reflect.apply(operations[name], undefined, args) }
    } catch (error) {
      const { code, message } = asSnapshotError(error)
      if (code === 'damaged') noteDamage()
      return { id, code, message }
    }
  }

  function noteDamage(): void {
    snapshotter.forget()
    try {
      writeFileSync(store.damage, '')
    } catch {
      // The damage will be found again.
    }
  }

  port.on('message', async (request: Request) => port.postMessage(await answer(request)))
}
