// `--watch`: runs a command at each tick, and lets a round start only when what it shows has changed.
import { hash } from 'node:crypto'
import type { ShellRunResult } from '@deepseek-ai/dsh-shell'
import type { Change, FactOf } from '../../loop/facts.ts'
import type { Options } from '../../loop/plan.ts'
import type { Loop } from '../../loop/state.ts'
import type { Step, World } from '../../loop/step.ts'
import { DETAIL_BYTES, ends, tail } from '../../text/clip.ts'
import { MINUTE } from '../../text/units.ts'
import { isUnrunnable } from '../check.ts'
import { maskOutput } from '../progress/mask.ts'
import type { WatchResult, Ticks, WatchJob } from './state.ts'

const DEFAULT_TICK_MS = MINUTE
/** How much of the output is compared, and how much is stored. */
export const COMPARED_BYTES = 1_000_000
const STORED_BYTES = 16_000
/** After this many restless rounds, each waits twice as many ticks as the last. */
export const RESTLESS_ROUNDS = 10
const MOST_PATIENCE = 64

/** A watch needs an interval, which is its tick. */
export function withTick<Asked extends Partial<Options>>(asked: Asked, base: Options): Asked {
  const { watch, everyMs } = { ...base, ...asked }
  return watch !== null && everyMs === 0 ? { ...asked, everyMs: DEFAULT_TICK_MS } : asked
}

/** Nothing counts that an earlier command showed. */
export function lastWatch({ plan, watch }: Loop): Loop['watch'] {
  return watch?.command === plan.watch ? watch : null
}

function needsOutput(loop: Loop): boolean {
  const { stage, startedAt, failure, number } = loop.round
  const fresh = stage === 'waiting' && startedAt === null && failure === null
  return loop.plan.watch !== null && fresh && lastWatch(loop)?.round !== number
}

/** Only a change can start the next round. */
export function isWatching(loop: Loop): boolean {
  return needsOutput(loop) && lastWatch(loop) !== null && !loop.round.skipWait
}

/** The next tick, or the wait for it. */
export function tick(loop: Loop, world: World): WatchJob | { do: 'rest'; until: number } {
  const job = jobFor(loop, world)
  const { nextAt } = job.ticks
  // A tick that is more than an interval away was set before the clock went back.
  return world.now < nextAt && nextAt <= world.now + job.everyMs ? { do: 'rest', until: nextAt } : job
}

/** A round that no change has started, such as the first, is still given the output. */
export function runWatched(loop: Loop, world: World): Step | undefined {
  return needsOutput(loop) ? jobFor(loop, world) : undefined
}

function jobFor(loop: Loop, { directory, ticks }: World): WatchJob {
  const { watch, everyMs } = loop.plan
  const last = lastWatch(loop)
  const seen = last?.result ?? null
  const key = `${loop.id} ${loop.round.number} ${watch}`
  const none = {
    key,
    count: 0,
    changes: 0,
    held: 0,
    digest: seen?.digest ?? '',
    gist: seen?.gist,
    exitCode: undefined,
    steady: false,
    nextAt: (loop.last?.startedAt ?? 0) + everyMs,
  }
  const excess = (last?.restless ?? 0) - RESTLESS_ROUNDS
  return {
    do: 'watch',
    command: watch ?? '',
    directory,
    timeoutMs: Math.min(loop.policy.checkTimeoutMs, Math.max(everyMs, DEFAULT_TICK_MS)),
    everyMs,
    ticks: ticks?.key === key ? ticks : none,
    seen,
    forced: !isWatching(loop),
    patience: excess < 0 ? 1 : Math.min(2 ** (excess + 1), MOST_PATIENCE),
  }
}

/** `run` is what the shell gave, or why it gave nothing. A quiet tick has no `change`. */
export function judgeTick(
  job: WatchJob,
  run: ShellRunResult | string,
  span: { start: number; end: number },
): { ticks: Ticks; change?: Change } {
  if (typeof run === 'string') return { ticks: job.ticks, change: broken(run) }
  const result = resultOf(run, job.ticks)
  // Later on, a command that has gone missing is a change like any other.
  if (job.seen === null && isUnrunnable(result.exitCode)) return { ticks: job.ticks, change: broken(result.output) }
  const { digest, gist, exitCode } = result
  const { key, count, changes, held, steady } = job.ticks
  const same = digest === job.ticks.digest
  const ticks: Ticks = {
    key,
    count: count + 1,
    changes: changes + Number(!same),
    held: same ? held + 1 : 0,
    digest,
    gist,
    exitCode,
    steady: steady || gist === job.ticks.gist,
    // A command that hangs would otherwise run back to back.
    nextAt: (run.timedOut ? span.end : span.start) + job.everyMs,
  }
  if (!job.forced && !callsForRound(job, ticks)) return { ticks }
  return { ticks, change: { type: 'watched', result, restless: !ticks.steady && !job.forced } }
}

function callsForRound({ seen, patience, ticks: before }: WatchJob, ticks: Ticks): boolean {
  if (ticks.digest === seen?.digest) return false
  // A test run's duration wavers, and a file's time does not. The more it has wavered, the longer it must hold.
  if (ticks.gist === seen?.gist) return ticks.held >= Math.min(2 * ticks.changes, MOST_PATIENCE)
  // Output with a counter in it never holds still, but a failure that begins or ends matters.
  const turned = ticks.exitCode !== seen?.exitCode && ticks.exitCode === before.exitCode
  return ticks.steady || turned || ticks.count >= patience
}

function broken(words: string): Change {
  return { type: 'paused', reason: 'error', cause: 'watch-broken', detail: tail(words, DETAIL_BYTES) }
}

function resultOf({ exitCode, timedOut, stdout, stderr }: ShellRunResult, last: Ticks): WatchResult {
  const text = [stdout.text.trimEnd(), stderr.text.trimEnd()].filter(Boolean).join('\n')
  const output = ends(text, STORED_BYTES)
  // How far a command got before it was killed is no change.
  if (timedOut) return { digest: 'timed-out', gist: 'timed-out', exitCode: null, trouble: 'timed-out', output }
  const trouble = stdout.truncated || stderr.truncated ? 'flooded' : null
  const digestOf = (shown: string): string => hash('sha256', `${exitCode} ${shown}`, 'base64')
  const digest = digestOf(text)
  // Masking a long output takes a while, and most ticks are quiet.
  const gist = (digest === last.digest && last.gist) || digestOf(maskOutput(text))
  return { digest, gist, exitCode, trouble, output }
}

export function noteOutput(loop: Loop, { result, restless }: FactOf<'watched'>): Loop {
  const last = lastWatch(loop)
  const { watch: command } = loop.plan
  if (command === null) return loop
  const streak = restless ? (last?.restless ?? 0) + 1 : 0
  return {
    ...loop,
    watch: { command, round: loop.round.number, result, before: last?.result ?? null, restless: streak },
  }
}
