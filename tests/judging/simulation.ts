// Seeded noise, and how often the noise rule keeps a round under it.
import { hash } from 'node:crypto'
import { compare, isEnoughForBaseline, isSteady } from '../../core/features/judging/noise.ts'

export function seeded(seed) {
  let drawn = 0
  return () => (parseInt(hash('md5', `${seed} ${drawn++}`).slice(0, 12), 16) + 0.5) / 2 ** 48
}

const normal = (u) => Math.sqrt(-2 * Math.log(u())) * Math.cos(2 * Math.PI * u())

/** Each has a standard deviation of 1. */
export const NOISES = {
  normal,
  exponential: (u) => -Math.log(u()),
  'log-normal': (u) => Math.exp(normal(u)) / Math.sqrt((Math.E - 1) * Math.E),
  "Student's t, 3 degrees": (u) => normal(u) / Math.hypot(normal(u), normal(u), normal(u)),
  'a spike in one run of ten': (u) => (normal(u) + (u() < 0.1 ? 20 : 0)) / Math.sqrt(37),
  'normal, rounded to whole units': (u) => Math.round(normal(u) * 0.957),
}

/** Each trial takes a baseline, and then judges one round whose true gain is `gain`. In between, the machine drifts. */
export function simulate(noise, goal, gain, { drift = 0, trials = 2000 } = {}) {
  const u = seeded(`${noise} ${goal} ${gain}`)
  const shift = goal === 'minimize' ? -gain : gain
  let [kept, measured] = [0, 0]
  for (let trial = 0; trial < trials; trial++) {
    const [baseline, runs] = [[], []]
    while (!isEnoughForBaseline(baseline)) baseline.push(NOISES[noise](u))
    const best = { runs: baseline, steady: isSteady(baseline) }
    const moved = shift + drift * normal(u)
    while (compare(goal, best, runs) === 'unsure') runs.push(NOISES[noise](u) + moved)
    kept += Number(compare(goal, best, runs) === 'gain')
    measured += runs.length
  }
  return { kept: kept / trials, runs: measured / trials }
}
