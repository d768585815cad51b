// What the model does inside a round: replies, token use and tool calls. Kept as counts and digests.
import { hash } from 'node:crypto'
import type { Tokens } from '../facts.ts'
import { isInRound, type Loop, type OpenFlight, openFlight } from '../state.ts'
import { firstLine, head, tail } from '../text.ts'
import { spend, withRound } from './rounds.ts'

const REPLY_BYTES = 100
const PATH_BYTES = 40
/** Past this many, a file changed twice in a round may count twice. */
const REMEMBERED_FILES = 12

function digest(text: string): string {
  return hash('sha1', text, 'base64').slice(0, 12)
}

export function foldReply(loop: Loop, model: string, tokens: Tokens, text: string): Loop {
  if (!isInRound(loop)) return loop.aftermath ? spend(loop, model, tokens) : loop
  const paid = spend(loop, model, tokens)
  const reply = head(firstLine(text), REPLY_BYTES)
  return reply === '' ? paid : withRound(paid, { reply, said: digest(text.trim()) })
}

export function foldCall(loop: Loop, id: string, name: string, readArguments: () => unknown): Loop {
  const flight = openFlight(loop)
  if (flight?.stage !== 'running') return loop
  // A call's `description` is a caption that the model words afresh each time.
  const { description: _caption, ...input } = (readArguments() ?? {}) as Record<string, unknown>
  // The loop's own tools are talk about the work, and show no progress in it.
  const signature = `${name.startsWith('loop_') ? '!' : ''}${digest(name + JSON.stringify(input))}`
  const call = { id, digest: signature, file: changedFile(name, input) }
  return { ...loop, flight: { ...flight, calls: [...flight.calls, call] } }
}

export interface ToolResult {
  id: string
  content: unknown
  failed: boolean
  /** Called from inside another tool, as in code mode. Only the outer call can be a repeat. */
  nested: boolean
}

export function foldResult(loop: Loop, { id, content, failed, nested }: ToolResult): Loop {
  const flight = openFlight(loop)
  const call = flight?.calls.find((pending) => pending.id === id)
  if (flight === undefined || call === undefined) return loop
  const calls = flight.calls.filter((pending) => pending !== call)
  const outcome = call.digest + JSON.stringify(content)
  const repeat = nested ? flight.repeat : repeated(flight, digest(outcome))
  const answered = { ...loop, flight: { ...flight, calls, repeat } }
  if (call.digest.startsWith('!')) return answered
  const { tools, work, files, filesChanged } = loop.round
  const file = failed || call.file === null || files.includes(call.file) ? undefined : call.file
  return withRound(answered, {
    tools: tools + 1,
    work: digest(work + outcome),
    ...(file !== undefined && { filesChanged: filesChanged + 1, files: [...files, file].slice(0, REMEMBERED_FILES) }),
  })
}

function repeated({ repeat }: OpenFlight, latest: string): OpenFlight['repeat'] {
  return { digest: latest, times: repeat.digest === latest ? repeat.times + 1 : 1 }
}

function changedFile(name: string, input: Record<string, unknown>): string | null {
  const writes = name === 'write' || name === 'edit' || (name === 'str_replace_editor' && input.command !== 'view')
  const path = input.file_path ?? input.path
  return writes && typeof path === 'string' ? tail(path, PATH_BYTES) : null
}
