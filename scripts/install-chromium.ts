// Installs Debian's Chromium and a Chinese font where they are missing and no password is needed.
import { existsSync } from 'node:fs'
import { execa } from 'execa'
import { findChromium, NO_CHROMIUM } from './chromium.ts'

async function hasChineseFont(): Promise<boolean> {
  const { stdout } = await execa('fc-list', [':lang=zh'], { reject: false })
  return Boolean(stdout)
}

async function aptGet(...args: string[]): Promise<void> {
  const command = ['DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args]
  const options = { stdout: 'ignore', stderr: 'inherit', reject: false } as const
  await (process.getuid?.() === 0 ? execa('env', command, options) : execa('sudo', ['-n', 'env', ...command], options))
}

if (existsSync('/etc/debian_version')) {
  const missing = [...(findChromium() ? [] : ['chromium']), ...((await hasChineseFont()) ? [] : ['fonts-noto-cjk'])]
  if (missing.length > 0) {
    console.error(`Installing ${missing.join(' and ')} with apt-get`)
    await aptGet('update')
    await aptGet('install', '--yes', '--no-install-recommends', ...missing)
  }
}

if (!findChromium()) {
  console.error(NO_CHROMIUM)
  process.exitCode = 1
}
