// Calls the worker. It starts on first use, and ends when it has been idle for a while or has crashed.
import { Worker } from 'node:worker_threads'
import { SnapshotError } from './errors.ts'
import type { Operations, Reply, Request, Setup } from './operations.ts'

/** Built, the worker is a file beside the bundle. */
const ENTRY = new URL(import.meta.url.endsWith('.ts') ? 'worker.ts' : 'snapshots.js', import.meta.url)
const IDLE_MS = 3 * 60_000

type Result<N extends keyof Operations> = Awaited<ReturnType<Operations[N]>>

interface Running {
  worker: Worker
  calls: Map<number, PromiseWithResolvers<unknown>>
}

export class Thread {
  readonly #setup: () => Setup
  #running: Running | undefined
  #idle: NodeJS.Timeout | undefined
  #nextId = 0
  /** Keeps it through a long tool, for what it remembers of the files before. */
  isNeeded = (): boolean => false

  constructor(setup: () => Setup) {
    this.#setup = setup
  }

  async call<N extends keyof Operations>(name: N, ...args: Parameters<Operations[N]>): Promise<Result<N>> {
    const { worker, calls } = (this.#running ??= this.#start())
    const request: Request = { id: this.#nextId++, name, args }
    const call = Promise.withResolvers<unknown>()
    calls.set(request.id, call)
    clearTimeout(this.#idle)
    worker.ref()
    worker.postMessage(request)
    try {
      return (await call.promise) as Result<N>
    } finally {
      calls.delete(request.id)
      if (calls.size === 0 && this.#running?.worker === worker) {
        worker.unref()
        this.#idle = setTimeout(() => void (this.isNeeded() || this.end()), IDLE_MS).unref()
      }
    }
  }

  async end(): Promise<void> {
    const running = this.#running
    this.#running = undefined
    clearTimeout(this.#idle)
    await running?.worker.terminate()
  }

  #start(): Running {
    const worker = new Worker(ENTRY, { workerData: this.#setup(), execArgv: [] })
    const calls: Running['calls'] = new Map()
    const fail = (detail: string): void => {
      if (this.#running?.worker === worker) this.#running = undefined
      for (const call of calls.values()) call.reject(new SnapshotError('failed', detail))
    }
    worker.on('message', (reply: Reply) => {
      if ('code' in reply) calls.get(reply.id)?.reject(new SnapshotError(reply.code, reply.message))
      else calls.get(reply.id)?.resolve(reply.value)
    })
    worker.on('error', (error: Error) => fail(error.message))
    worker.on('exit', () => fail('the snapshot thread ended'))
    return { worker, calls }
  }
}
