// Picks out, of the files that a loop changed, those that could make its check pass unearned.
import { basename } from 'node:path'
import { type Check, isPackage, packageSettings, reachOf, type Read } from './check-scripts.ts'
import { checkSettings, isCheckConfig, isManifest, isTest } from './test-files.ts'

/** `path` is from the loop's directory, with forward slashes. A rename is a deletion and an addition. */
export interface ChangedFile {
  path: string
  added: boolean
}

/** What makes a new `conftest.py` more than fixtures for new tests. */
const PYTEST_HOOK = /\bdef pytest_|\bcollect_ignore|\bautouse\b|\b_?exit\(/

export async function testEdits(
  check: Check,
  changed: readonly ChangedFile[],
  read: { before: Read; after: Read },
): Promise<string[]> {
  const reach = await reachOf(check, read.before, changed.map(({ path }) => path).filter(isPackage))
  const tools = [...reach.words]

  async function differs(path: string, part: (text?: string) => string): Promise<boolean> {
    return part(await read.before(path)) !== part(await read.after(path))
  }

  async function counts({ path, added }: ChangedFile): Promise<boolean> {
    // A config can switch tests off by being new. A new test cannot.
    if (isCheckConfig(path, tools)) return true
    if (added) return basename(path) === 'conftest.py' && PYTEST_HOOK.test((await read.after(path)) ?? '')
    if (isTest(path) || reach.files.has(path)) return true
    if (isPackage(path)) return differs(path, (text) => packageSettings(text, reach))
    return isManifest(path) && differs(path, (text = '') => checkSettings(text))
  }

  const edits: string[] = []
  for (const file of changed) if (await counts(file)) edits.push(file.path)
  return edits
}
