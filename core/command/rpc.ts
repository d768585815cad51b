// The typed calls that the page makes to the host half. Both halves mount this one list.
import { z } from 'zod'
import type { Changes, Preview } from '../features/snapshots/state.ts'
import type { LoopSummary, Report } from '../loop/report.ts'
import type { LoopStatus, LoopView } from '../loop/view.ts'
import type { Answer } from '../text/answer.ts'

const action = z.union([
  z.object({ verb: z.enum(['pause', 'resume', 'stop', 'next', 'again']) }),
  z.object({ verb: z.literal('extend'), rounds: z.int().min(1).max(1_000_000) }),
  /** `to` is the last round to keep, so 0 is all. Without it, the last round goes. */
  z.object({ verb: z.literal('undo'), to: z.int().nonnegative().optional(), force: z.boolean().optional() }),
  z.object({ verb: z.literal('redo'), force: z.boolean().optional() }),
  /** The editor's changed fields as they were typed, by the names in `Request`. An empty one removes the limit. */
  z.object({ verb: z.literal('edit'), fields: z.record(z.string(), z.string()) }),
])

/** The loop with this id, or else the latest; one of its rounds, or else all that stand. */
const subject = z.object({ id: z.string().optional(), round: z.int().optional() })
export type Subject = z.infer<typeof subject>

const METHODS = {
  act: { input: action, output: z.custom<Answer>() },
  status: { input: z.object({}), output: z.custom<LoopStatus | null>() },
  /** Of the loop with this id, or of the latest. `redoes` has the rounds that a redo would bring back. */
  report: {
    input: z.object({ id: z.string().optional() }),
    output: z.custom<Report & { view: LoopView | null; endedAt: number | null; redoes: number[] }>(),
  },
  /** The session's loops, oldest first. */
  history: { input: z.object({}), output: z.custom<LoopSummary[]>() },
  /** What the report has only the start of. */
  round: { input: z.object({ id: z.string(), round: z.int() }), output: z.custom<{ reply: string } | null>() },
  /** Each of these three can answer instead why there is nothing to show. */
  changes: { input: subject, output: z.custom<Changes | Answer>() },
  patch: { input: subject.extend({ path: z.string() }), output: z.custom<{ text: string; cut: boolean } | Answer>() },
  undoPreview: { input: z.object({ to: z.int().nonnegative().optional() }), output: z.custom<Preview | Answer>() },
}

export type Method = keyof typeof METHODS
export type Input<Name extends Method> = z.infer<(typeof METHODS)[Name]['input']>
export type Output<Name extends Method> = z.infer<(typeof METHODS)[Name]['output']>

export const PACKAGE = 'dsh-loop'
export const NAMESPACE = 'loop'

function codec(schema: z.ZodType, typeSymbol = `${PACKAGE}#Json`): object {
  return { mode: 'strict', typeSymbol, create: () => schema }
}

const SESSION = codec(z.string(), '@deepseek-ai/dsh-session/types#SessionId')

/** Each method takes a session's id, which the host resolves to its agent, and one request. */
export const DESCRIPTORS = Object.entries(METHODS).map(([method, { input, output }]) => ({
  id: `${PACKAGE}#${NAMESPACE}/${method}`,
  service: NAMESPACE,
  namespace: NAMESPACE,
  method,
  invocation: { kind: 'direct' },
  parameters: [
    { name: 'agent', wire: 'agentId', source: 'lookup', lookup: 'agent', codec: SESSION },
    { name: 'request', wire: 'request', source: 'json', codec: codec(input) },
  ],
  result: codec(output),
}))
