// Where the judging stands, and the facts that move it on.
import { z } from 'zod'
import { readingSchema } from './measure.ts'
import { triesSchema } from './tries.ts'
import { verdictSchema } from './verdict.ts'

/** How a check or a measure failed. */
const failure = z.object({ exitCode: z.int().nullable(), timedOut: z.boolean(), output: z.string() })
const files = z.array(z.string())

/** What the workspace's files came to, as a snapshot has it. */
const content = z.string()

export const judgingFacts = [
  /** A round is about to begin on this workspace. */
  z.object({ type: z.literal('surveyed'), round: z.number(), content }),
  /** The protected `files` are back, and the round has `changed` some other file, or none. */
  z.object({ type: z.literal('protected'), files, changed: z.boolean() }),
  /** `--check` ran. */
  z.object({ type: z.literal('verified'), failure: failure.nullable(), content }),
  z.object({ type: z.literal('measured'), result: z.union([readingSchema, failure]), content }),
  verdictSchema.extend({ type: z.literal('judged'), round: z.number() }),
  /** The model called the task done, which holds only if its round is not undone. */
  z.object({ type: z.literal('concluded'), detail: z.string().optional() }),
  /** `--until` ran with the starting versions of `files`. With no such files it had no need to. */
  z.object({ type: z.literal('tried'), files, passed: z.boolean() }),
] as const

const runs = z.array(readingSchema)

const stage = z.discriminatedUnion('at', [
  z.object({ at: z.literal('baseline'), verified: z.boolean(), runs }),
  /** A round was undone for breaking the check, which must now pass again. */
  z.object({ at: z.literal('confirming') }),
  /** The check or the measure fails with no round to blame. */
  z.object({ at: z.literal('unsound'), what: z.enum(['check', 'measure']), failure }),
  /** Between rounds, or the model is at work. */
  z.object({ at: z.literal('ready') }),
  z.object({ at: z.literal('protecting'), repaired: z.boolean() }),
  z.object({ at: z.literal('verifying'), repaired: z.boolean() }),
  z.object({ at: z.literal('repairing'), failure }),
  z.object({ at: z.literal('measuring'), runs }),
  z.object({ at: z.literal('decided'), verdict: verdictSchema, runs }),
  z.object({ at: z.literal('reverting') }),
])

/** The runs of the workspace as it was last kept, by `round`, or 0 for the start. */
const best = z.object({
  baseline: z.number(),
  round: z.number(),
  label: z.string(),
  runs: z.array(z.number()),
  steady: z.boolean(),
})

/** Whether the latest pass of `--until` was the code's doing. */
const pass = z.discriminatedUnion('is', [
  z.object({ is: z.enum(['unproven', 'earned', 'accepted']) }),
  z.object({ is: z.literal('disputed'), files }),
])

export const judgingSchema = z.object({
  stage,
  best: best.nullable(),
  /** The first line of the model's latest reply. */
  said: z.string(),
  /** The round being judged, or else the last one, with what the next is to be told of it. */
  subject: z.object({
    round: z.number(),
    against: best.nullable(),
    idea: z.string(),
    putBack: files,
    failure: failure.nullable(),
  }),
  tries: triesSchema,
  conclusion: z.object({ detail: z.string().optional() }).nullable(),
  pass,
  /** The workspace after the latest run of the check or the measure, and as it was last kept. */
  contents: z.object({ latest: content, kept: content }),
  /** The last round before which the workspace was compared with that. */
  surveyed: z.number(),
  /** How many changes the workspace had seen when a round was last taken back. */
  clearedAt: z.number(),
})

export type Failure = z.infer<typeof failure>
export type JudgingFact = z.infer<(typeof judgingFacts)[number]>
export type Judging = z.infer<typeof judgingSchema>
export type Stage = Judging['stage']

/** The work of judging that runs in the background. Each can be run twice, and ends in one fact. */
export type JudgingJob =
  | { do: 'compare'; round: number }
  | { do: 'protect'; round: number; globs: readonly string[] }
  | { do: 'verify' | 'measure' | 'trial'; command: string; directory: string; timeoutMs: number }
