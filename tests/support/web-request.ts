// Reads a chat-completions request into the few things a script or a test asks about.
import type { WireMessage, WireRequest } from '@deepseek-ai/dsh-llm-deepseek'

export interface ModelRequest {
  kind: 'turn' | 'title' | 'compaction'
  sessionId: string | undefined
  model: string
  /** Everything said in the user role since the model last finished an answer. */
  input: string
  /** N of the latest `[loop round N/M]` in `input`. */
  round: number | undefined
  /** How many times the model has called tools in this round or turn: 0 in its first request. */
  step: number
  /** The results of those calls, oldest first. */
  results: string[]
  /** The text of every message. */
  transcript: string
  tools: string[]
  body: WireRequest
  bytes: number
  /** `performance.now()` on arrival. */
  at: number
  /** Aborts when the host hangs up. */
  signal: AbortSignal
}

const ROUND_MARK = /^\[loop round (\d+)\/(?:\d+|∞)\]/gm

export async function readRequest(request: Request): Promise<ModelRequest> {
  const at = performance.now()
  const raw = await request.text()
  const body: WireRequest = JSON.parse(raw)
  const { messages } = body
  const turn = messages.slice(messages.findLastIndex(isFinalAnswer) + 1)
  const opening = turn.findLastIndex((message) => roundOf(message) !== undefined)
  const steps = turn.slice(opening + 1)
  return {
    kind: kindOf(request.headers, body),
    sessionId: request.headers.get('x-deepseek-harness-session-id') ?? undefined,
    model: body.model,
    input: textsOf(turn, 'user').join('\n'),
    round: roundOf(turn[opening]),
    step: textsOf(steps, 'assistant').length,
    results: textsOf(steps, 'tool'),
    get transcript() {
      return messages.map(textOf).join('\n')
    },
    tools: body.tools?.map((tool) => tool.function.name) ?? [],
    body,
    bytes: Buffer.byteLength(raw),
    at,
    signal: request.signal,
  }
}

function kindOf(headers: Headers, { messages: [first] }: WireRequest): ModelRequest['kind'] {
  if (headers.has('x-deepseek-harness-compact')) return 'compaction'
  return first?.role === 'system' && first.content.startsWith('Create a concise title') ? 'title' : 'turn'
}

function isFinalAnswer(message: WireMessage): boolean {
  return message.role === 'assistant' && !message.tool_calls?.length
}

function roundOf(message: WireMessage | undefined): number | undefined {
  if (message?.role !== 'user') return undefined
  const mark = [...textOf(message).matchAll(ROUND_MARK)].at(-1)
  return mark && Number(mark[1])
}

function textsOf(messages: WireMessage[], role: WireMessage['role']): string[] {
  return messages.filter((message) => message.role === role).map(textOf)
}

function textOf({ content }: WireMessage): string {
  if (!Array.isArray(content)) return content ?? ''
  return content.map((part) => (part.type === 'text' ? part.text : '')).join('')
}
