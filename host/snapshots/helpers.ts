// Threads that share the snapshot thread's two long jobs: compressing files, and looking for changed ones.
import { availableParallelism } from 'node:os'
import { type MessagePort, Worker } from 'node:worker_threads'
import { encodeBatch } from './pack.ts'
import { Watched } from './watched.ts'

/** What a helper's thread is started with. */
export const HELPER = 'helper'

const MAX_HELPERS = 4

const watched = new Watched()
const JOBS = { encodeBatch, watch: watched.update.bind(watched), sweep: watched.changed.bind(watched) }

type Jobs = typeof JOBS

/** Starts on first use, and answers in the order asked. A helper that fails takes the snapshot thread with it. */
export class Helper {
  readonly #entry: URL
  readonly #waiting: ((answer: never) => void)[] = []
  #worker: Worker | undefined

  constructor(entry: URL) {
    this.#entry = entry
  }

  /** How many answers it owes. */
  get load(): number {
    return this.#waiting.length
  }

  call<Job extends keyof Jobs>(job: Job, ...args: Parameters<Jobs[Job]>): Promise<ReturnType<Jobs[Job]>> {
    this.#worker ??= new Worker(this.#entry, { workerData: HELPER }).on('message', (answer) =>
      this.#waiting.shift()?.(answer as never),
    )
    // Bytes that have their memory to themselves are handed over, not copied.
    const owned = args.filter((arg) => arg instanceof ArrayBuffer)
    this.#worker.postMessage([job, args], owned)
    return new Promise((resolve) => this.#waiting.push(resolve))
  }
}

/** `entry` is the script of a thread, which calls `serveHelper` if it is started as a `HELPER`. */
export function createHelpers(entry: URL): Helper[] {
  return Array.from({ length: Math.min(availableParallelism(), MAX_HELPERS) }, () => new Helper(entry))
}

export function serveHelper(port: MessagePort): void {
  port.on('message', ([job, args]: [keyof Jobs, unknown[]]) => {
    port.postMessage(Reflect.apply(JOBS[job], undefined, args))
  })
}
