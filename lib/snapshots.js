// host/snapshots/worker.ts
import { parentPort, workerData } from "node:worker_threads";

// host/snapshots/helpers.ts
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";

// host/snapshots/pack.ts
import { createHash, hash } from "node:crypto";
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
  writeSync
} from "node:fs";
import { join } from "node:path";
import { crc32, deflateSync } from "node:zlib";
var [TREE, BLOB, DELTA] = [2, 3, 7];
var VERSION = 2;
var HEADER_BYTES = 12;
var [PACK_SIGNATURE, INDEX_SIGNATURE] = [1346454347, 4285812579];
var INDEX_COUNT_AT = 1028;
var ID_BYTES = 20;
var FAR = 2 ** 31;
var LEVEL = 4;
function encodeBatch(batch, heads) {
  return encodeObjects(heads.map(({ id, base, start, end }) => ({ id, base, data: Buffer.from(batch, start, end - start) })));
}
function encodeObjects(plain) {
  const parts = [];
  const objects = plain.map(({ id, data, base, isTree }) => {
    const rest = data.length >> 4;
    const first = (isTree ? TREE : base ? DELTA : BLOB) << 4 | data.length & 15;
    const header = Buffer.from(rest > 0 ? [128 | first, ...varint(rest)] : [first]);
    const part = Buffer.concat([header, Buffer.from(base ?? "", "hex"), deflateSync(data, { level: LEVEL })]);
    parts.push(part);
    return { id, length: part.length, checksum: crc32(part) };
  });
  return { bytes: Buffer.concat(parts), objects };
}
function varint(value) {
  return value < 128 ? [value] : [128 | value & 127, ...varint(value >> 7)];
}
function writePack(folder, objects) {
  const pack = new PackWriter(folder);
  try {
    pack.append(encodeObjects([...new Map(objects.map((object) => [object.id, object])).values()]));
    pack.finish();
  } finally {
    pack.close();
  }
}

class PackWriter {
  #folder;
  #draft;
  #descriptor;
  #placed = [];
  #length = HEADER_BYTES;
  constructor(folder) {
    this.#folder = folder;
    this.#draft = join(folder, "tmp_pack");
    this.#descriptor = openSync(this.#draft, "w+");
  }
  append({ bytes, objects }) {
    this.#write(bytes, this.#length);
    for (const { id, length, checksum } of objects) {
      this.#placed.push({ id, offset: this.#length, checksum });
      this.#length += length;
    }
  }
  finish() {
    if (this.#placed.length === 0)
      return;
    this.#write(words([PACK_SIGNATURE, VERSION, this.#placed.length]), 0);
    const sum = createHash("sha1");
    const chunk = Buffer.allocUnsafe(Math.min(this.#length, 1 << 20));
    for (let offset = 0;offset < this.#length; offset += chunk.length) {
      sum.update(chunk.subarray(0, readSync(this.#descriptor, chunk, { position: offset })));
    }
    const checksum = sum.digest();
    this.#write(checksum, this.#length);
    fsyncSync(this.#descriptor);
    const name = join(this.#folder, `pack-${checksum.toString("hex")}`);
    if (existsSync(`${name}.pack`) && existsSync(`${name}.idx`))
      return;
    writeFileSync(`${this.#draft}_index`, indexOf(this.#placed, checksum), { flush: true });
    renameSync(`${this.#draft}_index`, `${name}.idx`);
    renameSync(this.#draft, `${name}.pack`);
  }
  close() {
    closeSync(this.#descriptor);
    rmSync(this.#draft, { force: true });
  }
  #write(bytes, position) {
    for (let done = 0;done < bytes.length; ) {
      done += writeSync(this.#descriptor, bytes, done, bytes.length - done, position + done);
    }
  }
}
function indexOf(objects, packChecksum) {
  const sorted = objects.toSorted((one, other) => one.id < other.id ? -1 : 1);
  const byFirstByte = Map.groupBy(sorted, ({ id }) => parseInt(id.slice(0, 2), 16));
  let total = 0;
  const totals = Array.from({ length: 256 }, (_, byte) => total += byFirstByte.get(byte)?.length ?? 0);
  const far = [];
  const offsets = sorted.map(({ offset }) => offset < FAR ? offset : FAR + far.push(offset) - 1);
  const index = Buffer.concat([
    words([INDEX_SIGNATURE, VERSION, ...totals]),
    Buffer.from(sorted.map(({ id }) => id).join(""), "hex"),
    words(sorted.map(({ checksum }) => checksum)),
    words(offsets),
    words(far.flatMap((offset) => [Math.floor(offset / 2 ** 32), offset % 2 ** 32])),
    packChecksum
  ]);
  return Buffer.concat([index, hash("sha1", index, "buffer")]);
}
function idsIn(pack) {
  if (!existsSync(`${pack}.idx`))
    return [];
  const index = readFileSync(`${pack}.idx`);
  if (!hash("sha1", index.subarray(0, -ID_BYTES), "buffer").equals(index.subarray(-ID_BYTES)))
    return [];
  return Array.from({ length: index.readUInt32BE(INDEX_COUNT_AT) }, (_, place) => {
    const start = INDEX_COUNT_AT + 4 + place * ID_BYTES;
    return index.toString("hex", start, start + ID_BYTES);
  });
}
function words(values) {
  const bytes = Buffer.alloc(values.length * 4);
  for (const [place, value] of values.entries())
    bytes.writeUInt32BE(value, place * 4);
  return bytes;
}

// host/snapshots/names.ts
var NOT_ASCII = /[\x80-\xff]/;
function toRaw(path) {
  return Buffer.from(path).toString("latin1");
}
function toBytes(raw) {
  return Buffer.from(raw, "latin1");
}
function toShown(path) {
  return toBytes(path).toString();
}
function onDisk(folder, path) {
  const whole = `${folder}/${path}`;
  return NOT_ASCII.test(whole) ? toBytes(whole) : whole;
}
function childOf(folder, name) {
  return folder === "" ? name : `${folder}/${name}`;
}
function parentOf(path) {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}
function ancestorsOf(path) {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}
function wayTo(path) {
  return [...ancestorsOf(path), path];
}
function withAncestors(paths) {
  return new Set(paths.flatMap(wayTo));
}
function fieldsOf(output) {
  return output.toString("latin1").split("\x00").slice(0, -1);
}

// host/snapshots/stamps.ts
var FINE_TICK_MS = 25;
var COARSE_TICK_MS = 2000;
function stampOf(stat, now) {
  const { ctimeMs, mtimeMs, size, ino, mode } = stat;
  const coarse = ctimeMs % 10 === 0;
  if (coarse && stat.isDirectory())
    return;
  const settled = now - ctimeMs > (coarse ? COARSE_TICK_MS : FINE_TICK_MS);
  return settled ? { ctimeMs, mtimeMs, size, ino, mode } : undefined;
}
function matches(stamp, stat) {
  return stamp !== undefined && stamp.ctimeMs === stat.ctimeMs && stamp.mtimeMs === stat.mtimeMs && stamp.size === stat.size && stamp.ino === stat.ino && stamp.mode === stat.mode;
}

// host/snapshots/versions.ts
import { createHash as createHash2 } from "node:crypto";
import { closeSync as closeSync2, constants, fstatSync, lstatSync, openSync as openSync2, readlinkSync, readSync as readSync2 } from "node:fs";

// host/snapshots/errors.ts
class SnapshotError extends Error {
  code;
  constructor(code, detail) {
    super(detail);
    this.name = "SnapshotError";
    this.code = code;
  }
}
function hasCode(error, ...codes) {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
function asSnapshotError(error) {
  if (error instanceof SnapshotError)
    return error;
  const code = hasCode(error, "ENOSPC", "EDQUOT", "EFBIG") ? "disk-full" : "failed";
  return new SnapshotError(code, error instanceof Error ? error.message : String(error));
}

// host/snapshots/versions.ts
function isStored(version) {
  return version?.kind === "file" || version?.kind === "link";
}
function isFile(version) {
  return isStored(version) || version?.kind === "unstored";
}
function changesFile({ before, after }) {
  return isFile(before) || isFile(after);
}
function same(one, other) {
  if (one === other)
    return true;
  if (one === undefined || other === undefined)
    return false;
  return Object.entries(one).every(([field, value]) => Reflect.get(other, field) === value);
}
function objectId(type, content) {
  return createHash2("sha1").update(`${type} ${content.length}\x00`).update(content).digest("hex");
}
function statOf(path) {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (hasCode(error, "ENOTDIR", "EACCES", "ENAMETOOLONG", "ELOOP"))
      return;
    throw error;
  }
}
function permissions({ mode }) {
  return mode & 4095;
}
function unstored({ size, mtimeMs }) {
  return { kind: "unstored", size, modified: Math.trunc(mtimeMs) };
}
function inspect(path, maxBytes, into) {
  const stat = statOf(path);
  if (stat === undefined)
    return {};
  if (stat.isDirectory())
    return { version: { kind: "folder", mode: permissions(stat) } };
  if (!stat.isFile() && !stat.isSymbolicLink())
    return { version: { kind: "skipped", folder: false } };
  try {
    if (stat.isSymbolicLink()) {
      const content = readlinkSync(path, "buffer");
      return { version: { kind: "link", blob: objectId("blob", content) }, content };
    }
    const descriptor = openSync2(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const opened = fstatSync(descriptor);
      if (!opened.isFile() || opened.size > maxBytes)
        return { version: unstored(stat) };
      const room = into !== undefined && opened.size <= into.length ? into : Buffer.allocUnsafe(opened.size);
      const content = fill(room.subarray(0, opened.size), descriptor);
      return { version: { kind: "file", blob: objectId("blob", content), mode: permissions(opened) }, content };
    } finally {
      closeSync2(descriptor);
    }
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR"))
      return {};
    if (hasCode(error, "EACCES", "EPERM", "EBUSY", "ELOOP", "EINVAL"))
      return { version: unstored(stat) };
    throw error;
  }
}
function fill(buffer, descriptor) {
  let length = 0;
  while (length < buffer.length) {
    const count = readSync2(descriptor, buffer, length, buffer.length - length, length);
    if (count === 0)
      break;
    length += count;
  }
  return buffer.subarray(0, length);
}

// host/snapshots/watched.ts
class Watched {
  #files = new Map;
  update({ root, anew, files, gone }) {
    if (anew)
      this.#files.clear();
    for (const path of gone)
      this.#files.delete(path);
    for (const [path, stamp] of files)
      this.#files.set(path, { place: onDisk(root, path), stamp });
  }
  changed() {
    const changed = [];
    for (const [path, { place, stamp }] of this.#files) {
      const stat = statOf(place);
      if (stat === undefined || !matches(stamp, stat))
        changed.push(path);
    }
    return changed;
  }
}

// host/snapshots/helpers.ts
var HELPER = "helper";
var MAX_HELPERS = 4;
var watched = new Watched;
var JOBS = { encodeBatch, watch: watched.update.bind(watched), sweep: watched.changed.bind(watched) };

class Helper {
  #entry;
  #waiting = [];
  #worker;
  constructor(entry) {
    this.#entry = entry;
  }
  get load() {
    return this.#waiting.length;
  }
  call(job, ...args) {
    this.#worker ??= new Worker(this.#entry, { workerData: HELPER }).on("message", (answer) => this.#waiting.shift()?.(answer));
    const owned = args.filter((arg) => arg instanceof ArrayBuffer);
    this.#worker.postMessage([job, args], owned);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
function createHelpers(entry) {
  return Array.from({ length: Math.min(availableParallelism(), MAX_HELPERS) }, () => new Helper(entry));
}
function serveHelper(port) {
  port.on("message", ([job, args]) => {
    port.postMessage(Reflect.apply(JOBS[job], undefined, args));
  });
}

// host/snapshots/operations.ts
import { existsSync as existsSync7, writeFileSync as writeFileSync4 } from "node:fs";

// host/snapshots/snapshotter.ts
import { readFileSync as readFileSync2, statfsSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { deflateSync as deflateSync2, inflateSync } from "node:zlib";

// host/snapshots/deltas.ts
import { hash as hash2 } from "node:crypto";
var RECENT_BYTES = 32000000;
var MAX_FILE_BYTES = 16000000;
var MAX_DEPTH = 50;
var [ZERO_BITS, KEY_BITS] = [6, 20];
var VOTING_KEYS = 2 ** KEY_BITS / 2;
var [MIN_LIKENESS, MIN_SAVING] = [0.06, 0.15];
var [MIN_COPY, MAX_INSERT] = [32, 127];
var NOISE = Int32Array.from({ length: 256 }, (_, byte) => hash2("sha1", `${byte}`, "buffer").readInt32LE());

class DeltaFinder {
  #recent = new Map;
  #lastSeenIn = new Int32Array(VOTING_KEYS);
  #inBase = new Int32Array(2 ** KEY_BITS);
  #ring = Buffer.allocUnsafe(RECENT_BYTES);
  #deltaRoom = Buffer.allocUnsafe(2 * MAX_FILE_BYTES);
  #landmarkRoom = new Int32Array(MAX_FILE_BYTES / 4);
  #count = 0;
  #position = 0;
  encode(id, content) {
    if (content.length > MAX_FILE_BYTES)
      return { id, data: content };
    const blob = this.#remember(id, content);
    const base = this.#mostLike(blob);
    const delta = base && this.#delta(base, blob);
    if (!delta || delta.length > (1 - MIN_SAVING) * content.length)
      return { id, data: content };
    blob.depth = base.depth + 1;
    return { id, data: delta, base: base.id };
  }
  #remember(id, content) {
    const room = RECENT_BYTES - this.#position % RECENT_BYTES;
    const position = this.#position + (content.length > room ? room : 0);
    this.#position = position + content.length;
    for (;; ) {
      const oldest = this.#count - this.#recent.size + 1;
      if ((this.#recent.get(oldest)?.position ?? Infinity) >= this.#position - RECENT_BYTES)
        break;
      this.#recent.delete(oldest);
    }
    const copy = this.#ring.subarray(position % RECENT_BYTES, position % RECENT_BYTES + content.length);
    copy.set(content);
    const landmarks = this.#landmarkRoom.slice(0, findLandmarks(copy, this.#landmarkRoom));
    const blob = { id, content: copy, landmarks, depth: 0, position };
    this.#recent.set(++this.#count, blob);
    return blob;
  }
  #mostLike({ landmarks }) {
    const votes = new Map;
    let voters = 0;
    for (let index = 0;index < landmarks.length; index += 2) {
      const key = landmarks[index] ?? 0;
      if (key >= VOTING_KEYS)
        continue;
      const number = this.#lastSeenIn[key] ?? 0;
      if (number < this.#count && number > this.#count - this.#recent.size)
        votes.set(number, (votes.get(number) ?? 0) + 1);
      this.#lastSeenIn[key] = this.#count;
      voters++;
    }
    let [best, most] = [undefined, MIN_LIKENESS * voters];
    for (const [number, count] of votes) {
      const blob = count > most ? this.#recent.get(number) : undefined;
      if (blob !== undefined && blob.depth < MAX_DEPTH)
        [best, most] = [blob, count];
    }
    return best;
  }
  #delta(base, { content, landmarks }) {
    const source = base.content;
    placeLandmarks(base.landmarks, this.#inBase);
    const delta = new Delta(source.length, content, this.#deltaRoom);
    for (let index = 0;index < landmarks.length; index += 2) {
      const here = landmarks[index + 1] ?? 0;
      if (here < delta.done)
        continue;
      const there = this.#inBase[landmarks[index] ?? 0] ?? 0;
      if (there >= source.length)
        continue;
      const before = countEqual(content, here - 1, source, there - 1, -1, Math.min(here - delta.done, there));
      const after = countEqual(content, here, source, there, 1, Math.min(content.length - here, source.length - there));
      if (before + after < MIN_COPY)
        continue;
      delta.insertUpTo(here - before);
      delta.copy(there - before, before + after);
    }
    delta.insertUpTo(content.length);
    return delta.bytes;
  }
}
function placeLandmarks(landmarks, offsets) {
  for (let index = landmarks.length - 2;index >= 0; index -= 2)
    offsets[landmarks[index] ?? 0] = landmarks[index + 1] ?? 0;
}
function countEqual(one, here, other, there, step, most) {
  let count = 0;
  for (;count < most && one[here] === other[there]; here += step, there += step)
    count++;
  return count;
}
function findLandmarks(content, landmarks) {
  let length = 0;
  let rolling = 0;
  for (let offset = 0;offset < content.length; offset++) {
    rolling = (rolling << 1) + (NOISE[content[offset] ?? 0] ?? 0) | 0;
    if (rolling >>> 32 - ZERO_BITS !== 0)
      continue;
    if (length > 8 + offset / 8)
      continue;
    landmarks[length++] = rolling >>> 32 - ZERO_BITS - KEY_BITS;
    landmarks[length++] = offset;
  }
  return length;
}

class Delta {
  #content;
  #bytes;
  #length = 0;
  done = 0;
  constructor(sourceLength, content, room) {
    this.#content = content;
    this.#bytes = room;
    for (const byte of [...varint(sourceLength), ...varint(content.length)])
      this.#bytes[this.#length++] = byte;
  }
  get bytes() {
    return this.#bytes.subarray(0, this.#length);
  }
  insertUpTo(end) {
    while (this.done < end) {
      const count = Math.min(end - this.done, MAX_INSERT);
      this.#bytes[this.#length++] = count;
      this.#length += this.#content.copy(this.#bytes, this.#length, this.done, this.done + count);
      this.done += count;
    }
  }
  copy(offset, count) {
    const first = this.#length++;
    let present = 128;
    for (let place = 0;place < 7; place++) {
      const byte = (place < 4 ? offset >>> 8 * place : count >>> 8 * (place - 4)) & 255;
      if (byte === 0)
        continue;
      present |= 1 << place;
      this.#bytes[this.#length++] = byte;
    }
    this.#bytes[first] = present;
    this.done += count;
  }
}

// host/snapshots/upkeep.ts
import { createReadStream, existsSync as existsSync5 } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { basename, join as join4 } from "node:path";

// host/snapshots/git.ts
import { spawn } from "node:child_process";
import { existsSync as existsSync4 } from "node:fs";
import { devNull, homedir } from "node:os";
import { dirname as dirname3 } from "node:path";
import { buffer, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";

// host/paths.ts
import { existsSync as existsSync2, realpathSync } from "node:fs";
import { join as join2, resolve, sep } from "node:path";
function realPath(path) {
  return existsSync2(path) ? realpathSync(path) : resolve(path);
}
function holds(folder, path) {
  return join2(path, sep).startsWith(join2(folder, sep));
}

// host/search-path.ts
import { delimiter, dirname, isAbsolute } from "node:path";
function environmentAvoiding(...folders) {
  const avoided = new Set(folders.map(realPath));
  const safe = searchPath().filter((entry) => !foldersAbove(entry).some((folder) => avoided.has(folder)));
  return { ...process.env, [pathName()]: safe.join(delimiter) };
}
function foldersAboveSearchPath() {
  return [...new Set(searchPath().flatMap(foldersAbove))];
}
function pathName() {
  return Object.keys(process.env).find((key) => key.toUpperCase() === "PATH") ?? "PATH";
}
function searchPath() {
  return process.env[pathName()]?.split(delimiter).filter(isAbsolute) ?? [];
}
function foldersAbove(path) {
  const lineOf = (inner) => dirname(inner) === inner ? [inner] : [inner, ...lineOf(dirname(inner))];
  return lineOf(path).map(realPath).flatMap(lineOf);
}

// host/snapshots/store.ts
import { hash as hash3 } from "node:crypto";
import {
  closeSync as closeSync3,
  existsSync as existsSync3,
  fsyncSync as fsyncSync2,
  mkdirSync,
  openSync as openSync3,
  renameSync as renameSync2,
  statSync,
  truncateSync,
  writeFileSync as writeFileSync2
} from "node:fs";
import { dirname as dirname2, join as join3 } from "node:path";
var HEAD = `ref: refs/heads/unused
`;
var SQLITE_BUSY = 5;
var LOCK = "lock";

class Store {
  path;
  kept;
  packs;
  patches;
  receipts;
  writers;
  journal;
  cache;
  damage;
  constructor(path) {
    this.path = path;
    this.kept = join3(path, "kept");
    this.packs = join3(path, "objects", "pack");
    this.patches = join3(path, "patches");
    this.receipts = join3(path, "receipts");
    this.writers = join3(path, "writers");
    this.journal = join3(path, "journal");
    this.cache = join3(path, "cache");
    this.damage = join3(path, "damage");
  }
  static of(root, directory) {
    return new Store(join3(root, hash3("sha256", directory).slice(0, 24)));
  }
  create() {
    for (const folder of [this.kept, this.packs, this.patches, this.receipts, join3(this.path, "refs")]) {
      mkdirSync(folder, { recursive: true, mode: 448 });
    }
    if (!existsSync3(join3(this.path, "HEAD")))
      writeDurably(join3(this.path, "HEAD"), HEAD);
  }
  keep(id) {
    writeFileSync2(join3(this.kept, id), "");
  }
  has(id) {
    return /^[\da-f]{40}$/.test(id) && existsSync3(join3(this.kept, id));
  }
  require(id) {
    if (!this.has(id))
      throw new SnapshotError("expired", `snapshot ${id} is no longer stored`);
  }
  tryLock() {
    const { DatabaseSync } = process.getBuiltinModule("node:sqlite");
    const path = join3(this.path, LOCK);
    mkdirSync(this.path, { recursive: true, mode: 448 });
    if (statSync(path, { throwIfNoEntry: false })?.size)
      truncateSync(path);
    const database = new DatabaseSync(path);
    try {
      database.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
      return database;
    } catch (error) {
      database.close();
      if (error.errcode === SQLITE_BUSY)
        return;
      throw error;
    }
  }
}
function writeDurably(path, data) {
  writeFileSync2(`${path}.new`, data, { flush: true });
  renameSync2(`${path}.new`, path);
  flushFolder(dirname2(path));
}
function flushFolder(path) {
  try {
    const descriptor = openSync3(path, "r");
    try {
      fsyncSync2(descriptor);
    } finally {
      closeSync3(descriptor);
    }
  } catch {}
}

// host/snapshots/git.ts
var NO_SPACE = /No space left on device|Out of diskspace|quota exceeded|File too large/i;
var READING_TIMEOUT_MS = 120000;
var STORE_CONFIG = [
  "core.bare=true",
  "core.ignoreCase=false",
  "core.protectNTFS=false",
  "core.protectHFS=false",
  "core.quotePath=false"
];
var environments = new WeakMap;
function streamGit(store, args, call = {}) {
  const env = { GIT_DIR: store.path, GIT_CONFIG_NOSYSTEM: "1", GIT_CONFIG_GLOBAL: devNull, GIT_ATTR_NOSYSTEM: "1" };
  const config = [...STORE_CONFIG, `core.attributesFile=${devNull}`];
  return run(store, config, args, { ...call, env: { ...env, ...call.env } });
}
function git(store, args, call) {
  return buffer(streamGit(store, args, call));
}
function askGit(store, gitDir, top, args, input) {
  const env = { GIT_OPTIONAL_LOCKS: "0", GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none", GIT_FLUSH: "0" };
  const config = ["core.fsmonitor=", `core.hooksPath=${devNull}`];
  const place = ["-C", top, `--git-dir=${gitDir}`, `--work-tree=${top}`];
  return buffer(run(store, config, [...place, ...args], { input, env, allow: [1], timeout: READING_TIMEOUT_MS }));
}
function run(store, config, args, call) {
  const inherited = environments.get(store) ?? environmentFor(store);
  environments.set(store, inherited);
  const child = spawn("git", [...config.flatMap((setting) => ["-c", setting]), ...args], {
    cwd: store.path,
    env: { ...inherited, ...call.env },
    timeout: call.timeout,
    windowsHide: true
  });
  const ended = new Promise((resolve) => {
    child.on("error", resolve).on("close", (code, signal) => resolve(code ?? signal));
  });
  const complaint = text(child.stderr).catch(() => "");
  let inputError;
  async function* feed() {
    try {
      yield* call.input ?? [];
    } catch (error) {
      inputError = error;
    }
  }
  pipeline(feed, child.stdin).catch(() => {});
  return async function* () {
    yield* child.stdout;
    const end = await ended;
    if (end instanceof Error)
      throw hasCode(end, "ENOENT") ? new SnapshotError("no-git", end.message) : end;
    if (inputError !== undefined)
      throw inputError;
    if (end === 0 || call.allow?.some((code) => code === end))
      return;
    const detail = (await complaint).trim().slice(0, 500) || `git ended with ${end}`;
    if (end === "SIGXFSZ" || NO_SPACE.test(detail))
      throw new SnapshotError("disk-full", detail);
    throw new SnapshotError(typeof end === "number" ? "damaged" : "failed", detail);
  }();
}
function environmentFor(store) {
  const workspaces = foldersAboveSearchPath().filter((folder) => existsSync4(Store.of(dirname3(store.path), folder).path));
  const { PWD: start, npm_config_local_prefix: npm, VIRTUAL_ENV: python, DIRENV_DIR: direnv } = process.env;
  const projects = [start, npm && `${npm}/node_modules`, python, direnv?.replace(/^-/, "")].flatMap((folder) => folder || []).filter((folder) => !holds(realPath(folder), realPath(homedir())));
  const inherited = Object.entries(environmentAvoiding(...workspaces, ...projects)).filter(([name]) => !/^GIT_(?!CONFIG_GLOBAL$|EXEC_PATH$)/.test(name));
  return { ...Object.fromEntries(inherited), LC_ALL: "C" };
}

// host/snapshots/upkeep.ts
var KEPT_MS = 14 * 24 * 60 * 60 * 1000;
var MAX_PACKS = 40;
async function compact(store) {
  if ((await packsOf(store)).length <= MAX_PACKS)
    return;
  const leftByKills = (await namesIn(store.packs)).filter((name) => /^\.?tmp|\.keep$/.test(name));
  for (const name of leftByKills)
    await rm(join4(store.packs, name), { force: true });
  await git(store, ["repack", "-d", "-n", "-q", "--geometric=2"]).catch(() => {});
}
async function mend(store) {
  await rm(store.cache, { force: true });
  await rm(join4(store.path, "HEAD"), { force: true });
  await rm(join4(store.path, "config"), { force: true });
  store.create();
  for (const pack of await packsOf(store)) {
    try {
      await git(store, ["verify-pack", `${pack}.idx`]);
    } catch (error) {
      if (!hasCode(error, "damaged"))
        throw error;
      await rm(`${pack}.idx`, { force: true });
      await git(store, ["unpack-objects", "-q", "-r"], {
        input: createReadStream(`${pack}.pack`),
        allow: [1, 128]
      });
      await rm(`${pack}.pack`);
    }
  }
  await rm(store.damage);
}
async function packsOf(store) {
  const names = (await namesIn(store.packs)).filter((name) => name.endsWith(".pack"));
  return names.map((name) => join4(store.packs, name.slice(0, -".pack".length)));
}
async function namesIn(folder) {
  return existsSync5(folder) ? await readdir(folder) : [];
}

// host/snapshots/bulk.ts
var BATCH_BYTES = 500000;
var BATCHES_AHEAD = 16;
async function writeContents({ store, helpers, limits }, read) {
  const edits = [];
  const stored = new Set((await packsOf(store)).flatMap(idsIn));
  const deltas = new DeltaFinder;
  function* objects() {
    for (const { path, before, after, content } of read(Buffer.allocUnsafe(limits.fileBytes))) {
      edits.push({ path, before, after });
      if (content === undefined || !isStored(after) || stored.has(after.blob))
        continue;
      stored.add(after.blob);
      yield deltas.encode(after.blob, content);
    }
  }
  const pack = new PackWriter(store.packs);
  try {
    const ahead = [];
    for (const batch of batchesOf(objects())) {
      const idlest = helpers.reduce((one, other) => other.load < one.load ? other : one);
      ahead.push(idlest.call("encodeBatch", ...batch));
      for (const encoded of ahead.splice(0, ahead.length - BATCHES_AHEAD))
        pack.append(await encoded);
    }
    for (const encoded of ahead)
      pack.append(await encoded);
    pack.finish();
  } finally {
    pack.close();
  }
  return edits;
}
function* batchesOf(objects) {
  let bytes = Buffer.allocUnsafeSlow(BATCH_BYTES);
  let heads = [];
  for (const { id, base, data } of objects) {
    let start = heads.at(-1)?.end ?? 0;
    if (start + data.length > bytes.length) {
      yield [bytes.buffer, heads];
      bytes = Buffer.allocUnsafeSlow(Math.max(BATCH_BYTES, data.length));
      heads = [];
      start = 0;
    }
    heads.push({ id, base, start, end: start + data.copy(bytes, start) });
  }
  yield [bytes.buffer, heads];
}

// host/snapshots/moved-in.ts
class MovedIn {
  #began = Date.now();
  #covered = new Set;
  #moved = new Set;
  has(stat, suspect) {
    const { ino, nlink, birthtimeMs, mtimeMs } = stat;
    const old = (birthtimeMs || mtimeMs) < this.#began;
    if (old && (this.#moved.has(ino) || suspect && nlink === 1 && !this.#covered.has(ino))) {
      this.remember(stat);
      return true;
    }
    this.#covered.add(ino);
    return false;
  }
  remember({ ino }) {
    this.#moved.add(ino);
  }
}

// host/snapshots/scan.ts
import { readdirSync } from "node:fs";
import { basename as basename2, dirname as dirname4, join as join6, relative, sep as sep2 } from "node:path";

// host/snapshots/repository.ts
import { join as join5, resolve as resolve2 } from "node:path";
var STATE_FILES = ["index", "HEAD", "logs/HEAD", "ORIG_HEAD", "COMMIT_EDITMSG"];

class Repository {
  #store;
  #top;
  #prefix;
  #gitDir;
  #sources;
  head = "";
  tracked = new Set;
  constructor(store, top, prefix = "") {
    this.#store = store;
    this.#top = top;
    this.#prefix = toRaw(prefix);
    this.#gitDir = store.path;
  }
  isStale() {
    return !this.#sources?.every(([path, stamp]) => {
      const stat = statOf(path);
      return stat === undefined ? stamp === null : matches(stamp ?? undefined, stat);
    });
  }
  async refresh() {
    const now = Date.now();
    const own = join5(this.#top, ".git");
    const outer = ["", ...withAncestors([this.#prefix])].slice(0, -1);
    const paths = [
      join5(own, "config"),
      join5(own, "HEAD"),
      ...outer.map((folder) => join5(this.#top, toShown(folder), ".gitignore"))
    ];
    if (statOf(join5(own, "HEAD")) === undefined)
      paths.push(own);
    this.#gitDir = this.#store.path;
    this.head = "";
    this.tracked = new Set;
    try {
      if (statOf(own) === undefined)
        return;
      const [places, tracked] = await Promise.all([
        this.#ask(own, ["rev-parse", "--git-dir", "--git-path", "info/exclude", "--verify", "--quiet", "HEAD"]),
        this.#ask(own, ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"])
      ]);
      const [gitDir = "", exclude = "", head = ""] = places.toString().split(`
`);
      paths.push(...STATE_FILES.map((name) => resolve2(this.#top, gitDir, name)), resolve2(this.#top, exclude));
      this.#gitDir = own;
      this.head = head;
      const start = childOf(this.#prefix, "");
      const inside = fieldsOf(tracked).filter((path) => path.startsWith(start));
      this.tracked = withAncestors(inside.map((path) => path.slice(start.length)));
    } catch (error) {
      if (!hasCode(error, "damaged"))
        throw error;
    } finally {
      this.#sources = paths.map((path) => {
        const stat = statOf(path);
        return [path, stat === undefined ? null : stampOf(stat, now)];
      });
    }
  }
  async ignored(paths) {
    const start = `./${childOf(this.#prefix, "")}`;
    const input = [toBytes(paths.map((path) => `${start}${path}\x00`).join(""))];
    const output = await this.#ask(this.#gitDir, ["check-ignore", "--no-index", "-z", "--stdin"], input).catch((error) => Promise.reject(hasCode(error, "damaged") ? new SnapshotError("failed", error.message) : error));
    return new Set(fieldsOf(output).map((path) => path.slice(start.length)));
  }
  #ask(gitDir, args, input) {
    return askGit(this.#store, gitDir, this.#top, args, input);
  }
}

// host/snapshots/scan.ts
function scan(workspace, request) {
  return new Walk(workspace, request).run();
}

class Walk {
  #workspace;
  #request;
  #now = Date.now();
  #changed = new Map;
  #gone;
  #repositories = new Map;
  #refreshing = [];
  #undecided = [];
  #ignored = [];
  #scopes = new Map;
  #files = 0;
  #bytes = 0;
  #unreadBytes = 0;
  constructor(workspace, request) {
    this.#workspace = workspace;
    this.#request = request;
    this.#gone = new Set(request.continues ? [] : request.previous.entries.keys());
  }
  async run() {
    const { store, directory } = this.#workspace;
    const stat = statOf(directory);
    if (!stat?.isDirectory())
      throw new SnapshotError("no-directory", `${directory} is not a folder`);
    const { previous, continues, sweep } = this.#request;
    const repository = previous.repositories.get("") ?? await enclosingRepository(store, directory);
    const sweeping = continues ? sweep() : Promise.resolve([]);
    sweeping.catch(() => {});
    if (continues)
      for (const entry of previous.entries.values())
        this.#countKnown(entry, 1);
    this.#enter({ path: "", stat, scope: this.#scopeOf("", repository), old: previous.entries.get("") });
    await this.#settle();
    for (const path of await sweeping)
      this.#revisit(path);
    await this.#settle();
    this.#checkLimits();
    return {
      changed: this.#changed,
      gone: this.#gone,
      repositories: this.#repositories,
      unreadBytes: this.#unreadBytes
    };
  }
  async #settle() {
    while (this.#refreshing.length + this.#undecided.length + this.#ignored.length > 0) {
      await Promise.all(this.#refreshing.splice(0));
      await this.#decide();
    }
  }
  async #decide() {
    const groups = Map.groupBy(this.#undecided.splice(0), ({ scope }) => scope.repository);
    const ignored = this.#ignored.splice(0);
    for (const [repository, group] of groups) {
      const matched = await repository.ignored(group.map(pathInRepository));
      for (const found of group) {
        if (matched.has(pathInRepository(found)))
          ignored.push(found);
        else
          this.#cover(found);
      }
      this.#checkLimits(2);
    }
    for (const found of ignored) {
      if (found.scope.repository.tracked.has(pathInRepository(found)))
        this.#cover(found);
      else
        this.#skip(found);
    }
  }
  #scopeOf(folder, repository) {
    this.#repositories.set(folder, repository);
    const changed = repository.isStale();
    if (changed) {
      const refreshed = repository.refresh();
      refreshed.catch(() => {});
      this.#refreshing.push(refreshed);
    }
    return { repository, offset: childOf(folder, "").length, changed };
  }
  #enter(found) {
    const { path, stat, old } = found;
    const { previous, continues } = this.#request;
    const unchanged = old?.listing !== undefined && matches(old.stamp, stat);
    const listing = unchanged ? old.listing : this.#list(path);
    if (listing === undefined)
      return this.#skip(found);
    const version = { kind: "folder", mode: permissions(stat) };
    this.#record(found, unchanged ? old : { version, stamp: stampOf(stat, this.#now), listing });
    let { scope } = found;
    if (listing.hasGit && path !== "" && toRaw(toShown(path)) === path) {
      const { store, directory } = this.#workspace;
      scope = this.#scopeOf(path, previous.repositories.get(path) ?? new Repository(store, join6(directory, toShown(path))));
    } else if (path !== "" && previous.repositories.has(path))
      scope = { ...scope, changed: true };
    if (this.#rulesChanged(path, listing))
      scope = { ...scope, changed: true };
    this.#scopes.set(path, scope);
    const isSwept = (child) => continues && isFile(previous.entries.get(child)?.version);
    const children = unchanged ? listing.others ??= listing.paths.filter((child) => !isSwept(child)) : listing.paths;
    for (const child of children)
      if (!isSwept(child))
        this.#visit(child, scope);
  }
  #revisit(path) {
    const scope = this.#scopes.get(parentOf(path));
    if (scope === undefined || this.#gone.has(path))
      return;
    this.#forget(path);
    this.#visit(path, scope);
  }
  #forget(path) {
    const old = this.#request.previous.entries.get(path);
    if (old === undefined || this.#gone.has(path))
      return;
    this.#gone.add(path);
    this.#countKnown(old, -1);
    for (const child of old.listing?.paths ?? [])
      this.#forget(child);
  }
  #list(folder) {
    try {
      const names = readdirSync(onDisk(this.#workspace.root, folder), "latin1");
      const paths = names.filter((name) => name.toLowerCase() !== ".git").map((name) => childOf(folder, name));
      return { paths, hasGit: names.includes(".git"), hasRules: names.includes(".gitignore") };
    } catch (error) {
      if (folder !== "" && hasCode(error, "EACCES", "EPERM", "ENOENT", "ENOTDIR"))
        return;
      throw error;
    }
  }
  #rulesChanged(folder, { hasRules }) {
    const path = childOf(folder, ".gitignore");
    const old = this.#request.previous.entries.get(path);
    const stat = hasRules ? statOf(onDisk(this.#workspace.root, path)) : undefined;
    return stat === undefined ? old !== undefined : !matches(old?.stamp, stat);
  }
  #visit(path, scope) {
    const { previous, continues, wanted } = this.#request;
    const old = previous.entries.get(path);
    const stat = statOf(onDisk(this.#workspace.root, path));
    if (stat === undefined)
      return this.#forget(path);
    const found = { path, stat, scope, old };
    const folder = stat.isDirectory();
    const known = continues ? old?.version : undefined;
    if (this.#workspace.excluded.has(path) || !(folder || stat.isFile() || stat.isSymbolicLink()))
      this.#skip(found);
    else if (known !== undefined && known.kind !== "skipped" || wanted.has(path))
      this.#cover(found);
    else if (known?.folder === folder && !scope.changed && matches(old?.stamp, stat)) {
      this.#ignored.push(found);
    } else
      this.#undecided.push(found);
    this.#checkLimits(2);
  }
  #record({ path, old }, entry) {
    this.#gone.delete(path);
    if (entry === old)
      return;
    this.#changed.set(path, entry);
    if (old?.listing === undefined)
      return;
    const left = new Set(entry.listing?.paths);
    for (const child of old.listing.paths)
      if (!left.has(child))
        this.#forget(child);
  }
  #skip(found) {
    const version = { kind: "skipped", folder: found.stat.isDirectory() };
    this.#record(found, { version, stamp: stampOf(found.stat, this.#now) });
  }
  #cover(found) {
    const { stat, old } = found;
    if (stat.isDirectory())
      return this.#enter(found);
    const size = this.#count(stat.size);
    if (this.#wasMovedIn(found)) {
      return this.#record(found, { version: unstored(stat), stamp: stampOf(stat, this.#now), isMovedIn: true });
    }
    const unchanged = old !== undefined && isStored(old.version) && matches(old.stamp, stat);
    this.#record(found, unchanged ? old : { stamp: stampOf(stat, this.#now) });
    if (!unchanged)
      this.#unreadBytes += size;
  }
  #wasMovedIn({ path, stat }) {
    const { previous, continues, movedIn, worked, movedEarlier } = this.#request;
    if (movedEarlier.has(path))
      movedIn.remember(stat);
    const wasHere = (place) => previous.entries.get(place)?.version?.kind === "skipped";
    return movedIn.has(stat, continues && worked && !wayTo(path).some(wasHere));
  }
  #count(bytes, sign = 1) {
    const size = bytes > this.#workspace.limits.fileBytes ? 0 : bytes;
    this.#files += sign;
    this.#bytes += sign * size;
    return size;
  }
  #countKnown({ version, stamp }, sign) {
    if (isFile(version))
      this.#count(stamp?.size ?? 0, sign);
  }
  #checkLimits(allowance = 1) {
    const { files, bytes } = this.#workspace.limits;
    if (Math.max(this.#files, this.#undecided.length) > allowance * files) {
      throw new SnapshotError("too-many-files", `more than ${files} files`);
    }
    if (this.#bytes > allowance * bytes)
      throw new SnapshotError("too-large", `more than ${bytes} bytes`);
  }
}
function pathInRepository({ path, scope }) {
  return path.slice(scope.offset);
}
async function enclosingRepository(store, directory) {
  let top = directory;
  while (statOf(join6(top, ".git")) === undefined && dirname4(top) !== top)
    top = dirname4(top);
  if (top === directory || statOf(join6(top, ".git")) === undefined)
    return new Repository(store, directory);
  const from = (folder) => new Repository(store, top, relative(top, folder).replaceAll(sep2, "/"));
  const parent = from(dirname4(directory));
  await parent.refresh();
  const ignored = await parent.ignored([toRaw(basename2(directory))]);
  return ignored.size > 0 ? new Repository(store, directory) : from(directory);
}

// host/snapshots/sweep.ts
var SHARED_FROM = 5000;

class Sweeper {
  #root;
  #helpers;
  #own = new Watched;
  #isShared = false;
  constructor(root, helpers) {
    this.#root = root;
    this.#helpers = helpers;
  }
  async follow(entries, changed) {
    const isShared = entries.size >= SHARED_FROM;
    const paths = isShared === this.#isShared ? changed : undefined;
    this.#isShared = isShared;
    const length = isShared ? this.#helpers.length : 1;
    const shares = Array.from({ length }, () => ({ root: this.#root, anew: !paths, files: [], gone: [] }));
    for (const path of paths ?? entries.keys()) {
      const [{ files, gone }, entry] = [shares[path.length % length], entries.get(path)];
      if (isFile(entry?.version))
        files.push([path, entry?.stamp]);
      else
        gone.push(path);
    }
    if (isShared)
      await Promise.all(this.#helpers.map((helper, index) => helper.call("watch", shares[index])));
    else
      this.#own.update(shares[0]);
  }
  async changed() {
    if (!this.#isShared)
      return this.#own.changed();
    return (await Promise.all(this.#helpers.map((helper) => helper.call("sweep")))).flat();
  }
}

// host/snapshots/tree-editor.ts
var EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
var TREE_MODE = "40000";
function emptyTree(id = EMPTY_TREE) {
  return { mode: TREE_MODE, id, children: new Map };
}
function subtree({ children }, name) {
  const child = children.get(`${name}/`);
  return child !== undefined && "children" in child ? child : emptyTree();
}
async function readTree(store, id) {
  const root = emptyTree(id);
  const folders = new Map([["", root]]);
  for (const row of id === EMPTY_TREE ? [] : fieldsOf(await git(store, ["ls-tree", "-r", "-t", "-z", id]))) {
    const [, mode = "", type, childId = "", path = ""] = /^(\d+) (\w+) (\w+)\t(.+)$/s.exec(row) ?? [];
    const [siblings, name] = [folders.get(parentOf(path))?.children, path.slice(path.lastIndexOf("/") + 1)];
    if (type === "tree") {
      const folder = emptyTree(childId);
      folders.set(path, folder);
      siblings?.set(`${name}/`, folder);
    } else
      siblings?.set(name, { mode, id: childId });
  }
  return root;
}
function editTree(tree, placings, made) {
  const children = new Map(tree.children);
  const inner = new Map;
  for (const [path, leaf] of placings) {
    const slash = path.indexOf("/");
    if (slash >= 0) {
      const name = path.slice(0, slash);
      if (!inner.has(name))
        inner.set(name, []);
      inner.get(name)?.push([path.slice(slash + 1), leaf]);
    } else if (leaf === undefined)
      children.delete(path);
    else {
      children.set(path, leaf);
      children.delete(`${path}/`);
    }
  }
  for (const [name, within] of inner) {
    const folder = editTree(subtree({ ...tree, children }, name), within, made);
    if (folder.children.size === 0)
      children.delete(`${name}/`);
    else {
      children.set(`${name}/`, folder);
      children.delete(name);
    }
  }
  const data = encodeTree(children);
  const id = objectId("tree", data);
  made.push({ id, data, isTree: true });
  return { mode: TREE_MODE, id, children };
}
function encodeTree(children) {
  const rows = [...children].sort(([one], [other]) => one < other ? -1 : 1).map(([name, { mode, id }]) => `${mode} ${name.replace("/", "")}\x00${Buffer.from(id, "hex").toString("latin1")}`);
  return toBytes(rows.join(""));
}

// host/snapshots/trees.ts
var FILES = "covered/files/";
var NOTES = "covered/notes/";
var SKIPPED = "skipped/";
var HEADS = "heads";
var GIT_MODES = { file: "100644", program: "100755", link: "120000" };
var ABSENT = "000000";
var NOTE = blobOf(Buffer.alloc(0));

class SnapshotWriter {
  #store;
  #known = [];
  constructor(store) {
    this.#store = store;
  }
  async write(baseId, writes, heads) {
    const base = this.#known.find(({ id }) => id === baseId) ?? await readTree(this.#store, baseId);
    const placings = writes.flatMap(placingsOf);
    const objects = writes.flatMap(({ after, content }) => content && isStored(after) ? [{ id: after.blob, data: content }] : []);
    objects.push(NOTE);
    if (heads !== undefined) {
      const blob = blobOf(Buffer.from(heads));
      placings.push([HEADS, { mode: GIT_MODES.file, id: blob.id }]);
      objects.push(blob);
    }
    const tree = editTree(base, placings, objects);
    writePack(this.#store.packs, objects);
    this.#store.keep(tree.id);
    this.#known = [tree, base];
    return { id: tree.id, content: subtree(tree, "covered").id };
  }
}
function placingsOf({ path, before, after }) {
  const [oldNote, newNote] = [noteOf(path, before), noteOf(path, after)];
  const placings = [];
  if (isStored(after))
    placings.push([FILES + path, leafOf(after)]);
  else if (isStored(before))
    placings.push([FILES + path]);
  if (oldNote !== undefined)
    placings.push([oldNote]);
  if (newNote !== undefined)
    placings.push([newNote, { mode: GIT_MODES.file, id: NOTE.id }]);
  return placings;
}
function blobOf(data) {
  return { id: objectId("blob", data), data };
}
function leafOf(version) {
  return { mode: gitMode(version), id: version.blob };
}
function gitMode(version) {
  if (version.kind === "link")
    return GIT_MODES.link;
  return version.mode & 64 ? GIT_MODES.program : GIT_MODES.file;
}
function noteOf(path, version) {
  const name = path.replaceAll("/", ".d/");
  switch (version?.kind) {
    case "file":
      if (version.mode === 420 || version.mode === 493)
        return;
      return `${NOTES}${name}.file_${version.mode.toString(8)}_${version.blob}`;
    case "folder":
      return `${NOTES}${name}.folder_${version.mode.toString(8)}`;
    case "unstored":
      return `${NOTES}${name}.unstored_${version.size}_${version.modified}`;
    case "skipped":
      return `${SKIPPED}${name}.skipped_${version.folder ? "folder" : "file"}`;
    default:
      return;
  }
}
function decodeNote(name) {
  const dot = name.lastIndexOf(".");
  const path = name.slice(name.startsWith(NOTES) ? NOTES.length : SKIPPED.length, dot).replaceAll(".d/", "/");
  const [kind, first = "", second = ""] = name.slice(dot + 1).split("_");
  if (kind === "file")
    return [path, { kind, mode: parseInt(first, 8), blob: second }];
  if (kind === "folder")
    return [path, { kind, mode: parseInt(first, 8) }];
  if (kind === "unstored")
    return [path, { kind, size: Number(first), modified: Number(second) }];
  return [path, { kind: "skipped", folder: first === "folder" }];
}
function decodeEntry(name, mode, blob) {
  if (!name.startsWith(FILES))
    return decodeNote(name);
  const path = name.slice(FILES.length);
  if (mode === GIT_MODES.link)
    return [path, { kind: "link", blob }];
  return [path, { kind: "file", blob, mode: mode === GIT_MODES.program ? 493 : 420 }];
}
async function readDifferences(store, spans) {
  for (const id of spans.flatMap(({ from, to }) => [from, to]))
    if (id !== EMPTY_TREE)
      store.require(id);
  const input = spans.map(({ from, to }) => toBytes(`${from} ${to}
`));
  const output = await git(store, ["diff-tree", "--stdin", "-r", "-z", "--no-renames"], { input });
  const parts = /(\w+ \w+\n)|:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/gy;
  const found = [];
  for (const [, opening, ...row] of output.toString("latin1").matchAll(parts)) {
    if (opening)
      found.push([]);
    else
      found.at(-1)?.push(row);
  }
  if (found.length !== spans.length)
    throw new SnapshotError("damaged", "a snapshot is missing from the store");
  return found.map(decodeDifference);
}
function decodeDifference(rows) {
  const edits = new Map;
  let committed = false;
  for (const [oldMode = "", newMode = "", oldBlob = "", newBlob = "", name = ""] of rows) {
    if (name === HEADS) {
      committed = true;
      continue;
    }
    const before = oldMode === ABSENT ? undefined : decodeEntry(name, oldMode, oldBlob);
    const after = newMode === ABSENT ? undefined : decodeEntry(name, newMode, newBlob);
    const [path, version] = before ?? after ?? [];
    if (path === undefined)
      continue;
    const usual = name.startsWith(NOTES) && version?.kind === "file" ? withUsualMode(version) : undefined;
    const known = edits.get(path) ?? { before: usual, after: usual };
    edits.set(path, { path, before: before?.[1] ?? known.before, after: after?.[1] ?? known.after });
  }
  return { edits: [...edits.values()], committed };
}
function withUsualMode(file) {
  return { ...file, mode: file.mode & 64 ? 493 : 420 };
}
async function findBlob(store, id, path) {
  store.require(id);
  const output = await git(store, ["--literal-pathspecs", "ls-tree", "-z", id, "--", FILES + path]);
  return /^\d+ blob (\w+)/.exec(fieldsOf(output)[0] ?? "")?.[1];
}
async function* readBlobs(store, blobs) {
  const input = [toBytes(blobs.map((blob) => `${blob}
`).join(""))];
  let chunks = [];
  let [buffered, needed, index] = [0, 1, 0];
  for await (const chunk of streamGit(store, ["cat-file", "--batch"], { input })) {
    chunks.push(chunk);
    buffered += chunk.length;
    if (buffered < needed)
      continue;
    let rest = Buffer.concat(chunks);
    for (;; ) {
      const start = rest.indexOf(`
`) + 1;
      const size = Number(rest.toString("latin1", 0, start).split(" ")[2] ?? 0);
      needed = start === 0 ? rest.length + 1 : start + size + 1;
      if (rest.length < needed)
        break;
      const content = rest.subarray(start, start + size);
      if (objectId("blob", content) !== blobs[index])
        throw unreadable(blobs[index]);
      index++;
      yield content;
      rest = rest.subarray(needed);
    }
    chunks = [rest];
    buffered = rest.length;
  }
  if (index < blobs.length)
    throw unreadable(blobs[index]);
}
function unreadable(blob) {
  return new SnapshotError("damaged", `the stored file ${blob} cannot be read`);
}

// host/snapshots/snapshotter.ts
var RESERVE_BYTES = 50000000;
var RESCUE_BYTES = 200000000;
var BULK_BYTES = 4000000;
var CACHE_SLACK = 500;

class Snapshotter {
  #workspace;
  #sweeper;
  #since;
  #last;
  #cover = [];
  #movedIn;
  #uncached = 0;
  constructor(workspace, since) {
    this.#workspace = workspace;
    this.#sweeper = new Sweeper(workspace.root, workspace.helpers);
    this.#since = since;
  }
  get entries() {
    return this.#last?.entries ?? new Map;
  }
  forget() {
    this.#last = undefined;
  }
  coverNext(paths) {
    this.#cover = [...this.#cover, ...paths];
  }
  async probe() {
    await git(this.#workspace.store, ["version"]);
    await this.#scan(false);
  }
  async take({ rescue = [], worked = true } = {}) {
    const { store, writer } = this.#workspace;
    const { previous, changed, gone, repositories, unreadBytes } = await this.#scan(worked);
    const { entries } = previous;
    const large = new Set(rescue.filter((path) => !gone.has(path) && (changed.get(path) ?? entries.get(path))?.version?.kind !== "folder"));
    for (const path of large)
      changed.set(path, {});
    const heads = JSON.stringify([...repositories].flatMap(([path, { head }]) => head ? `${head} ${path}` : []).sort());
    const removals = Array.from(gone, (path) => ({ path, before: entries.get(path)?.version }));
    const read = (into) => changed.entries().map(([path, entry]) => this.#read(path, entries.get(path), entry, large.has(path), into)).filter((write) => write !== undefined);
    const isBulk = unreadBytes > BULK_BYTES || large.size > 0;
    const writes = [...removals, ...isBulk ? await writeContents(this.#workspace, read) : read()];
    let { snapshot } = previous;
    if (writes.length === 0 && heads === previous.heads)
      store.keep(snapshot.id);
    else
      snapshot = await writer.write(snapshot.id, writes, heads);
    for (const path of gone)
      entries.delete(path);
    for (const [path, entry] of changed) {
      if (entry.version === undefined)
        entries.delete(path);
      else
        entries.set(path, entry);
    }
    const following = this.#sweeper.follow(entries, previous === this.#last ? [...gone, ...changed.keys()] : undefined);
    this.#last = { snapshot, heads, entries, repositories };
    this.#since = snapshot.id;
    this.#cover = [];
    if (this.#uncached > CACHE_SLACK)
      this.#writeCache(this.#last);
    await following;
    return snapshot;
  }
  async #scan(worked) {
    const { store, limits } = this.#workspace;
    const last = this.#last && store.has(this.#last.snapshot.id) ? this.#last : undefined;
    const previous = last ?? this.#readCache();
    const covered = last ? [] : await this.#coveredSince();
    const small = covered.filter(({ after }) => after?.kind === "unstored" && after.size <= limits.fileBytes);
    const findings = await scan(this.#workspace, {
      previous,
      continues: last !== undefined,
      sweep: () => this.#sweeper.changed(),
      wanted: withAncestors([...this.#cover, ...covered.map(({ path }) => path)]),
      movedIn: this.#movedIn ??= new MovedIn,
      worked,
      movedEarlier: new Set(small.map(({ path }) => path))
    });
    this.#requireSpace(findings.unreadBytes);
    return { ...findings, previous };
  }
  #read(path, old, entry, large, into) {
    const { root, limits } = this.#workspace;
    if (path === "")
      return;
    let content;
    if (entry.version === undefined) {
      const found = inspect(onDisk(root, path), large ? RESCUE_BYTES : limits.fileBytes, into);
      if (found.version?.kind !== "folder")
        entry.version = found.version;
      content = found.content;
      this.#uncached++;
    }
    return same(old?.version, entry.version) ? undefined : { path, before: old?.version, after: entry.version, content };
  }
  async #coveredSince() {
    const { store } = this.#workspace;
    if (this.#since === undefined || !store.has(this.#since))
      return [];
    const [all] = await readDifferences(store, [{ from: EMPTY_TREE, to: this.#since }]).catch(() => []);
    return all?.edits.filter(({ after }) => after?.kind !== "skipped") ?? [];
  }
  #requireSpace(bytes) {
    if (bytes === 0)
      return;
    const { bavail, bsize } = statfsSync(this.#workspace.store.path);
    const free = bavail * bsize;
    if (free < bytes + RESERVE_BYTES)
      throw new SnapshotError("disk-full", `${free} bytes are free`);
  }
  #readCache() {
    const { store } = this.#workspace;
    try {
      const cached = deserialize(inflateSync(readFileSync2(store.cache)));
      if (store.has(cached.snapshot.id))
        return { ...cached, repositories: new Map };
    } catch {}
    return { snapshot: { id: EMPTY_TREE, content: EMPTY_TREE }, entries: new Map, repositories: new Map };
  }
  #writeCache({ snapshot, entries: all }) {
    const entries = new Map(Array.from(all, ([path, entry]) => [path, entry.listing ? { version: entry.version } : entry]));
    writeDurably(this.#workspace.store.cache, deflateSync2(serialize({ snapshot, entries }), { level: 3 }));
    this.#uncached = 0;
  }
}

// host/snapshots/compare.ts
import { hash as hash4, randomUUID } from "node:crypto";
import { createReadStream as createReadStream2, mkdirSync as mkdirSync2, mkdtempSync, renameSync as renameSync3, rmSync as rmSync2 } from "node:fs";
import { join as join7 } from "node:path";
import { buffer as buffer2 } from "node:stream/consumers";
import { StringDecoder } from "node:string_decoder";

// host/snapshots/history.ts
async function readHistory(store, spans) {
  const differences = await readDifferences(store, spans);
  const net = new Map;
  for (const [index, { edits }] of differences.entries()) {
    for (const edit of coveredByBoth(edits)) {
      const earlier = net.get(edit.path);
      const interrupted = earlier !== undefined && (earlier.shared || !same(earlier.after, edit.before));
      net.set(edit.path, { ...edit, before: (earlier ?? edit).before, shared: interrupted || !!spans[index]?.shared });
    }
  }
  const edits = [...net.values()].filter(({ before, after }) => !same(before, after)).sort(byPath);
  return { edits, committed: differences.some(({ committed }) => committed) };
}
function byPath(one, other) {
  return one.path < other.path ? -1 : 1;
}
function coveredByBoth(edits) {
  const unseen = new Set;
  for (const { path, before, after } of edits) {
    for (const [side, other] of [
      [before, after],
      [after, before]
    ]) {
      if (side?.kind !== "skipped")
        continue;
      if (other === undefined || other.kind === "skipped" || side.folder === (other.kind === "folder"))
        unseen.add(path);
    }
  }
  const covered = (version) => version?.kind === "skipped" ? undefined : version;
  return edits.filter(({ path }) => !wayTo(path).some((place) => unseen.has(place))).map(({ path, before, after }) => ({ path, before: covered(before), after: covered(after) }));
}

// host/snapshots/compare.ts
var BINARY_DATA = /^GIT binary patch\n(?:.+\n)+\n(?:.+\n)+\n/gm;
var READ_BYTES = 20000000;
async function changes(store, spans, paths) {
  const { edits, committed } = await readFileEdits(store, spans, paths);
  const lines = new Map;
  for (const field of edits.length > 0 ? fieldsOf(await diff(store, edits, ["--numstat", "-z"])) : []) {
    const [added = "", removed = "", ...path] = field.split("\t");
    lines.set(path.join("\t"), [added, removed]);
  }
  const files = edits.map((edit) => {
    const [added, removed] = lines.get(edit.path) ?? [];
    return {
      path: toShown(edit.path),
      status: !isFile(edit.before) ? "added" : isFile(edit.after) ? "modified" : "deleted",
      kind: isUnstored(edit) ? "unstored" : added === "-" ? "binary" : "text",
      added: Number(added) || 0,
      removed: Number(removed) || 0
    };
  });
  return { files, committed };
}
async function patch(store, spans, maxBytes, paths) {
  const { edits } = await readFileEdits(store, spans, paths);
  const path = join7(store.patches, `${hash4("sha1", JSON.stringify([spans, paths])).slice(0, 12)}.patch`);
  const draft = join7(store.patches, randomUUID());
  await diff(store, edits, ["--patch", "--binary", `--output=${draft}`]);
  renameSync3(draft, path);
  const start = await buffer2(createReadStream2(path, { end: READ_BYTES }));
  const whole = start.toString().replaceAll(BINARY_DATA, `Binary files differ
`);
  const text = new StringDecoder().write(Buffer.from(whole).subarray(0, maxBytes));
  return { path, text, cut: text !== whole || start.length > READ_BYTES };
}
async function read(store, id, path) {
  const blob = await findBlob(store, id, path);
  return blob === undefined ? undefined : (await buffer2(readBlobs(store, [blob]))).toString();
}
async function readFileEdits(store, spans, paths) {
  store.create();
  const { edits, committed } = await readHistory(store, spans);
  const named = paths && new Set(paths);
  const files = edits.filter(changesFile);
  return { edits: named ? files.filter(({ path }) => named.has(toShown(path))) : files, committed };
}
function isUnstored({ before, after }) {
  return before?.kind === "unstored" || after?.kind === "unstored";
}
async function diff(store, edits, options) {
  const stored = edits.filter((edit) => !isUnstored(edit));
  const objects = [];
  const trees = ["before", "after"].map((side) => {
    const placings = stored.flatMap(({ path, [side]: version }) => isStored(version) ? [[path, leafOf(version)]] : []);
    return editTree(emptyTree(), placings, objects).id;
  });
  const scratch = mkdtempSync(join7(store.patches, "objects-"));
  try {
    mkdirSync2(join7(scratch, "pack"));
    writePack(join7(scratch, "pack"), objects);
    const env = { GIT_OBJECT_DIRECTORY: scratch, GIT_ALTERNATE_OBJECT_DIRECTORIES: "objects" };
    return await git(store, ["diff-tree", "-r", "--no-renames", ...options, ...trees], { env });
  } finally {
    rmSync2(scratch, { recursive: true, force: true });
  }
}

// host/snapshots/narrow.ts
async function narrow({ store, root, writer }, span, narrowing) {
  const { edits } = await readHistory(store, [span]);
  const named = new Set("paths" in narrowing ? narrowing.paths : []);
  const isKept = (path) => "until" in narrowing ? changedAt(root, path) <= narrowing.until : named.has(toShown(path));
  const kept = withAncestors(edits.map(({ path }) => path).filter(isKept));
  const chosen = edits.filter(({ path }) => kept.has(path));
  if (chosen.length === edits.length)
    return span;
  return { ...span, to: chosen.length === 0 ? span.from : (await writer.write(span.from, chosen)).id };
}
function changedAt(root, path) {
  for (const place of ["", ...wayTo(path)].toReversed()) {
    const stat = statOf(onDisk(root, place));
    if (stat !== undefined)
      return stat.ctimeMs;
  }
  return Infinity;
}

// host/snapshots/restorer.ts
import { hash as hash5 } from "node:crypto";
import { existsSync as existsSync6, readFileSync as readFileSync3, rmSync as rmSync4 } from "node:fs";
import { join as join8 } from "node:path";
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";

// host/snapshots/apply.ts
import {
  chmodSync,
  closeSync as closeSync4,
  fchmodSync,
  fchownSync,
  fsyncSync as fsyncSync3,
  mkdirSync as mkdirSync3,
  openSync as openSync4,
  renameSync as renameSync4,
  rmdirSync,
  rmSync as rmSync3,
  symlinkSync,
  unlinkSync,
  writeFileSync as writeFileSync3
} from "node:fs";
var DRAFT = ".dsh-loop-restoring";
var REFUSALS = ["EACCES", "EPERM", "EROFS", "EBUSY", "EEXIST", "ENOTEMPTY", "EISDIR", "ENOTDIR", "ENOENT"];
async function applyEdits({ store, directory, root }, edits) {
  const disk = new Disk(root);
  if (!disk.reaches(""))
    throw new SnapshotError("no-directory", `${directory} is not a folder`);
  const left = new Set;
  const attempt = (path, work) => {
    try {
      if (!disk.within(parentOf(path), work))
        left.add(path);
    } catch (error) {
      if (!hasCode(error, ...REFUSALS))
        throw error;
      left.add(path);
    }
  };
  const folders = [...new Set(edits.map(({ path }) => parentOf(path)))];
  for (const folder of folders)
    disk.removeDraft(folder);
  for (const edit of edits.toReversed()) {
    const { path, before, after } = edit;
    const replaced = after !== undefined && before?.kind === "folder" === (after.kind === "folder");
    if (before !== undefined && !replaced && disk.reaches(parentOf(path)))
      attempt(path, () => disk.remove(edit));
  }
  for (const { path, after } of edits)
    if (after?.kind === "folder")
      attempt(path, () => disk.makeFolder(path));
  const files = edits.flatMap((edit) => isStored(edit.after) ? { ...edit, after: edit.after } : []);
  const blobs = files.map(({ after }) => after.blob);
  let index = 0;
  for await (const content of readBlobs(store, blobs)) {
    const edit = files[index++];
    if (edit !== undefined)
      attempt(edit.path, () => disk.write(edit, content));
  }
  for (const { path, after } of edits.toReversed()) {
    if (after?.kind === "folder")
      attempt(path, () => disk.setFolderMode(path, after.mode));
  }
  for (const folder of folders)
    disk.flush(folder);
  return edits.filter(({ path, before, after }) => left.has(path) && [before, after].some(isStored)).map(({ path }) => path);
}

class Disk {
  #root;
  constructor(root) {
    this.#root = root;
  }
  reaches(folder) {
    return wayTo(folder).every((path) => statOf(this.#at(path))?.isDirectory());
  }
  within(folder, work) {
    const stat = this.reaches(folder) ? statOf(this.#at(folder)) : undefined;
    if (stat === undefined)
      return false;
    if (stat.mode & 128)
      return work();
    chmodSync(this.#at(folder), permissions(stat) | 128);
    try {
      return work();
    } finally {
      chmodSync(this.#at(folder), permissions(stat));
    }
  }
  remove({ path, before, after }) {
    const { version } = inspect(this.#at(path), RESCUE_BYTES);
    if (version === undefined || same(version, after))
      return true;
    if (version.kind === "folder" && before?.kind !== "folder")
      return after?.kind === "folder";
    if (version.kind === "folder")
      rmdirSync(this.#at(path));
    else if (same(version, before))
      unlinkSync(this.#at(path));
    else
      return false;
    return true;
  }
  makeFolder(path) {
    if (!this.reaches(path))
      mkdirSync3(this.#at(path), 448);
    return true;
  }
  setFolderMode(path, mode) {
    if (!this.reaches(path))
      return false;
    chmodSync(this.#at(path), mode);
    return true;
  }
  write({ path, before, after }, content) {
    const folder = parentOf(path);
    const draft = this.#at(childOf(folder, DRAFT));
    try {
      if (after.kind === "link")
        symlinkSync(content, draft);
      else
        this.#writeDraft(draft, path, content, after.mode);
      const { version } = inspect(this.#at(path), RESCUE_BYTES);
      if (same(version, after))
        return true;
      if (!same(version, isStored(before) ? before : undefined))
        return false;
      renameSync4(draft, this.#at(path));
      return true;
    } finally {
      this.removeDraft(folder);
    }
  }
  removeDraft(folder) {
    const draft = this.#at(childOf(folder, DRAFT));
    if (statOf(draft) !== undefined && this.reaches(folder))
      rmSync3(draft, { recursive: true });
  }
  flush(folder) {
    if (this.reaches(folder))
      flushFolder(this.#at(folder));
  }
  #writeDraft(draft, path, content, mode) {
    const descriptor = openSync4(draft, "wx", 384);
    try {
      writeFileSync3(descriptor, content);
      const owner = process.getuid?.() === 0 && (statOf(this.#at(path)) ?? statOf(this.#at(parentOf(path))));
      if (owner && owner.uid !== 0)
        fchownSync(descriptor, owner.uid, owner.gid);
      fchmodSync(descriptor, mode);
      fsyncSync3(descriptor);
    } finally {
      closeSync4(descriptor);
    }
  }
  #at(path) {
    return onDisk(this.#root, path);
  }
}

// host/snapshots/plan.ts
function planReversal(history, present) {
  const now = (path) => present.get(path)?.version;
  const recorded = new Map(history.map((edit) => [edit.path, edit]));
  const targets = new Map;
  const unrestorable = [];
  const isOurs = (path) => {
    const edit = recorded.get(path);
    return edit !== undefined && !edit.shared && same(edit.after, now(path));
  };
  for (const { path, before: wanted } of history) {
    const current = now(path);
    if (same(current, wanted))
      continue;
    if (wanted === undefined) {
      if (isStored(current))
        targets.set(path, undefined);
      else if (current?.kind === "unstored")
        unrestorable.push(path);
      continue;
    }
    if (wanted.kind === "folder" && current?.kind === "folder" && !isOurs(path))
      continue;
    const missing = ancestorsOf(path).filter((folder) => now(folder)?.kind !== "folder");
    const displaced = wanted.kind !== "folder" && current?.kind === "folder" ? inside(path, present) : [];
    if (wanted.kind === "unstored" || ![...missing, path, ...displaced].every((place) => isHeld(place, displaced))) {
      if (wanted.kind !== "folder")
        unrestorable.push(path);
      continue;
    }
    for (const folder of missing)
      if (!targets.get(folder))
        targets.set(folder, { kind: "folder", mode: 493 });
    for (const place of displaced)
      targets.set(place, undefined);
    targets.set(path, wanted);
  }
  function isHeld(path, displaced) {
    const { version, listing } = present.get(path) ?? {};
    if (version?.kind === "folder")
      return !listing?.hasGit || displaced.length === 0;
    return version === undefined || isStored(version);
  }
  for (const { path, before } of history.toReversed()) {
    const listing = present.get(path)?.listing;
    if (before !== undefined || listing === undefined || listing.hasGit || targets.has(path))
      continue;
    const emptied = listing.paths.every((child) => targets.has(child) && targets.get(child) === undefined);
    if (emptied)
      targets.set(path, undefined);
  }
  const edits = Array.from(targets, ([path, after]) => ({ path, before: now(path), after })).sort(byPath);
  const conflicts = edits.filter((edit) => changesFile(edit) && !isOurs(edit.path));
  return { edits, conflicts: conflicts.map(({ path }) => path), unrestorable };
}
function inside(folder, present) {
  return [folder, ...(present.get(folder)?.listing?.paths ?? []).flatMap((path) => inside(path, present))];
}

// host/snapshots/restorer.ts
class Restorer {
  #workspace;
  #snapshotter;
  constructor(workspace, snapshotter) {
    this.#workspace = workspace;
    this.#snapshotter = snapshotter;
  }
  async preview(reversal) {
    return (await this.#prepare(reversal)).preview;
  }
  async restore(key, reversal) {
    const name = hash5("sha256", key);
    const receipt = join8(this.#workspace.store.receipts, name);
    if (!existsSync6(receipt)) {
      const prepared = await this.#prepare(reversal);
      const { preview } = prepared;
      if (preview.conflicts.length > 0 && !reversal.force)
        return { ...preview, outcome: "refused" };
      this.#writeJournal(await this.#secure(prepared), { name, preview });
      await this.finish();
    }
    return JSON.parse(readFileSync3(receipt, "utf8"));
  }
  async beginTrial(reversal) {
    const prepared = await this.#prepare(reversal);
    const { from, to } = await this.#secure(prepared);
    this.#writeJournal({ from: to, to: from });
    return withLeft(prepared.preview, await applyEdits(this.#workspace, prepared.edits));
  }
  async finish() {
    const { store } = this.#workspace;
    try {
      const journal = this.#readJournal();
      if (journal === undefined)
        return;
      const { span, receipt, born } = journal;
      const folder = statOf(this.#workspace.directory);
      if (born !== undefined && folder !== undefined && folder.birthtimeMs !== born)
        return this.#dropJournal();
      const edits = (await readDifferences(store, [span])).flatMap(({ edits }) => edits).sort(byPath);
      const left = await applyEdits(this.#workspace, edits);
      if (receipt !== undefined) {
        const restored = { ...withLeft(receipt.preview, left), outcome: "restored", span };
        writeDurably(join8(store.receipts, receipt.name), JSON.stringify(restored));
      }
      this.#dropJournal();
      this.#snapshotter.coverNext(edits.filter(({ after }) => after !== undefined).map(({ path }) => path));
    } catch (error) {
      if (hasCode(error, "damaged", "expired"))
        this.#dropJournal();
      throw error;
    }
  }
  async #prepare({ spans, paths }) {
    const { edits: all, committed } = await readHistory(this.#workspace.store, spans);
    const { id, history } = await this.#takePresent(paths === undefined ? all : choose(all, paths));
    const { edits, conflicts, unrestorable } = planReversal(history, this.#snapshotter.entries);
    const files = edits.filter(changesFile).map(({ path, after }) => ({
      path: toShown(path),
      action: isFile(after) ? "write" : "delete"
    }));
    const preview = { files, conflicts: conflicts.map(toShown), unrestorable: unrestorable.map(toShown), committed };
    return { present: id, edits, preview };
  }
  async #takePresent(history) {
    const snapshotter = this.#snapshotter;
    const now = ({ path }) => snapshotter.entries.get(path)?.version;
    snapshotter.coverNext(history.map(({ path }) => path));
    const present = await snapshotter.take();
    const grown = history.filter((edit) => isStored(edit.before) && now(edit)?.kind === "unstored" && !snapshotter.entries.get(edit.path)?.isMovedIn);
    if (grown.length === 0)
      return { id: present.id, history };
    const untouched = new Set(grown.filter((edit) => same(edit.after, now(edit))));
    const { id } = await snapshotter.take({ rescue: grown.map(({ path }) => path) });
    return { id, history: history.map((edit) => untouched.has(edit) ? { ...edit, after: now(edit) } : edit) };
  }
  async #secure({ present, edits }) {
    const { store, writer } = this.#workspace;
    const versions = edits.flatMap(({ before, after }) => [before, after]).filter(isStored);
    await finished(Readable.from(readBlobs(store, [...new Set(versions.map(({ blob }) => blob))])).resume());
    const { id } = await writer.write(present, edits);
    flushFolder(store.packs);
    flushFolder(store.kept);
    return { from: present, to: id };
  }
  #born() {
    const { birthtimeMs, ctimeMs } = statOf(this.#workspace.directory) ?? {};
    return birthtimeMs === ctimeMs || birthtimeMs === 0 ? undefined : birthtimeMs;
  }
  #writeJournal(span, receipt) {
    const { store, directory } = this.#workspace;
    writeDurably(store.journal, JSON.stringify({ directory, span, receipt, born: this.#born() }));
  }
  #readJournal() {
    const { journal } = this.#workspace.store;
    if (!existsSync6(journal))
      return;
    const text = readFileSync3(journal, "utf8");
    try {
      return JSON.parse(text);
    } catch {
      throw new SnapshotError("damaged", "the journal of an unfinished restore cannot be read");
    }
  }
  #dropJournal() {
    rmSync4(this.#workspace.store.journal, { force: true });
    flushFolder(this.#workspace.store.path);
  }
}
function choose(history, paths) {
  const named = new Set(paths);
  const chosen = withAncestors(history.map(({ path }) => path).filter((path) => named.has(toShown(path))));
  return history.filter(({ path, before, after }) => chosen.has(path) && !(before?.kind === "folder" && after?.kind === "folder"));
}
function withLeft(preview, left) {
  const names = new Set(left.map(toShown));
  const files = preview.files.filter(({ path }) => !names.has(path));
  return { ...preview, files, unrestorable: [...preview.unrestorable, ...names] };
}

// host/snapshots/operations.ts
function operationsOf(workspace, snapshotter) {
  const { store } = workspace;
  const restorer = new Restorer(workspace, snapshotter);
  function locked(work) {
    return async (...args) => {
      store.create();
      if (existsSync7(store.damage))
        await mend(store);
      await restorer.finish();
      await compact(store);
      return await work(...args);
    };
  }
  return {
    take: locked((worked) => snapshotter.take({ worked })),
    probe: locked(() => snapshotter.probe()),
    narrow: locked(narrow.bind(undefined, workspace)),
    recover: locked(async () => {}),
    preview: locked(restorer.preview.bind(restorer)),
    restore: locked(restorer.restore.bind(restorer)),
    beginTrial: locked(restorer.beginTrial.bind(restorer)),
    covers: async (path) => isFile(snapshotter.entries.get(toRaw(path))?.version),
    changes: changes.bind(undefined, store),
    patch: patch.bind(undefined, store),
    read: read.bind(undefined, store)
  };
}
function serveOperations(port, setup, helpers) {
  const store = new Store(setup.store);
  const workspace = {
    ...setup,
    store,
    helpers,
    writer: new SnapshotWriter(store),
    root: toRaw(setup.directory),
    excluded: new Set(setup.excluded)
  };
  const snapshotter = new Snapshotter(workspace, setup.since);
  const operations = operationsOf(workspace, snapshotter);
  async function answer({ id, name, args }) {
    try {
      return { id, value: await Reflect.apply(operations[name], undefined, args) };
    } catch (error) {
      const { code, message } = asSnapshotError(error);
      if (code === "damaged")
        noteDamage();
      return { id, code, message };
    }
  }
  function noteDamage() {
    snapshotter.forget();
    try {
      writeFileSync4(store.damage, "");
    } catch {}
  }
  port.on("message", async (request) => port.postMessage(await answer(request)));
}

// host/snapshots/worker.ts
if (parentPort !== null && workerData === HELPER)
  serveHelper(parentPort);
else if (parentPort !== null)
  serveOperations(parentPort, workerData, createHelpers(new URL(import.meta.url)));
