// A scripted chat-completions server on loopback, for the host's stock DeepSeek adapter.
import type { WireChunk, WireDelta } from '@deepseek-ai/dsh-llm-deepseek'
import { type ModelRequest, readRequest } from './web-request.ts'
import { eventually } from './web-wait.ts'

export interface Answer {
  text?: string
  tools?: { name: string; args: object }[]
  /** `input` leaves out `cacheRead`. The default is 100 in and 10 out. */
  usage?: { input: number; output: number; cacheRead?: number }
  /** The default is `tool_calls` with tools, else `stop`. `length` is a cut-off answer. */
  finish?: string
  /** Holds the stream open after `text` until this settles. */
  hold?: Promise<unknown>
}

export interface Failure {
  status: number
  message?: string
  /** Seconds. */
  retryAfter?: number
}

export type Reply = string | Answer | Failure

/** A pending promise holds the request before its response headers. */
export type Script = (request: ModelRequest) => Reply | Promise<Reply>

export const TITLE = 'Scripted title'
export const SUMMARY = 'Scripted summary of the earlier work.'

export class ScriptedModel {
  /** The agents' own requests, oldest first. Empty it to free their bodies. */
  readonly requests: ModelRequest[] = []
  readonly titles: ModelRequest[] = []
  readonly compactions: ModelRequest[] = []
  reply: Script
  title: Script = () => TITLE
  compaction: Script = () => SUMMARY
  readonly #server = Bun.serve({
    hostname: '127.0.0.1',
    port: 0,
    idleTimeout: 0,
    fetch: async (request) => respond(await this.#answer(await readRequest(request))),
  })

  constructor(reply: Script = () => `Scripted reply ${this.requests.length}.`) {
    this.reply = reply
  }

  /** What points a host at this model. */
  get env(): Record<string, string> {
    return { DEEPSEEK_BASE_URL: this.#server.url.origin, DEEPSEEK_API_KEY: 'scripted' }
  }

  /** The first of `requests` that matches, once it has arrived. */
  async request(matches: (request: ModelRequest) => unknown = () => true): Promise<ModelRequest> {
    const found = await eventually(() => this.requests.find(matches))
    return found as ModelRequest
  }

  close(): void {
    // Not awaited: it would wait for replies that are held for good.
    void this.#server.stop(true)
  }

  #answer(request: ModelRequest): Reply | Promise<Reply> {
    switch (request.kind) {
      case 'title':
        this.titles.push(request)
        return this.title(request)
      case 'compaction':
        this.compactions.push(request)
        return this.compaction(request)
      case 'turn':
        this.requests.push(request)
        return this.reply(request)
    }
  }
}

function respond(reply: Reply): Response {
  if (typeof reply === 'string') return respond({ text: reply })
  if ('status' in reply) {
    const { status, message = `Scripted HTTP ${status}`, retryAfter } = reply
    const headers = retryAfter === undefined ? undefined : { 'retry-after': String(retryAfter) }
    return Response.json({ error: { message } }, { status, headers })
  }
  const body = reply.hold ? heldStream(reply) : opening(reply) + ending(reply)
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } })
}

function heldStream(answer: Answer): ReadableStream<string> {
  return new ReadableStream({
    start: (stream) => stream.enqueue(opening(answer)),
    async pull(stream) {
      await answer.hold
      stream.enqueue(ending(answer))
      stream.close()
    },
  })
}

function opening({ text = '' }: Answer): string {
  return event({ choices: [{ delta: { role: 'assistant', content: text } }] })
}

function ending({ tools = [], finish, usage = { input: 100, output: 10 } }: Answer): string {
  const { input, output, cacheRead = 0 } = usage
  const delta: WireDelta = {
    tool_calls: tools.map(({ name, args }, index) => ({
      index,
      id: `call_${crypto.randomUUID().slice(0, 8)}`,
      type: 'function',
      function: { name, arguments: JSON.stringify(args) },
    })),
  }
  const last = event({
    choices: [{ delta, finish_reason: finish ?? (tools.length > 0 ? 'tool_calls' : 'stop') }],
    usage: { prompt_tokens: input + cacheRead, completion_tokens: output, prompt_cache_hit_tokens: cacheRead },
  })
  return `${last}data: [DONE]\n\n`
}

function event(chunk: WireChunk): string {
  return `data: ${JSON.stringify(chunk)}\n\n`
}
