// One `dsh web` process on a home: boot, kill, boot again, and its HTTP API.
import type { RequestPayload, ResponseValue, RpcMethodMap } from '@deepseek-ai/dsh-host-apiproxy/api'
import { type Dsh, dsh, type DshOptions } from './web-process.ts'
import { callHost, URL_LINE } from './web-rpc.ts'

export type KillSignal = 'SIGKILL' | 'SIGTERM'

export interface BootOptions {
  /** Listen where the last boot did, so that an open page reconnects. */
  samePort?: boolean
  env?: Record<string, string>
}

/** The host's ids are branded strings; here any string will do. */
type Unbranded<T> = { [K in keyof T]: NonNullable<T[K]> extends string ? string : T[K] }

export class Host {
  url = ''
  /** Everything that every boot has printed. */
  output = ''
  readonly #options: DshOptions
  #process: Dsh | undefined

  constructor(options: DshOptions) {
    this.#options = options
  }

  get pid(): number | undefined {
    return this.#process?.pid
  }

  async boot({ samePort, env }: BootOptions = {}): Promise<void> {
    const port = samePort ? new URL(this.url).port : '0'
    const child = dsh(['web', '--no-open', '--port', port], { ...this.#options, env: { ...this.#options.env, ...env } })
    const earlier = this.output.length
    this.#process = child
    this.url = await new Promise((resolve, reject) => {
      child.all.on('data', (chunk) => {
        this.output += chunk
        const url = URL_LINE.exec(this.output.slice(earlier))?.[1]
        if (url) resolve(url)
      })
      void child.then(({ all }) => reject(new Error(`dsh web ended while booting:\n${all}`)))
    })
  }

  /** The signal is sent before this returns its promise, which resolves once the process is gone. */
  async kill(signal: KillSignal = 'SIGKILL'): Promise<void> {
    this.#process?.kill(signal)
    await this.#process
  }

  async restart(signal: KillSignal = 'SIGKILL', options?: BootOptions): Promise<void> {
    await this.kill(signal)
    await this.boot(options)
  }

  rpc<M extends keyof RpcMethodMap>(method: M, payload: Unbranded<RequestPayload<M>>): Promise<ResponseValue<M>> {
    return this.call(method, payload)
  }

  /** For methods outside the host's typed map, such as `commands/execute`. */
  call<T>(method: string, payload: object): Promise<T> {
    return callHost<T>(this.url, method, payload).catch((error: Error) => {
      throw new Error(`${error.message}\nThe host printed:\n${this.output}`)
    })
  }
}
