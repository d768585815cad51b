// Git's pack and index files, version 2, as gitformat-pack(5) describes them.
import { createHash, hash } from 'node:crypto'
import {
  closeSync,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
  writeSync,
} from 'node:fs'
import { join } from 'node:path'
import { crc32, deflateSync } from 'node:zlib'

const [TREE, BLOB, DELTA] = [2, 3, 7]
const VERSION = 2
const HEADER_BYTES = 12
const [PACK_SIGNATURE, INDEX_SIGNATURE] = [0x5041434b, 0xff744f63]
/** Where an index has its number of objects. Their ids follow. */
const INDEX_COUNT_AT = 1028
const ID_BYTES = 20
const FAR = 2 ** 31
/** Higher levels take a third longer to save a fortieth. */
const LEVEL = 4

/** A tree, a blob's content, or the delta that makes it from the blob `base`, which must be in the same pack. */
export interface PackObject {
  id: string
  data: Buffer
  base?: string
  isTree?: true
}

/** Where an object's data lies in a batch. */
export type Head = Pick<PackObject, 'id' | 'base'> & { start: number; end: number }

export interface Encoded {
  bytes: Uint8Array
  objects: { id: string; length: number; checksum: number }[]
}

interface Placed {
  id: string
  offset: number
  checksum: number
}

export function encodeBatch(batch: ArrayBuffer, heads: Head[]): Encoded {
  return encodeObjects(
    heads.map(({ id, base, start, end }) => ({ id, base, data: Buffer.from(batch, start, end - start) })),
  )
}

export function encodeObjects(plain: PackObject[]): Encoded {
  const parts: Buffer[] = []
  const objects = plain.map(({ id, data, base, isTree }) => {
    const rest = data.length >> 4
    const first = ((isTree ? TREE : base ? DELTA : BLOB) << 4) | (data.length & 0xf)
    const header = Buffer.from(rest > 0 ? [0x80 | first, ...varint(rest)] : [first])
    const part = Buffer.concat([header, Buffer.from(base ?? '', 'hex'), deflateSync(data, { level: LEVEL })])
    parts.push(part)
    return { id, length: part.length, checksum: crc32(part) }
  })
  return { bytes: Buffer.concat(parts), objects }
}

/** Seven bits to a byte, the lowest first. */
export function varint(value: number): number[] {
  return value < 0x80 ? [value] : [0x80 | (value & 0x7f), ...varint(value >> 7)]
}

/** For as many objects as one thread can compress in a moment. */
export function writePack(folder: string, objects: PackObject[]): void {
  const pack = new PackWriter(folder)
  try {
    pack.append(encodeObjects([...new Map(objects.map((object) => [object.id, object])).values()]))
    pack.finish()
  } finally {
    pack.close()
  }
}

/** Git sees nothing of the pack until it is whole and on the disk. Needs the store's lock. */
export class PackWriter {
  readonly #folder: string
  /** Always the same, so that kills leave no more than one. */
  readonly #draft: string
  readonly #descriptor: number
  readonly #placed: Placed[] = []
  #length = HEADER_BYTES

  constructor(folder: string) {
    this.#folder = folder
    this.#draft = join(folder, 'tmp_pack')
    this.#descriptor = openSync(this.#draft, 'w+')
  }

  append({ bytes, objects }: Encoded): void {
    this.#write(bytes, this.#length)
    for (const { id, length, checksum } of objects) {
      this.#placed.push({ id, offset: this.#length, checksum })
      this.#length += length
    }
  }

  finish(): void {
    if (this.#placed.length === 0) return
    this.#write(words([PACK_SIGNATURE, VERSION, this.#placed.length]), 0)
    const sum = createHash('sha1')
    const chunk = Buffer.allocUnsafe(Math.min(this.#length, 1 << 20))
    for (let offset = 0; offset < this.#length; offset += chunk.length) {
      sum.update(chunk.subarray(0, readSync(this.#descriptor, chunk, { position: offset })))
    }
    const checksum = sum.digest()
    this.#write(checksum, this.#length)
    fsyncSync(this.#descriptor)
    const name = join(this.#folder, `pack-${checksum.toString('hex')}`)
    // Windows could not replace one that git is reading.
    if (existsSync(`${name}.pack`) && existsSync(`${name}.idx`)) return
    writeFileSync(`${this.#draft}_index`, indexOf(this.#placed, checksum), { flush: true })
    renameSync(`${this.#draft}_index`, `${name}.idx`)
    renameSync(this.#draft, `${name}.pack`)
  }

  close(): void {
    closeSync(this.#descriptor)
    rmSync(this.#draft, { force: true })
  }

  /** On a disk that is filling up, a write stops short before one fails. */
  #write(bytes: Uint8Array, position: number): void {
    for (let done = 0; done < bytes.length;) {
      done += writeSync(this.#descriptor, bytes, done, bytes.length - done, position + done)
    }
  }
}

export function indexOf(objects: Placed[], packChecksum: Buffer): Buffer {
  const sorted = objects.toSorted((one, other) => (one.id < other.id ? -1 : 1))
  const byFirstByte = Map.groupBy(sorted, ({ id }) => parseInt(id.slice(0, 2), 16))
  let total = 0
  const totals = Array.from({ length: 256 }, (_, byte) => (total += byFirstByte.get(byte)?.length ?? 0))
  // An offset that needs more than 31 bits goes into a table of its own.
  const far: number[] = []
  const offsets = sorted.map(({ offset }) => (offset < FAR ? offset : FAR + far.push(offset) - 1))
  const index = Buffer.concat([
    words([INDEX_SIGNATURE, VERSION, ...totals]),
    Buffer.from(sorted.map(({ id }) => id).join(''), 'hex'),
    words(sorted.map(({ checksum }) => checksum)),
    words(offsets),
    words(far.flatMap((offset) => [Math.floor(offset / 2 ** 32), offset % 2 ** 32])),
    packChecksum,
  ])
  return Buffer.concat([index, hash('sha1', index, 'buffer')])
}

/** None if its index is lost or damaged. */
export function idsIn(pack: string): string[] {
  if (!existsSync(`${pack}.idx`)) return []
  const index = readFileSync(`${pack}.idx`)
  if (!hash('sha1', index.subarray(0, -ID_BYTES), 'buffer').equals(index.subarray(-ID_BYTES))) return []
  return Array.from({ length: index.readUInt32BE(INDEX_COUNT_AT) }, (_, place) => {
    const start = INDEX_COUNT_AT + 4 + place * ID_BYTES
    return index.toString('hex', start, start + ID_BYTES)
  })
}

function words(values: number[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4)
  for (const [place, value] of values.entries()) bytes.writeUInt32BE(value, place * 4)
  return bytes
}
