// What `decide` is told about the live host, and the steps that it can answer with.
import type { Message } from '@deepseek-ai/dsh-llm'
import type { JudgingJob } from '../features/judging/state.ts'
import type { Neighbour } from '../features/neighbours/rule.ts'
import type { Ticks, WatchJob } from '../features/watch/state.ts'
import type { Sentence } from '../text/answer.ts'
import type { Change } from './facts.ts'
import type { MessageTag } from './ids.ts'
import type { Loop } from './state.ts'

/** A task file's text, or what is wrong with it. An `absent` one is missing or empty. */
export type Task = { file: string; text: string } | { problem: Sentence; absent?: true }

/** A message in the model's context, and the row that holds it. */
export interface ContextNode {
  seq: number
  message: Message | null
}

/** A message of the loop's. A `personal` one gives the session its title and carries a person's authority. */
export interface Outgoing {
  tag: MessageTag
  text: string
  summary: string
  personal?: boolean
  attachments?: Loop['attachments']
}

/** Work that takes a while, and that the driver runs in the background. */
export type Job =
  /** A check that comes `first`, before any round, has no part in the snapshots, and so does not wait for them. */
  | { do: 'check'; command: string; directory: string; timeoutMs: number; hasRun: boolean; first: boolean }
  | { do: 'command'; line: string; round: number; part: number }
  | { do: 'compact' }
  | WatchJob
  | JudgingJob
  | { do: 'restore' }
  | { do: 'await-task'; file: string }
  | { do: 'return'; directory: string }

export type Step =
  | Job
  | { do: 'record'; change: Change }
  | { do: 'send'; message: Outgoing }
  /** Replaces these messages in the model's context with the hand-over. */
  | { do: 'forget'; nodes: ContextNode[]; handOver: Outgoing }
  | { do: 'withdraw'; id: string }
  | { do: 'cancel'; id: string }
  | { do: 'abort' }
  /** Nothing to do until something happens, or until the given time. */
  | { do: 'rest'; until: number }

/** What costs something to find out is a function, asked only when it matters. */
export interface World {
  now: number
  session: string
  enabled: boolean
  archived: boolean
  /** The plugin is being switched off. */
  closing: boolean
  /** Whether the model has the loop's tools. */
  tools: boolean
  /** `settling` is no turn running, but `whenIdle` yet to resolve. `busy` is maintenance, such as a compaction. */
  agent: 'running' | 'busy' | 'settling' | 'idle'
  /** A request is about to go out on the loop's behalf. */
  betweenSteps: boolean
  /** Our rounds in the live inbox, and whether someone else's message stands behind one. */
  queued: readonly string[]
  overtaken: boolean
  /** The attempt whose turn has been cancelled already. */
  cancelled: string | undefined
  job: { job: Job; since: number; aborted: boolean } | undefined
  isAtWork: (subagent: string) => boolean
  /** What the agent is waiting for a person to give. */
  asking: Loop['asking']
  /** A person here could stop the loop. */
  attended: () => boolean
  ticks: Ticks | undefined
  /** The loop's directory, and whether the session is in it. */
  directory: string
  location: () => 'here' | 'left' | 'gone'
  /** Plan mode is on, or `/goal` is driving. */
  occupied: () => boolean
  task: (file: string) => Task
  neighbours: () => Neighbour[]
  /** The model's context, alone or with the row of each message. */
  messages: () => readonly Message[]
  context: () => ContextNode[]
}

/** Names a fact that is due, or nothing. */
export type Guard = (loop: Loop, now: number) => Change | undefined
/** Names a step that is due, or nothing. */
export type Chore = (loop: Loop, world: World) => Step | undefined

export function record(change: Change): Step {
  return { do: 'record', change }
}

/** The rule that answers with the first of these to have an answer. */
export function firstOf<Given, Result>(
  ...rules: ((loop: Loop, given: Given) => Result | undefined)[]
): (loop: Loop, given: Given) => Result | undefined {
  return (loop, given) => rules.reduce<Result | undefined>((found, rule) => found ?? rule(loop, given), undefined)
}
