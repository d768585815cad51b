// The promise, over random sequences of everything that can happen to a loop. PROOF_SEED and PROOF_RUNS vary them.
import { expect, test } from 'bun:test'
import * as fc from 'fast-check'
import { play, seen } from './play.ts'
import { sequence } from './sequences.ts'

const seed = Number(process.env.PROOF_SEED ?? 1)
const numRuns = Number(process.env.PROOF_RUNS ?? 300)
const path = process.env.PROOF_PATH

const DRAWN = ['tool-jobs', 'subagent-settled', 'workflow', 'schedule', 'goal', 'compact-checkpoint']

test(
  `the promise holds through ${numRuns} random sequences`,
  async () => {
    await fc.assert(fc.asyncProperty(fc.limitShrink(fc.noBias(sequence), 30), play), { seed, numRuns, path })
    // A goal is drawn too seldom for every seed to have one.
    if (seed === 1 && numRuns >= 300 && path === undefined) expect([...seen]).toEqual(expect.arrayContaining(DRAWN))
  },
  600_000 + numRuns * 2000,
)
