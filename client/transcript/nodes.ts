// Reads the loop's log rows into the transcript's nodes.
import type { Fact } from '../../core/loop/facts.ts'
import { decodeId, FACT_PREFIX, isOpener, type MessageTag, SAID_PREFIX } from '../../core/loop/ids.ts'
import { isSuccess } from '../../core/loop/view.ts'
import { type Line, render } from '../../core/text/answer.ts'
import type { LogRow, NodeContext, NodeDefinition } from '../host/types.ts'
import type { Tone } from '../ui/phase.ts'

/** A typed line with its answer, or a fact. */
export interface Command {
  time: number
  typed?: string
  tone: Tone
  lines?: Line[] | undefined
  /** The answer in English, for a log that holds no `lines` that this release can say. */
  text?: string | undefined
}

export interface Message extends MessageTag {
  text: string
  /** The host's own row for the message has nothing more to show, such as an image. */
  whole: boolean
}

type StoredFact = Fact & { said?: Line[]; via?: 'page' }

/** Format 1 stored no `said`, which would tell these from bookkeeping. */
const TOLD_IN_FORMAT_1 = /^(started|edited|paused|resumed|ended|checked|paced|skipped|rerouted)$/

function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

function sayable(lines: Line[] | undefined): Line[] | undefined {
  return attempt(() => render(lines)) ? lines : undefined
}

function toneOf(fact: Fact): Tone {
  if (fact.type === 'checked' && fact.verdict === 'passed') return 'good'
  if (fact.type === 'ended') return isSuccess(fact.reason) ? 'good' : 'warn'
  return fact.type === 'paused' && fact.reason !== 'user' ? 'warn' : 'quiet'
}

/** One row for each action: a typed one is told by its answer, any other by its fact. */
function commandOf({ time, data: { commandId = '', args = '' } }: LogRow): Command | null {
  if (!commandId.startsWith(FACT_PREFIX)) return { time, typed: `/loop${args}`.trimEnd(), tone: 'quiet' }
  const fact = attempt((): StoredFact | null => JSON.parse(args))
  if (!fact || !(fact.said || TOLD_IN_FORMAT_1.test(fact.type))) return null
  if (fact.by === 'human' && fact.via !== 'page') return null
  return { time, tone: fact.by === 'human' ? 'quiet' : toneOf(fact), lines: sayable(fact.said) }
}

function answered(command: Command, { type, data }: LogRow): Command {
  if (type === 'command/run') return { ...command, lines: sayable(attempt(() => JSON.parse(data.args ?? '').lines)) }
  return { ...command, text: data.text, tone: data.kind === 'error' ? 'bad' : command.tone }
}

function messageOf({ type, data, surfaceOp }: LogRow): Message | null {
  // A message that replaces a range of the model's context has no row in the transcript.
  const tag = type === 'user/message' && typeof surfaceOp !== 'object' ? decodeId(data.id ?? '') : undefined
  if (!tag) return null
  const { content = [] } = data
  const text = content.map((block) => block.text ?? '').join('\n')
  return { ...tag, text, whole: content.every((block) => block.type === 'text') }
}

/**
 * A node of ours, just before the host's own for the same log row. The host folds a finished turn's rows away unless
 * they stand at its `input` or beside the `turn` itself.
 */
function viewNode<Data>(
  kind: string,
  groupTree: 'input' | 'turn' | 'process',
  context: NodeContext<Data>,
): object | null {
  const { key, id, state: data, start } = context
  if (!start || !data) return null
  const place = { anchorSeq: start.event.seq - 0.01, location: start.location, groupTree }
  return { key, id, kind, target: 'chat', visibility: 'visible', data, ...place }
}

/** This also opens the transcript of a new session, which the host's command rows do not. */
export const COMMAND: NodeDefinition<Command> = {
  kind: 'loop-command',
  target: 'chat',
  match({ type, data: { commandId: id = '', name } }) {
    if (type === 'command/done') return { id, role: 'update' }
    if (type !== 'command/run' || name !== 'loop') return null
    return id.startsWith(SAID_PREFIX) ? { id: id.slice(SAID_PREFIX.length), role: 'update' } : { id, role: 'start' }
  },
  start: (_context, { event }) => commandOf(event),
  update: ({ state }, { event }) => state && answered(state, event),
  buildViewNode: (context) => viewNode(COMMAND.kind, 'turn', context),
}

export const MESSAGE: NodeDefinition<Message> = {
  kind: 'loop-message',
  target: 'chat',
  match: (row) => messageOf(row) && { id: String(row.seq), role: 'start' },
  start: (_context, { event }) => messageOf(event),
  update: ({ state }) => state,
  buildViewNode: (context) => viewNode(MESSAGE.kind, isOpener(context.state) ? 'input' : 'process', context),
}
