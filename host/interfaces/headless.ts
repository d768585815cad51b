// Runs `dsh --profile headless "/loop ..."` to its end: what it prints, and how it exits.
import { readFile } from 'node:fs/promises'
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import type { SessionId } from '@deepseek-ai/dsh-session'
import { type Intent, parse } from '../../core/command/grammar/index.ts'
import { roundLine, statusOf } from '../../core/command/status.ts'
import { takeBackUnjudged } from '../../core/features/judging/steps.ts'
import { describeMeasure } from '../../core/features/judging/words.ts'
import { describeTrouble } from '../../core/features/snapshots/recording.ts'
import { describeRefusals, describeSpend, describeState } from '../../core/loop/describe.ts'
import { present } from '../../core/loop/present.ts'
import { roundsOf } from '../../core/loop/report.ts'
import { textOf } from '../../core/loop/rows.ts'
import { isLive } from '../../core/loop/state.ts'
import { isSuccess, type LoopView } from '../../core/loop/view.ts'
import { isAnswer, type Line, render, say, type Some } from '../../core/text/answer.ts'
import { formatElapsed } from '../../core/text/units.ts'
import { detach, messageOf, soon } from '../async.ts'
import { rowsOf } from '../compat.ts'
import { isHeadless } from '../drive/session.ts'
import type { Host } from '../host.ts'
import { latestLoopIn } from '../log/closed-loops.ts'
import type { Operations } from '../verbs/operations.ts'
import { patchOf } from '../verbs/snapshots.ts'
import { type HeadlessTask, onLoopTask, onNewSession } from './runner.ts'
import { offerTools } from './tools.ts'

const SIGNAL_CODES = { SIGINT: 130, SIGTERM: 143 } as const
const EXIT = { success: 0, usage: 1, ended: 2, paused: 3, closedPipe: 141 } as const
/** What needs no earlier loop, and what sets one going. */
const WITHOUT_LOOP = new Set<Intent['verb']>(['start', 'bare', 'config', 'help'])
const RUNS_ROUNDS = new Set<Intent['verb']>(['resume', 'extend', 'again'])

export function runHeadless(host: Host, operations: Operations, notified: () => Promise<unknown>): void {
  const { ctx } = host
  if (!isHeadless(ctx)) return
  onNewSession(ctx, (input, cwd) => sessionFor(ctx, input, cwd))
  onLoopTask(ctx, (task) => {
    const exit: (code: number) => void = ctx.get('appExit')
    let signalled = false
    for (const [signal, code] of Object.entries(SIGNAL_CODES)) {
      // The host shuts down on both, and flushes the log, but would then exit 0 for SIGTERM.
      process.prependOnceListener(signal, () => {
        signalled = true
        process.once('exit', () => (process.exitCode = code))
      })
    }
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => exit(EXIT.closedPipe))
    const finished = run(host, operations, task).catch((error: unknown) => fail(task, `dsh: ${messageOf(error)}`))
    detach(
      ctx,
      finished.finally(notified).then((code) => signalled || exit(code)),
    )
  })
}

/** With no `--session-id`, a verb is for the directory's latest loop. */
async function sessionFor(ctx: Context, input: string, cwd: string | undefined): Promise<SessionId | undefined> {
  const intent = parse(input)
  if (isAnswer(intent) || WITHOUT_LOOP.has(intent.verb)) return undefined
  const header = await latestLoopIn(ctx, cwd)
  if (header?.agentPreset !== undefined && RUNS_ROUNDS.has(intent.verb)) {
    throw new Error(render(say('no.preset', { session: header.id })))
  }
  return header?.id
}

async function run(host: Host, operations: Operations, task: HeadlessTask): Promise<number> {
  const { ctx, clock, log } = host
  const { agent, input, streaming } = task
  const parsed = parse(input)
  const intent = isAnswer(parsed) ? undefined : parsed
  if (intent?.verb === 'diff' && !streaming) return printPatch(host, task, intent.round)
  await offerTools(host, operations)
  const earlier = log.read(agent.session).loop
  const firstSeq = agent.session.seq
  // The host ends a command's name only at ASCII white space, which `input` need not begin with.
  const execution = await ctx.commands.execute(agent, `/loop ${input.trimStart()}`, [], new AbortController().signal)
  const { kind, text = '' } = execution?.result ?? { kind: 'error', text: 'The loop command is not registered.' }
  if (kind === 'error') return fail(task, text)

  const status = (): object | null => statusOf(log.read(agent.session), agent.id, clock.now())
  const { loop } = log.read(agent.session)
  const verb = intent?.verb
  const setGoing = loop?.id !== earlier?.id || verb === 'resume' || (verb === 'extend' && !isLive(earlier))
  if (!setGoing) {
    print(streaming ? finalEvent(text, status()) : text)
    return EXIT.success
  }

  process.stderr.write(`${text}\n`)
  const view = await follow(host, agent, loop?.id === earlier?.id ? (earlier?.completed ?? 0) : 0)
  await agent.whenIdle()
  await log.flush(agent.session)
  const trouble = describeTrouble(log.read(agent.session).loop?.workspace.trouble ?? null)
  tell([describeState(view), describeRefusals(view), trouble, describeMeasure(view), describeSpend(view, clock.now())])
  const json = intent?.verb === 'start' && intent.request.json === true
  const reply = lastReply(agent, firstSeq)
  print(streaming ? finalEvent(reply, status()) : json ? JSON.stringify(status()) : reply)
  if (view.phase === 'paused') return EXIT.paused
  return isSuccess(view.reason) ? EXIT.success : EXIT.ended
}

/** The command's own answer is for reading, and summarises a long patch. */
async function printPatch(host: Host, task: HeadlessTask, round: number | undefined): Promise<number> {
  const patch = await patchOf(host, task.agent, { round }, 0)
  if (isAnswer(patch)) return fail(task, render(patch.lines))
  process.stdout.write(await readFile(patch.path))
  return EXIT.success
}

function tell(lines: Some<Line>): void {
  process.stderr.write(`${render(lines)}\n`)
}

function print(text: string): void {
  if (text !== '') process.stdout.write(`${text}\n`)
}

/** The host's closing event, which is also the loop's status. */
function finalEvent(text: string, status: object | null): string {
  return JSON.stringify({ type: 'final', text, ...status })
}

function fail({ streaming }: HeadlessTask, message: string): number {
  if (streaming) print(JSON.stringify({ type: 'error', message }))
  process.stderr.write(`${message}\n`)
  return EXIT.usage
}

/** Prints a line for each round and each retry, and resolves once the loop has ended or paused. */
function follow({ ctx, clock, log }: Host, agent: Agent, completed: number): Promise<LoopView> {
  const { promise, resolve } = Promise.withResolvers<LoopView>()
  let printed = completed
  let retryAt: number | null = null
  const look = (): void => {
    const state = log.read(agent.session)
    const { loop } = state
    const view = present(state)
    if (view === null || loop === null) return
    const halted = view.phase === 'ended' || (view.phase === 'paused' && !view.finishing)
    // A round's line waits for its check.
    const settled = loop.completed - Number((loop.round.stage === 'judging' || view.repairing) && !halted)
    const history = settled > printed ? log.history(agent.session).at(-1) : undefined
    for (const record of history ? roundsOf(history, printed + 1).filter(({ round }) => round <= settled) : []) {
      tell(roundLine(record))
      printed = record.round
    }
    if (view.reason === 'retry' && view.nextAt !== null && view.nextAt !== retryAt) {
      retryAt = view.nextAt
      tell(say('status.retry', { wait: formatElapsed(retryAt - clock.now()), error: view.detail ?? '' }))
    }
    const undoing = takeBackUnjudged(loop) !== undefined || loop.workspace.pending?.held === false
    if (halted && !undoing && (loop.round.attempt === null || agent.status === 'idle')) resolve(view)
  }
  ctx.sessionProjections.onChanged((session, key) => session === agent.session && key === 'loop' && soon(ctx, look))
  ctx.on('agent/status', look)
  look()
  return promise
}

function lastReply({ session }: Agent, firstSeq: number): string {
  const replies = rowsOf(session, firstSeq).map((row) =>
    row.type === 'assistant/message' ? textOf(row.data.message.content) : '',
  )
  return replies.findLast((reply) => reply !== '') ?? ''
}
