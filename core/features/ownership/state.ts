// What is pending or running in a session, and which round set each piece going. Finished work is forgotten.
import { z } from 'zod'

const owner = z.object({ loop: z.string(), round: z.number() })

/** `since` is the loop's own active time, which leaves out pauses and sleep. */
const task = z.object({ id: z.string(), owner: owner.nullable(), since: z.number() })

const message = z.object({
  id: z.string(),
  /** A `notice` is from a job or a subagent. `other` is an Automation task, a goal, or context that a plugin adds. */
  from: z.enum(['round', 'notice', 'person', 'other']),
  owner: owner.nullable(),
})

const turn = z.object({
  /** A `shared` turn is someone else's that a person steered a round into. The loop pays, and never cancels it. */
  kind: z.enum(['round', 'notice', 'shared', 'other']),
  owner: owner.nullable(),
  since: z.number(),
  /** Its first step has begun, so a later message joins it and does not open it. */
  begun: z.boolean(),
  personSpoke: z.boolean(),
  /** The model ended or paused the loop in this turn, and this many steps may still finish. */
  closing: z.number().nullable(),
})

export const workSchema = z.object({
  inbox: z.object({ 'next-turn': z.array(message), 'next-step': z.array(message) }),
  /** What has left the inbox in this turn. A message that is put back is still from whom it was. */
  taken: z.array(message),
  turn: turn.nullable(),
  /** Everyone's. The host runs each shell command as a job, which is in the background once its `call` has returned. */
  jobs: z.array(task.extend({ workflow: z.boolean(), label: z.string(), call: z.string().nullable() })),
  /** The owner of the job that settled last. Its notice names no job, and is the next row. */
  settled: owner.nullable(),
  /** The session's own children that a loop set going. An `external` one runs in another process. */
  subagents: z.array(task.extend({ workflow: z.string().nullable(), external: z.boolean() })),
  /** The owner of a compaction that runs between turns. */
  compaction: owner.nullable(),
})

export type Owner = z.infer<typeof owner>
export type Pending = z.infer<typeof message>
export type Turn = z.infer<typeof turn>
export type Work = z.infer<typeof workSchema>
export type Target = keyof Work['inbox']

export const NO_WORK: Work = {
  inbox: { 'next-turn': [], 'next-step': [] },
  taken: [],
  turn: null,
  jobs: [],
  settled: null,
  subagents: [],
  compaction: null,
}
