// A log that uses every feature, against the host's published migration check and in the later row shapes.
import { beforeAll, describe, expect, test } from 'bun:test'
import {
  assertReleasedArtifactRelationships,
  assertReleasedEventPayload,
} from '@deepseek-ai/dsh-session-format-v0-to-v1'
import { classicRow } from '../../host/compat.ts'
import { fold, INITIAL, view } from '../../projection.ts'
import { ENDINGS, everyFeatureLog, SESSION_ID } from '../support/every-feature.ts'
import { laterLog, laterRow } from './format-4.ts'

let rows
beforeAll(async () => void (rows = await everyFeatureLog()))

/** Each new state that the rows lead to. */
function states(log) {
  const seen = [INITIAL]
  for (const row of log) {
    const next = fold(seen.at(-1), classicRow(row))
    if (next !== seen.at(-1)) seen.push(next)
  }
  return seen
}

const isOurs = ({ type, data }) => type === 'user/message' && data.id.startsWith('loop:')
const indexOfRound = (round) => rows.findIndex((row) => isOurs(row) && row.data.id.includes(`:${round}:0:`))

describe('the published migration check', () => {
  test('admits every row', () => {
    for (const row of rows) expect(() => assertReleasedEventPayload(row, 0)).not.toThrow()
  })

  test('admits the relations between the rows', () => {
    const artifact = { header: { version: 0, id: SESSION_ID }, inheritedEventCount: 0, events: rows }
    expect(() => assertReleasedArtifactRelationships(artifact)).not.toThrow()
  })

  test('would refuse a round that carried a field of our own', () => {
    const row = rows[indexOfRound(2)]
    const marked = { ...row, data: { ...row.data, source: { ...row.data.source, round: 2 } } }
    expect(() => assertReleasedEventPayload(marked, 0)).toThrow(/round/)
  })

  test('has been shown an image, a skill, a replaced range and every source that we write', () => {
    const ours = rows.filter(isOurs)
    expect(new Set(ours.map(({ data }) => data.source.plugin ?? data.source.kind))).toEqual(new Set(['user', 'loop']))
    expect(ours.some(({ data }) => data.content.some(({ type }) => type === 'image'))).toBe(true)
    expect(ours.some(({ surfaceOp }) => surfaceOp.op === 'replace')).toBe(true)
    expect(rows.some(({ data }) => data.source?.kind === 'skill-invocation')).toBe(true)
  })
})

describe('stand-in: rows in format 4', () => {
  test('fold through the same states as the log that they were migrated from', () => {
    const expected = states(rows)
    expect(states(laterLog(rows))).toEqual(expected)
    const lastViews = new Map(expected.slice(1).map((state) => [state.loop.id, view(state)]))
    expect([...lastViews.values()]).toMatchObject(ENDINGS)
  })

  test('a tool called from code counts under its new row type', () => {
    const at = indexOfRound(1) + 1
    const data = { subCallId: 'sub', name: 'write', arguments: { file_path: 'a.ts' }, content: [], isError: false }
    const log = [...rows.slice(0, at), { type: 'tool/code-dispatch', time: rows[at].time, data }]
    expect(view(states(laterLog(log)).at(-1)).totals).toMatchObject({ tools: 1, filesChanged: 1 })
  })

  test("a subagent's message between rounds is still the loop's to pay for", () => {
    const end = rows.findIndex(({ type }) => type === 'turn/end')
    const data = { id: 'report', role: 'user', content: [], source: { kind: 'subagent-report' } }
    const report = laterRow({ type: 'user/message', time: rows[end].time, data })
    expect(report.data.source.kind).toBe('agent-message')
    expect(states([...rows.slice(0, end + 1), report]).at(-1).loop.aftermath).toBe(true)
  })

  test('a fork in mid-round counts nothing, and does not run', () => {
    const prefix = laterLog(rows.slice(0, indexOfRound(1) + 1))
    const { time } = prefix.at(-1)
    const closers = [
      { type: 'session/end-seed', time, data: { inherited: true } },
      { type: 'turn/end', time, data: { turn: 1, reason: { kind: 'forked' } } },
    ]
    expect(view(states([...prefix, ...closers]).at(-1))).toMatchObject({ phase: 'paused', completed: 0 })
  })

  test('the end that migration gives to a turn that lost its own is not taken for a crash', () => {
    const at = rows.findLastIndex(({ type }, index) => type === 'turn/start' && index < indexOfRound(2))
    const repair = { type: 'turn/end', time: rows[at].time, data: { turn: 1, reason: { kind: 'interrupted' } } }
    expect(states(laterLog(rows.toSpliced(at, 0, repair)))).toEqual(states(rows))
  })
})
