// Times rounds' snapshots against `git status`, on Node. Takes a committed tree and the stores' folder; prints the timings.
import { execFile } from 'node:child_process'
import { appendFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { Snapshots } from '../../host/snapshots/index.ts'

export interface RoundTimings {
  files: number
  rounds: number[]
  statuses: number[]
}

const ROUNDS = 15
const EDITED_FILES = 5

const [directory = '', root = ''] = process.argv.slice(2)

async function run(program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { cwd: directory, maxBuffer: Infinity })).stdout
}

async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

const entries = (await run('git', 'ls-files', '-z', '--stage')).split('\0').slice(0, -1)
const files = entries.filter((entry) => entry.startsWith('100')).map((entry) => entry.slice(entry.indexOf('\t') + 1))
if (files.length === 0) throw new Error('git ignores every file of this tree; see its .gitignore')
// Git reads a file again for as long as it is as new as the index. Neither side is to pay for earlier writes.
await run('sync')
await sleep(1100)
await run('git', 'status')
const snapshots = new Snapshots({ root, directory })
await snapshots.take()

const [rounds, statuses]: [number[], number[]] = [[], []]
const sizes = new Map<string, number>()
let added = ''
for (let round = 0; round < ROUNDS; round++) {
  const picked = (index: number): string => join(directory, files[((round * 10 + index) * 7919) % files.length] ?? '')
  for (const file of Array.from({ length: EDITED_FILES }, (_, index) => picked(index))) {
    if (!sizes.has(file)) sizes.set(file, statSync(file).size)
    appendFileSync(file, `\n// round ${round}\n`)
  }
  if (added) rmSync(added)
  added = join(dirname(picked(0)), `round-${round}.txt`)
  writeFileSync(added, `round ${round}\n`)
  const turns = [
    async () => rounds.push(await elapsed(() => snapshots.take())),
    async () => statuses.push(await elapsed(() => run('git', 'status'))),
  ]
  for (const turn of round % 2 ? turns.toReversed() : turns) await turn()
}
// A kept tree must be the same next time.
rmSync(added)
for (const [file, size] of sizes) truncateSync(file, size)
await snapshots.close()
console.log(JSON.stringify({ files: entries.length, rounds, statuses } satisfies RoundTimings))
