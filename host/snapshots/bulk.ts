// Stores many files at once, as the first snapshot does. This thread reads them, and its helpers compress.
//
// Buffers are used again and again. With one for each file, collecting them took as long as compressing.
import { DeltaFinder } from './deltas.ts'
import { type Encoded, type Head, idsIn, type PackObject, PackWriter } from './pack.ts'
import type { Workspace } from './scan.ts'
import type { Write } from './trees.ts'
import { packsOf } from './upkeep.ts'
import { type Edit, isStored } from './versions.ts'

const BATCH_BYTES = 500_000
/** Enough that no helper waits while another is busy with a large file. */
const BATCHES_AHEAD = 16

/** `read` reads the files in turn, into the buffer where they fit. Returns the edits, whose contents are now stored. */
export async function writeContents(
  { store, helpers, limits }: Workspace,
  read: (into: Buffer) => Iterable<Write>,
): Promise<Edit[]> {
  const edits: Edit[] = []
  const stored = new Set((await packsOf(store)).flatMap(idsIn))
  const deltas = new DeltaFinder()
  function* objects(): Generator<PackObject> {
    for (const { path, before, after, content } of read(Buffer.allocUnsafe(limits.fileBytes))) {
      edits.push({ path, before, after })
      if (content === undefined || !isStored(after) || stored.has(after.blob)) continue
      stored.add(after.blob)
      yield deltas.encode(after.blob, content)
    }
  }

  const pack = new PackWriter(store.packs)
  try {
    const ahead: Promise<Encoded>[] = []
    for (const batch of batchesOf(objects())) {
      const idlest = helpers.reduce((one, other) => (other.load < one.load ? other : one))
      ahead.push(idlest.call('encodeBatch', ...batch))
      for (const encoded of ahead.splice(0, ahead.length - BATCHES_AHEAD)) pack.append(await encoded)
    }
    for (const encoded of ahead) pack.append(await encoded)
    pack.finish()
  } finally {
    pack.close()
  }
  return edits
}

/** Copies each object's data before it asks for the next. */
function* batchesOf(objects: Iterable<PackObject>): Generator<[ArrayBuffer, Head[]]> {
  let bytes = Buffer.allocUnsafeSlow(BATCH_BYTES)
  let heads: Head[] = []
  for (const { id, base, data } of objects) {
    let start = heads.at(-1)?.end ?? 0
    if (start + data.length > bytes.length) {
      yield [bytes.buffer, heads]
      bytes = Buffer.allocUnsafeSlow(Math.max(BATCH_BYTES, data.length))
      heads = []
      start = 0
    }
    heads.push({ id, base, start, end: start + data.copy(bytes, start) })
  }
  yield [bytes.buffer, heads]
}
