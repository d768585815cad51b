// Decides what the transcript shows for each of the loop's log rows.
import type { Fact } from '../core/facts.ts'
import { decodeId, FACT_PREFIX, type MessageTag } from '../core/ids.ts'
import { readSentence } from '../core/wording/translate.ts'
import type { LogRow, NodeDefinition, Outcome } from './host.ts'
import { isSuccess, type Tone } from './standing.ts'
import { BUTTON_MARK } from './verbs.ts'

export interface Command {
  commandId: string
  args: string | null
  outcome: Outcome | null
}

export interface Shown {
  as: 'answer' | 'summary' | 'refusal' | 'json'
  text: string
  tone: Tone
}

export interface Message extends MessageTag {
  text: string
  /** The host's own row for the message has nothing more to show, such as an image. */
  whole: boolean
}

export const TOOLS = ['loop_start', 'loop_status', 'loop_next', 'loop_done']

export interface ToolCall {
  toolName: string
  /** Has no content until the call is answered. */
  block: { content?: readonly { text?: string }[]; isError?: boolean }
}

const NEWS: readonly Fact['type'][] = [
  'started',
  'edited',
  'paused',
  'resumed',
  'ended',
  'checked',
  'paced',
  'skipped',
  'rerouted',
]

function readJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** One row for each action: a person's is told by its command's answer, anyone else's by its fact. */
export function shownFor({ commandId, args, outcome }: Command): Shown | undefined {
  const text = outcome?.text
  if (!text) return undefined
  const told = openingKey(text) === 'status.ended' ? 'summary' : 'answer'
  if (commandId.startsWith(FACT_PREFIX)) {
    const fact = readJson(args ?? '') as Fact | null | undefined
    if (!fact || fact.by === 'human' || !NEWS.includes(fact.type)) return undefined
    return { as: told, text, tone: toneOfFact(fact) }
  }
  const as = outcome.kind === 'error' ? 'refusal' : readJson(text) === undefined ? told : 'json'
  // A button shows its own failure, and its questions to the host half are nobody's business.
  if (args?.startsWith(BUTTON_MARK) && as !== told) return undefined
  return { as, text, tone: as === 'refusal' ? 'bad' : 'quiet' }
}

/** A call that changed the loop is told by its fact, so only questions and refusals need a row. */
export function shownForCall({ toolName, block }: ToolCall): { as: 'asked' | 'declined'; text: string } | undefined {
  const text = block.content?.map((part) => part.text ?? '').join('')
  if (!text) return undefined
  if (block.isError) return { as: 'declined', text }
  return toolName === 'loop_status' || openingKey(text) === 'did.dry-run' ? { as: 'asked', text } : undefined
}

function openingKey(text: string): string | undefined {
  return readSentence(text.split('\n', 1).join(''))?.key
}

function toneOfFact(fact: Fact): Tone {
  if (fact.type === 'checked' && fact.verdict === 'passed') return 'good'
  if (fact.type === 'ended') return isSuccess(fact.reason) ? 'good' : 'warn'
  return fact.type === 'paused' ? 'warn' : 'quiet'
}

export function typedLine(args: string | null | undefined): string {
  return `/loop${args ?? ''}`.trimEnd()
}

/** A row of ours that stands just before the host's own row for the same log row. */
function rowBefore<Data>(kind: string, read: (row: LogRow) => Data | undefined): NodeDefinition<Data> {
  return {
    kind,
    target: 'chat',
    match: (row) => (read(row) === undefined ? null : { id: String(row.seq), role: 'start' }),
    start: (_context, { event }) => read(event) ?? null,
    update: ({ state }) => state,
    buildViewNode: ({ key, id, state, start }) =>
      start
        ? {
            key,
            id,
            kind,
            target: 'chat',
            anchorSeq: start.event.seq - 0.01,
            location: start.location,
            visibility: 'visible',
            data: state,
          }
        : null,
  }
}

/** Besides echoing the line, this opens the transcript of a new session, which command rows alone do not. */
export const ECHO = rowBefore('loop-echo', ({ type, data }) => {
  const typed = type === 'command/run' && data.name === 'loop' && !data.commandId?.startsWith(FACT_PREFIX)
  return typed && !data.args?.startsWith(BUTTON_MARK) ? typedLine(data.args) : undefined
})

export const MESSAGE = rowBefore<Message>('loop-message', ({ type, data, surfaceOp }) => {
  // A message that replaces a range of the model's context has no row in the transcript.
  const tag = type === 'user/message' && typeof surfaceOp !== 'object' ? decodeId(data.id ?? '') : undefined
  if (!tag) return undefined
  const { content = [] } = data
  const text = content.map((block) => block.text ?? '').join('\n')
  return { ...tag, text, whole: content.every((block) => block.type === 'text') }
})
