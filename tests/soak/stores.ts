// What a snapshot store shows of the work under way in it. Once the host is dead, that is where the kill landed.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { eventually, type Web } from '../../harness/web.ts'
import { Store } from '../../host/snapshots/store.ts'

const PATIENCE_MS = 60_000

export function storeOf({ home }: Web, { workspace }: { workspace: string }): Store {
  return Store.of(join(home, 'data/loop/snapshots'), workspace)
}

export function isPacking(store: Store): boolean {
  return existsSync(join(store.packs, 'tmp_pack'))
}

/** Only for a dead host, since a live one may remove the journal at any moment. */
export function unfinishedIn({ journal }: Store): 'an undo' | 'a trial' | undefined {
  if (!existsSync(journal)) return undefined
  return JSON.parse(readFileSync(journal, 'utf8')).receipt ? 'an undo' : 'a trial'
}

/** Looks every millisecond for a sign that may not last long, until it is seen or the work is over. */
export async function watchFor(sign: () => boolean, isOver: () => boolean | Promise<boolean>) {
  const seen = Promise.withResolvers<void>()
  let done = false
  const timer = setInterval(() => sign() && seen.resolve(), 1)
  const over = eventually(() => done || isOver(), Boolean, PATIENCE_MS)
  // A question that is still on the wire fails when the host is killed.
  over.catch(() => {})
  try {
    await Promise.race([seen.promise, over])
  } finally {
    done = true
    clearInterval(timer)
  }
}
