// A home's settings.yaml.
import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { stringify } from 'yaml'

/** Replaces the file, always marking the welcome notice as seen. */
export function writeSettings(home: string, settings?: object): Promise<void> {
  const text = stringify({ 'ui-onboarding': { welcomeNoticeVersion: '2026-08-13.1' }, ...settings })
  return writeFile(join(home, 'settings.yaml'), text)
}
