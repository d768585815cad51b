// Stores a file as its differences from the recent file that it is most like, in git's delta format.
//
// A rolling hash picks places in a file by the bytes that lead up to them, so like files have the same landmarks.
import { hash } from 'node:crypto'
import { type PackObject, varint } from './pack.ts'

/** How much of what came before is kept to compare with. */
const RECENT_BYTES = 32e6
/** Less than the most that one instruction can copy. */
const MAX_FILE_BYTES = 16e6
/** Git reads a file by way of its whole chain. */
const MAX_DEPTH = 50
/** A place is a landmark if this many of the hash's first bits are zero. The next ones are its key. */
const [ZERO_BITS, KEY_BITS] = [6, 20]
/** Landmarks with lower keys, half of all, are enough to choose a base by. */
const VOTING_KEYS = 2 ** KEY_BITS / 2
/** With a smaller share of landmarks in common, or of bytes saved, a file compresses better by itself. */
const [MIN_LIKENESS, MIN_SAVING] = [0.06, 0.15]
const [MIN_COPY, MAX_INSERT] = [32, 0x7f]
const NOISE = Int32Array.from({ length: 256 }, (_, byte) => hash('sha1', `${byte}`, 'buffer').readInt32LE())

interface Blob {
  id: string
  content: Buffer
  /** A key and an offset for each. */
  landmarks: Int32Array
  depth: number
  /** Where its content starts, counting all that has gone round the ring. */
  position: number
}

export class DeltaFinder {
  /** By a number that counts up. */
  readonly #recent = new Map<number, Blob>()
  /** For each key, the number of the last blob that had it. */
  readonly #lastSeenIn = new Int32Array(VOTING_KEYS)
  /** For each key, its offset in the base at hand, or one left over from an earlier base. */
  readonly #inBase = new Int32Array(2 ** KEY_BITS)
  /** Holds the recent contents, each in one piece. */
  readonly #ring = Buffer.allocUnsafe(RECENT_BYTES)
  readonly #deltaRoom = Buffer.allocUnsafe(2 * MAX_FILE_BYTES)
  readonly #landmarkRoom = new Int32Array(MAX_FILE_BYTES / 4)
  #count = 0
  #position = 0

  /** The answer's data is good until the next call. */
  encode(id: string, content: Buffer): PackObject {
    if (content.length > MAX_FILE_BYTES) return { id, data: content }
    const blob = this.#remember(id, content)
    const base = this.#mostLike(blob)
    const delta = base && this.#delta(base, blob)
    if (!delta || delta.length > (1 - MIN_SAVING) * content.length) return { id, data: content }
    blob.depth = base.depth + 1
    return { id, data: delta, base: base.id }
  }

  /** Forgets the blobs whose place in the ring it takes. */
  #remember(id: string, content: Buffer): Blob {
    const room = RECENT_BYTES - (this.#position % RECENT_BYTES)
    const position = this.#position + (content.length > room ? room : 0)
    this.#position = position + content.length
    for (;;) {
      const oldest = this.#count - this.#recent.size + 1
      if ((this.#recent.get(oldest)?.position ?? Infinity) >= this.#position - RECENT_BYTES) break
      this.#recent.delete(oldest)
    }
    const copy = this.#ring.subarray(position % RECENT_BYTES, (position % RECENT_BYTES) + content.length)
    copy.set(content)
    const landmarks = this.#landmarkRoom.slice(0, findLandmarks(copy, this.#landmarkRoom))
    const blob = { id, content: copy, landmarks, depth: 0, position }
    this.#recent.set(++this.#count, blob)
    return blob
  }

  /** The blob is the latest, and later ones will find its landmarks. */
  #mostLike({ landmarks }: Blob): Blob | undefined {
    const votes = new Map<number, number>()
    let voters = 0
    for (let index = 0; index < landmarks.length; index += 2) {
      const key = landmarks[index] ?? 0
      if (key >= VOTING_KEYS) continue
      const number = this.#lastSeenIn[key] ?? 0
      if (number < this.#count && number > this.#count - this.#recent.size)
        votes.set(number, (votes.get(number) ?? 0) + 1)
      this.#lastSeenIn[key] = this.#count
      voters++
    }
    let [best, most]: [Blob | undefined, number] = [undefined, MIN_LIKENESS * voters]
    for (const [number, count] of votes) {
      const blob = count > most ? this.#recent.get(number) : undefined
      if (blob !== undefined && blob.depth < MAX_DEPTH) [best, most] = [blob, count]
    }
    return best
  }

  /** A landmark only says where to look. What is copied has been compared byte for byte. */
  #delta(base: Blob, { content, landmarks }: Blob): Buffer {
    const source = base.content
    placeLandmarks(base.landmarks, this.#inBase)
    const delta = new Delta(source.length, content, this.#deltaRoom)
    for (let index = 0; index < landmarks.length; index += 2) {
      const here = landmarks[index + 1] ?? 0
      if (here < delta.done) continue
      const there = this.#inBase[landmarks[index] ?? 0] ?? 0
      if (there >= source.length) continue
      const before = countEqual(content, here - 1, source, there - 1, -1, Math.min(here - delta.done, there))
      const after = countEqual(content, here, source, there, 1, Math.min(content.length - here, source.length - there))
      if (before + after < MIN_COPY) continue
      delta.insertUpTo(here - before)
      delta.copy(there - before, before + after)
    }
    delta.insertUpTo(content.length)
    return delta.bytes
  }
}

/** Where a key comes twice, the first counts, since more of the file follows it. */
function placeLandmarks(landmarks: Int32Array, offsets: Int32Array): void {
  for (let index = landmarks.length - 2; index >= 0; index -= 2)
    offsets[landmarks[index] ?? 0] = landmarks[index + 1] ?? 0
}

/** How many bytes agree, going forwards or backwards from a place in each. */
function countEqual(one: Buffer, here: number, other: Buffer, there: number, step: 1 | -1, most: number): number {
  let count = 0
  for (; count < most && one[here] === other[there]; here += step, there += step) count++
  return count
}

/** Returns how much of `landmarks` it has filled. */
function findLandmarks(content: Buffer, landmarks: Int32Array): number {
  let length = 0
  let rolling = 0
  for (let offset = 0; offset < content.length; offset++) {
    rolling = ((rolling << 1) + (NOISE[content[offset] ?? 0] ?? 0)) | 0
    if (rolling >>> (32 - ZERO_BITS) !== 0) continue
    // Text that repeats itself could have one at every byte.
    if (length > 8 + offset / 8) continue
    landmarks[length++] = rolling >>> (32 - ZERO_BITS - KEY_BITS)
    landmarks[length++] = offset
  }
  return length
}

/** The instructions that make `content`, of which the first `done` bytes are accounted for. */
class Delta {
  readonly #content: Buffer
  readonly #bytes: Buffer
  #length = 0
  done = 0

  constructor(sourceLength: number, content: Buffer, room: Buffer) {
    this.#content = content
    this.#bytes = room
    for (const byte of [...varint(sourceLength), ...varint(content.length)]) this.#bytes[this.#length++] = byte
  }

  get bytes(): Buffer {
    return this.#bytes.subarray(0, this.#length)
  }

  insertUpTo(end: number): void {
    while (this.done < end) {
      const count = Math.min(end - this.done, MAX_INSERT)
      this.#bytes[this.#length++] = count
      this.#length += this.#content.copy(this.#bytes, this.#length, this.done, this.done + count)
      this.done += count
    }
  }

  /** Four bytes of offset and three of count follow. Those that are zero are left out, and the first byte says which. */
  copy(offset: number, count: number): void {
    const first = this.#length++
    let present = 0x80
    for (let place = 0; place < 7; place++) {
      const byte = (place < 4 ? offset >>> (8 * place) : count >>> (8 * (place - 4))) & 0xff
      if (byte === 0) continue
      present |= 1 << place
      this.#bytes[this.#length++] = byte
    }
    this.#bytes[first] = present
    this.done += count
  }
}
