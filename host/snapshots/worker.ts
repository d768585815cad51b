// The threads on which a loop's snapshots are taken and restored, so that the host never waits for a disk.
//
// A worker does not get the host's module resolver, so nothing that it loads may import one of the host's packages.
import { parentPort, workerData } from 'node:worker_threads'
import { createHelpers, HELPER, serveHelper } from './helpers.ts'
import { serveOperations } from './operations.ts'

if (parentPort !== null && workerData === HELPER) serveHelper(parentPort)
else if (parentPort !== null) serveOperations(parentPort, workerData, createHelpers(new URL(import.meta.url)))
