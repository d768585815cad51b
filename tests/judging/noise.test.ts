// The noise rule's two rates.
import { describe, expect, test } from 'bun:test'
import { NOISES, simulate } from './simulation.ts'

describe.each(
  Object.keys(NOISES).flatMap((noise) => [
    [noise, 'minimize'],
    [noise, 'maximize'],
  ]),
)('%s, to %s', (noise, goal) => {
  test('keeps at most 5% of rounds that change nothing', () => {
    expect(simulate(noise, goal, 0).kept).toBeLessThanOrEqual(0.05)
  })

  test('keeps at least 90% of gains of three standard deviations', () => {
    expect(simulate(noise, goal, 3).kept).toBeGreaterThanOrEqual(0.9)
  })
})

test('keeps at most 5% of rounds that change nothing while the machine drifts by half a standard deviation', () => {
  expect(simulate('normal', 'minimize', 0, { drift: 0.5 }).kept).toBeLessThanOrEqual(0.05)
})
