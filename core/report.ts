// The report's rounds, packed into one string with a line of JSON for each.
//
// The host copies, checks and writes out every value in the state after each turn, and every value in the view at each
// change. Thirty records would be most of that work.
import type { CheckResult, Tokens } from './facts.ts'
import type { Reason } from './view.ts'

/** The report lists this many of the latest rounds; earlier ones live on in the totals. */
export const REPORT_ROUNDS = 30

export interface RoundRecord {
  round: number
  /** `completed`; for the round that is owed, `running` or the reason that it is not. */
  outcome: 'running' | Reason
  ms: number
  tokens: Tokens
  tools: number
  /** How many files the host's file tools changed, and the first few paths. */
  filesChanged: number
  files: string[]
  check: CheckResult['verdict'] | null
  /** The first line of the last reply. */
  reply: string
}

/** Drops the earliest round once the report is full. */
export function addRound(report: string, record: RoundRecord): string {
  return report.slice(record.round > REPORT_ROUNDS ? report.indexOf('\n') + 1 : 0) + pack(record)
}

export function amendLatest(report: string, patch: (latest: RoundRecord) => Partial<RoundRecord>): string {
  const start = report.lastIndexOf('\n', report.length - 2) + 1
  const [latest] = readRounds(report.slice(start))
  return latest === undefined ? report : report.slice(0, start) + pack({ ...latest, ...patch(latest) })
}

export function readRounds(report: string): RoundRecord[] {
  return report.split('\n').slice(0, -1).map(unpack)
}

function pack({ round, outcome, ms, tokens, tools, filesChanged, files, check, reply }: RoundRecord): string {
  const { input, output, cacheRead } = tokens
  return `${JSON.stringify([round, outcome, ms, input, output, cacheRead, tools, filesChanged, files, check, reply])}\n`
}

function unpack(line: string): RoundRecord {
  const [round, outcome, ms, input, output, cacheRead, tools, filesChanged, files, check, reply] = JSON.parse(line)
  return { round, outcome, ms, tokens: { input, output, cacheRead }, tools, filesChanged, files, check, reply }
}
