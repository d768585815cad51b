// One test for each function. All three fail until its bug is fixed.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { median } from '../src/median.js'
import { range } from '../src/range.js'
import { slug } from '../src/slug.js'

test('median orders by value', () => {
  assert.equal(median([10, 9, 100]), 10)
})

test('range includes its last number', () => {
  assert.deepEqual(range(1, 3), [1, 2, 3])
})

test('slug joins every word', () => {
  assert.equal(slug('Loop until it passes'), 'loop-until-it-passes')
})
