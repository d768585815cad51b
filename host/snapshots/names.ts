// File names as the bytes that they are. One that is not UTF-8 must come back too.

/** A path with one character for each byte. */
export type RawPath = string

const NOT_ASCII = /[\x80-\xff]/

export function toRaw(path: string): RawPath {
  return Buffer.from(path).toString('latin1')
}

export function toBytes(raw: string): Buffer {
  return Buffer.from(raw, 'latin1')
}

export function toShown(path: RawPath): string {
  return toBytes(path).toString()
}

/** What to give `node:fs`. */
export function onDisk(folder: RawPath, path: RawPath): string | Buffer {
  const whole = `${folder}/${path}`
  return NOT_ASCII.test(whole) ? toBytes(whole) : whole
}

/** The workspace itself is the empty path. */
export function childOf(folder: RawPath, name: RawPath): RawPath {
  return folder === '' ? name : `${folder}/${name}`
}

export function parentOf(path: RawPath): RawPath {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

/** Outermost first, without the workspace. */
export function ancestorsOf(path: RawPath): RawPath[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index))
}

/** Its ancestors, and then itself. */
export function wayTo(path: RawPath): RawPath[] {
  return [...ancestorsOf(path), path]
}

export function withAncestors(paths: RawPath[]): Set<RawPath> {
  return new Set(paths.flatMap(wayTo))
}

/** Splits what git prints under `-z`. */
export function fieldsOf(output: Buffer): string[] {
  return output.toString('latin1').split('\0').slice(0, -1)
}
