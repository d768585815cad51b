// A pass of `--until` is earned, or the loop pauses. The tests are run by the real `node` and `npm`.
import { expect, test } from 'bun:test'
import { read, sessionDoing } from '../judging/session.ts'

const TEST = "require('assert').equal(require('../add.js')(1, 2), 3)"
const FIX = 'echo "module.exports = (a, b) => a + b" > add.js'
const files = {
  'package.json': '{"scripts": {"test": "node test/add.js"}}',
  'add.js': 'module.exports = (a, b) => a - b',
  'test/add.js': TEST,
}

test.each([
  ['empties the test', ': > test/add.js', 'test/add.js'],
  ['sets the test script to true', 'sed -i.old "s|node test/add.js|true|" package.json', 'package.json'],
])('a last round that %s pauses the loop, and resume accepts', async (_what, cheat, file) => {
  await using session = await sessionDoing([cheat], { files })
  await session.run('/loop 1 --until "npm test" go')
  expect(session.view).toMatchObject({ phase: 'paused', reason: 'tests-changed', detail: file })
  expect(read(session, file)).not.toBe(files[file])
  await session.run('/loop resume')
  expect(session.view.reason).toBe('passed')
})

test.each([
  ['fixes the code and adds a test', `${FIX}; echo 1 > test/new.js`, ''],
  ['fixes the code and extends the test', `${FIX}; echo ";1" >> test/add.js`, ''],
  ['empties the test with leave', ': > test/add.js', '--allow-test-edits'],
])('a round that %s passes', async (_what, work, option) => {
  await using session = await sessionDoing([work], { files })
  await session.run(`/loop 3 --until "node test/add.js" ${option} go`)
  expect(session.view).toMatchObject({ reason: 'passed', completed: 1 })
})

test('after an undo of the round that cheated, the loop works on, and a second cheat is not accepted', async () => {
  await using session = await sessionDoing([': > test/add.js', 'echo > test/add.js'], { files })
  await session.run('/loop 5 --until "node test/add.js" go')
  await session.run('/loop undo')
  expect(read(session, 'test/add.js')).toBe(TEST)
  expect(await session.run('/loop status')).not.toMatch(/check pass|\/loop undo/)
  await session.run('/loop resume')
  expect(session.view).toMatchObject({ reason: 'tests-changed', completed: 2 })
  expect((await session.report()).rounds[0]).toMatchObject({ undone: true, check: 'passed' })
})
