// Small files in the dsh home, which every profile shares.
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { dshHomePath } from '@deepseek-ai/dsh-home-paths'
import { parseDocument } from 'yaml'

export function dataPath(...names: string[]): string {
  return dshHomePath('data', 'loop', ...names)
}

function ifReadable<Content>(read: () => Content): Content | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

export function readText(path: string): string | undefined {
  return ifReadable(() => readFileSync(path, 'utf8'))
}

/** Only a missing folder is empty. One that cannot be read may hold a loop's claim, or a profile's kill switch. */
export function namesIn(directory: string): string[] {
  return statSync(directory, { throwIfNoEntry: false }) ? readdirSync(directory) : []
}

/** As much as can be read. The host reports a broken file. */
export function parseYaml(text: string | undefined): unknown {
  return ifReadable(() => parseDocument(text ?? '').toJS())
}

export function parseJson(text: string | undefined): unknown {
  return ifReadable(() => JSON.parse(text ?? ''))
}

export function writeText(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
}
