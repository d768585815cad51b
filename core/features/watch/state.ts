// What a `--watch` loop remembers: the output that its latest round was given, and the one before.
import { z } from 'zod'

/** One run of the command. The digest covers all that was compared, of which `output` may be only the two ends. */
const result = z.object({
  digest: z.string(),
  /** The digest with times, durations and ids masked. */
  gist: z.string().optional(),
  exitCode: z.int().nullable(),
  trouble: z.enum(['timed-out', 'flooded']).nullable(),
  output: z.string(),
})

/** A change is `restless` if no two ticks in a row were the same since the last round. */
export const watched = z.object({ type: z.literal('watched'), result, restless: z.boolean() })

export const watchState = z
  .object({
    command: z.string(),
    round: z.number(),
    result,
    before: result.nullable(),
    /** Restless rounds in a row. */
    restless: z.number(),
  })
  .nullable()

export type WatchResult = z.infer<typeof result>

/** The ticks that a round has waited through. They leave no row, so a restart forgets them and ticks at once. */
export interface Ticks {
  /** The loop, round and command that they were for. */
  key: string
  count: number
  /** How often the output has differed from the tick before, and for how many ticks since it has not. */
  changes: number
  held: number
  digest: string
  gist: string | undefined
  exitCode: WatchResult['exitCode'] | undefined
  steady: boolean
  nextAt: number
}

export interface WatchJob {
  do: 'watch'
  command: string
  directory: string
  timeoutMs: number
  everyMs: number
  ticks: Ticks
  /** What the model last saw. */
  seen: Pick<WatchResult, 'digest' | 'gist' | 'exitCode'> | null
  /** The round runs whatever the command shows. */
  forced: boolean
  /** How many ticks a command that never holds still has to wait for its round. */
  patience: number
}
