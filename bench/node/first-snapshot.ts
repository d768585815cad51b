// Takes a tree's first snapshot, on Node. Takes the tree and the stores' folder; prints the timings.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { Snapshots } from '../../host/snapshots/index.ts'

export interface FirstTimings {
  ms: number
  stallMs: number
}

const [directory = '', root = ''] = process.argv.slice(2)
const stalls = monitorEventLoopDelay({ resolution: 1 })
stalls.enable()
const start = performance.now()
const snapshots = new Snapshots({ root, directory })
await snapshots.take()
console.log(JSON.stringify({ ms: performance.now() - start, stallMs: stalls.max / 1e6 } satisfies FirstTimings))
await snapshots.close()
