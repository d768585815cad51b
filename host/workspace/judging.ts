// The jobs that judge a round: putting protected files back, the check, the measure, and a trial with the first tests.
import { readFile, stat } from 'node:fs/promises'
import { join } from 'node:path'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { protectedAmong } from '../../core/features/judging/protect.ts'
import { hasPassed, measured, protectedFiles, tried, verified } from '../../core/features/judging/results.ts'
import type { JudgingJob } from '../../core/features/judging/state.ts'
import { testEdits } from '../../core/features/judging/test-edits.ts'
import { unseen } from '../../core/features/snapshots/recording.ts'
import type { Preview } from '../../core/features/snapshots/state.ts'
import type { Change } from '../../core/loop/facts.ts'
import { runShell, type ShellCommand } from '../drive/shell.ts'
import type { Host } from '../host.ts'
import { SnapshotError } from '../snapshots/index.ts'
import type { Recorder } from './recorder.ts'

/** No script or config is longer. */
const READ_BYTES = 1024 ** 2

export async function judge(
  host: Host,
  agent: Agent,
  job: JudgingJob,
  signal: AbortSignal,
): Promise<Change | undefined> {
  const recorder = host.recorders.of(agent)
  if (recorder === undefined) return undefined
  const run = (command: ShellCommand): ReturnType<typeof runShell> => runShell(host.ctx, agent, command, signal)
  const content = async (): Promise<string> => (await recorder.snapshots.take()).content
  try {
    switch (job.do) {
      case 'compare':
        return { type: 'surveyed', round: job.round, content: await content() }
      case 'protect':
        return await protect(recorder, job.round, job.globs)
      case 'verify':
        return verified(await recorder.checking(() => run(job)), await content())
      case 'measure':
        return measured(await recorder.checking(() => run(job)), await content())
      case 'trial':
        return await trial(recorder, job, async () => hasPassed(await run(job)))
    }
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error
    return unseen(error)
  }
}

async function protect(recorder: Recorder, round: number, globs: readonly string[]): Promise<Change> {
  const changed = async (): Promise<string[]> => (await recorder.changes(round)).files.map(({ path }) => path)
  const paths = await changed()
  const guarded = protectedAmong(paths, globs)
  if (guarded.length === 0) return protectedFiles([], [], paths)
  const conflicts = await recorder.working(() => putBack(recorder, round, guarded))
  return protectedFiles(guarded, conflicts, await changed())
}

/** Takes back what a round did to these files. Answers with those left for someone else's changes. */
async function putBack(recorder: Recorder, round: number, paths: string[]): Promise<string[]> {
  const restore = (some: string[]): Promise<Preview> =>
    recorder.snapshots.restore(crypto.randomUUID(), { spans: recorder.ledger.spans(round), paths: some })
  const { conflicts } = await restore(paths)
  const others = paths.filter((path) => !conflicts.includes(path))
  if (conflicts.length > 0 && others.length > 0) await restore(others)
  return conflicts
}

async function trial(recorder: Recorder, job: ShellCommand, passes: () => Promise<boolean>): Promise<Change> {
  let paths: string[] = []
  try {
    paths = await editedTests(recorder, job)
    return tried(paths, paths.length > 0 && (await recorder.trial(paths, passes)))
  } catch (error) {
    if (!(error instanceof SnapshotError)) throw error
    return tried(paths, false)
  }
}

/** A file's text from before the loop changed it. */
async function readOriginal({ ledger, snapshots }: Recorder, path: string): Promise<string | undefined> {
  for (const span of ledger.spans()) {
    if ((await snapshots.changes([span], [path])).files.length > 0) return snapshots.read(span.from, path)
  }
  return snapshots.read((await snapshots.take()).id, path)
}

async function editedTests(recorder: Recorder, { command, directory }: ShellCommand): Promise<string[]> {
  const changed = (await recorder.changes()).files.map(({ path, status }) => ({ path, added: status === 'added' }))
  const paths = new Set(changed.map(({ path }) => path))
  const after = async (path: string): Promise<string | undefined> => {
    const file = await stat(join(directory, path)).catch(() => undefined)
    if (!file?.isFile() || file.size > READ_BYTES) return undefined
    return readFile(join(directory, path), 'utf8').catch(() => undefined)
  }
  return testEdits({ command, directory }, changed, {
    before: (path) => (paths.has(path) ? readOriginal(recorder, path) : after(path)),
    after,
  })
}
