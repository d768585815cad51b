// The fold's state: what `decide` and the pill need. It is plain JSON, which the host caches, and it does not grow.
import { z } from 'zod'
import { judgingSchema } from '../features/judging/state.ts'
import { workSchema } from '../features/ownership/state.ts'
import { progressSchema } from '../features/progress/state.ts'
import { workspaceSchema } from '../features/snapshots/state.ts'
import { watchState } from '../features/watch/state.ts'
import * as fact from './facts.ts'
import { plan, policy } from './plan.ts'

const status = z.discriminatedUnion('phase', [
  /** `pausing` holds a pause that takes effect when the running round finishes. */
  z.object({ phase: z.literal('active'), waitingOn: fact.waitingOn.nullable(), pausing: fact.pause.nullable() }),
  /** The host went down, or the log was forked. Once the log is `reopened`, the driver says which and what follows. */
  z.object({ phase: z.literal('orphaned'), reopened: z.boolean() }),
  fact.pause.extend({ phase: z.literal('paused') }),
  /** It was `asked` to end by a person. */
  z.object({ phase: z.literal('ended'), reason: fact.endReason, detail: z.string().nullable(), asked: z.boolean() }),
])

/** An attempt whose message is in the inbox. It is `behind` if another turn goes first. */
const queued = z.object({ id: z.string(), target: z.string(), index: z.number(), behind: z.boolean() })

/** An attempt whose turn is open. */
const attempt = z.object({
  id: z.string(),
  since: z.number(),
  /** A message is claimed a moment before it is logged, and may be rejected in between. */
  logged: z.boolean(),
  /** A person steered the round into their own turn, so the turn is not the loop's to cancel. */
  shared: z.boolean(),
  givenUp: z.boolean(),
  /** The model ended the loop in this turn, which counts however it ends. */
  final: z.boolean(),
})

const failure = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['interrupted', 'removed', 'rejected', 'repeating', 'cut-off']) }),
  z.object({
    kind: z.literal('error'),
    cause: z.enum(['passing', 'quota', 'overflow', 'lasting']),
    message: z.string(),
    at: z.number(),
    retryAfterMs: z.number().nullable(),
  }),
])

/** What the guards hold against a round, until a person resumes it. */
const trouble = z.object({
  /** Attempts since a part last finished, and their time since the last failure, which `--timeout` limits. */
  tries: z.number(),
  ms: z.number(),
  errors: z.number(),
  overflows: z.number(),
  continuations: z.number(),
  breakouts: z.number(),
  crashes: z.number(),
})

const pace = z.object({ waitMs: z.number(), detail: z.string().nullable(), quiet: z.number(), omissions: z.number() })

const anyRound = z.object({
  number: z.number(),
  part: z.number(),
  attempts: z.number(),
  startedAt: z.number().nullable(),
  /** How the last attempt fell short, until the next one is sent. */
  failure: failure.nullable(),
  /** An attempt at this part reached the model and did not finish. */
  unfinished: z.boolean(),
  trouble,
  compacted: z.boolean(),
  rechecked: z.boolean(),
  skipWait: z.boolean(),
  /** The wait that the model set in this round. */
  pace: pace.nullable(),
})

/** A round that is `judging` has done its work and is counted. The loop begins with round 0 in that stage. */
const round = z.discriminatedUnion('stage', [
  anyRound.extend({ stage: z.enum(['waiting', 'judging']), attempt: z.null() }),
  anyRound.extend({ stage: z.literal('preparing'), attempt: queued }),
  anyRound.extend({ stage: z.literal('working'), attempt }),
])

const loop = z.object({
  id: z.string(),
  /** The session that may run it. In a fork this is the parent. */
  session: z.string(),
  directory: z.string().nullable(),
  by: z.enum(['human', 'model']),
  plan,
  policy,
  attachments: fact.attachments,
  /** The task file has changed since it was given, when it named these skills. */
  rewritten: z.object({ skills: z.array(z.string()) }).nullable(),
  status,
  completed: z.number(),
  round,
  last: z.object({ startedAt: z.number(), endedAt: z.number() }).nullable(),
  progress: progressSchema,
  asking: fact.asking,
  /** Approvals refused with nobody to ask, and the latest rounds in a row that had one and changed nothing. */
  refusals: z.object({
    total: z.number(),
    streak: z.object({ from: z.number(), to: z.number(), edits: z.number() }).nullable(),
  }),
  watch: watchState,
  pace: pace.nullable(),
  check: z.object({ owed: z.boolean(), last: fact.checkResult.nullable() }),
  workspace: workspaceSchema,
  judging: judgingSchema,
  /** `seenAt` is the time of the last row that changed this state. */
  clock: z.object({
    startedAt: z.number(),
    seenAt: z.number(),
    activeMs: z.number(),
    activeSince: z.number().nullable(),
  }),
  /** By `provider/model`, so that a price added later covers earlier rounds. */
  usage: z.record(z.string(), fact.tokens),
})

/** The host takes a session's model from its last request, so a fallback outlives its loop until it is undone. */
const fallback = z.object({
  home: fact.route,
  tried: z.array(fact.route),
  /** Whether the person's own model failed in a way that waiting can cure. */
  passing: z.boolean(),
  over: z.boolean(),
  /** It serves the turns outside the loop, and not its rounds. */
  outside: z.boolean(),
})

export const stateSchema = z.object({ loop: loop.nullable(), fallback: fallback.nullable(), work: workSchema })

export type State = z.infer<typeof stateSchema>
export type Loop = z.infer<typeof loop>
export type Status = Loop['status']
export type Round = Loop['round']
export type Attempt = z.infer<typeof attempt>
export type Failure = z.infer<typeof failure>
export type Fallback = z.infer<typeof fallback>

export function isLive(candidate: Loop | null): candidate is Loop {
  return candidate !== null && candidate.status.phase !== 'ended'
}

/** Running or waiting, with no pause asked for. */
export function isUnderWay(candidate: Loop | null): boolean {
  return candidate?.status.phase === 'active' && candidate.status.pausing === null
}

/** The loop is going, or was when its host went down. */
export function isGoing(candidate: Loop | null): boolean {
  return candidate?.status.phase === 'active' || candidate?.status.phase === 'orphaned'
}

export function hasOverflowed({ failure }: Pick<Round, 'failure'>): boolean {
  return failure?.kind === 'error' && failure.cause === 'overflow'
}

export function openAttempt(candidate: Loop | null): Attempt | undefined {
  return candidate?.round.stage === 'working' ? candidate.round.attempt : undefined
}

/** A round's message is in the log, and its turn has not ended. */
export function isInRound(candidate: Loop | null): boolean {
  return openAttempt(candidate)?.logged === true
}

/** The latest round that has begun. Work that goes on between rounds belongs to it. */
export function roundAtWork({ round, completed }: Loop): number {
  return round.stage === 'working' || round.startedAt !== null || round.part > 0 ? round.number : completed
}

/** The part of the prompt's `&&` chain that is owed. */
export function currentPart({ plan: { prompt, parts }, round: { part } }: Loop): { text: string; command: boolean } {
  const { from, to, command } = parts[part] ?? { from: 0, to: prompt.length, command: false }
  return { text: prompt.slice(from, to), command }
}

export function withRound(current: Loop, patch: Partial<Round>): Loop {
  return { ...current, round: { ...current.round, ...patch } as Round }
}

export function withTrouble(current: Loop, patch: Partial<Round['trouble']>): Loop {
  return withRound(current, { trouble: { ...current.round.trouble, ...patch } })
}
