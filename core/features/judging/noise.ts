// Tells a gain from noise. It compares ranks (the Mann-Whitney test), so it assumes nothing of the noise's shape, and
// one wild run can neither make a gain nor hide one.

import type { Goal } from './rules.ts'

/** A measure that gives the same number this many times is steady. */
const STEADY_RUNS = 5
/** Otherwise it runs this many times, on the baseline and on any round that is kept. */
const NOISY_RUNS = 9
/** Of the 81 pairs of an old and a new run, chance alone loses this few 3.1% of the time. */
const PAIRS_TO_SPARE = 19
/** A machine's speed drifts between one set of runs and the next, so a gain must also be this many times their spread. */
const LEAST_GAIN = 1.75

export function isSteady(runs: readonly number[]): boolean {
  return new Set(runs).size === 1
}

export function isEnoughForBaseline(runs: readonly number[]): boolean {
  return runs.length >= (isSteady(runs) ? STEADY_RUNS : NOISY_RUNS)
}

/** The figure that stands for some runs: their median, and always one that was really measured. */
export function typical(runs: readonly number[]): number {
  return runs.toSorted((a, b) => a - b)[runs.length >> 1] ?? NaN
}

export function isBetter(goal: Goal, value: number, than: number): boolean {
  return goal === 'minimize' ? value < than : value > than
}

/** Compares a round's runs so far with those of the best state. `unsure` asks for another run. */
export function compare(
  goal: Goal,
  best: { runs: readonly number[]; steady: boolean },
  runs: readonly number[],
): 'gain' | 'no-gain' | 'unsure' {
  const [first] = runs
  if (first === undefined) return 'unsure'
  if (best.steady) return isBetter(goal, first, typical(best.runs)) ? 'gain' : 'no-gain'
  const losses = runs.flatMap((run) => best.runs.map((old) => (run === old ? 0.5 : Number(isBetter(goal, old, run)))))
  if (losses.reduce((sum, loss) => sum + loss, 0) > PAIRS_TO_SPARE) return 'no-gain'
  if (runs.length < NOISY_RUNS) return 'unsure'
  const gain = (goal === 'minimize' ? 1 : -1) * (typical(best.runs) - typical(runs))
  return gain > LEAST_GAIN * spreadOf(best.runs, runs) ? 'gain' : 'no-gain'
}

/** Two runs in three lie this close to the median of their set. For normal noise it is about a standard deviation. */
function spreadOf(...sets: (readonly number[])[]): number {
  const distances = sets.flatMap((runs) => runs.map((run) => Math.abs(run - typical(runs))))
  return distances.toSorted((a, b) => a - b)[Math.floor((distances.length * 2) / 3)] ?? 0
}
