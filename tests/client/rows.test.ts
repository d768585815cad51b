// What the transcript makes of each kind of log row.
import { expect, test } from 'bun:test'
import { COMMAND, MESSAGE } from '../../client/transcript/nodes.ts'
import { encodeId, SAID_PREFIX } from '../../core/loop/ids.ts'
import { answer, say } from '../../core/text/answer.ts'

const SAID = [say('did.skip')]

const run = (commandId: string, args: string, name = 'loop') => ({
  type: 'command/run',
  data: { commandId, name, args },
})
const done = (commandId: string, kind: string, text: string) => ({
  type: 'command/done',
  data: { commandId, kind, text },
})

/** The node of the first row, as the host would assemble it. */
function nodeOf(first, ...later) {
  const id = COMMAND.match(first)?.id
  if (id === undefined) return undefined
  let state = COMMAND.start({ id }, { event: first })
  for (const event of later) if (COMMAND.match(event)?.id === id) state = COMMAND.update({ state }, { event })
  return state ?? undefined
}

const fact = (fields: unknown) => nodeOf(run('loop-1', JSON.stringify(fields)), done('loop-1', 'success', 'Stored.'))

test('a typed line is echoed, with the answer that was stored for it', () => {
  const said = run(`${SAID_PREFIX}cmd-1`, JSON.stringify(answer(SAID)))
  expect(nodeOf(run('cmd-1', ' next'), said, done('cmd-1', 'success', 'English'))).toMatchObject({
    typed: '/loop next',
    lines: SAID,
  })
  expect(nodeOf(run('cmd-1', ' stpo'), done('cmd-1', 'error', 'No.'))).toMatchObject({ text: 'No.', tone: 'bad' })
  expect(nodeOf(run('cmd-1', ' go', 'goal'))).toBeUndefined()
})

test("a typed action is told once, by its answer, and a button's by its fact", () => {
  expect(fact({ by: 'human', type: 'skipped', said: SAID })).toBeUndefined()
  expect(fact({ by: 'human', type: 'skipped', said: SAID, via: 'page' })).toMatchObject({ lines: SAID })
})

test("the model's and the driver's actions are told by their facts", () => {
  expect(fact({ by: 'driver', type: 'ended', reason: 'passed', said: SAID })).toMatchObject({
    lines: SAID,
    tone: 'good',
  })
  expect(fact({ by: 'model', type: 'paused', reason: 'blocked', said: SAID })).toMatchObject({ tone: 'warn' })
  expect(fact({ by: 'driver', type: 'paused', reason: 'user', said: SAID })).toMatchObject({ tone: 'quiet' })
})

test('a fact of format 1, or with a sentence that this release lacks, shows its stored text', () => {
  const stored = { lines: undefined, text: 'Stored.' }
  expect(fact({ v: 1, by: 'driver', type: 'ended', reason: 'completed' })).toMatchObject(stored)
  expect(fact({ by: 'driver', type: 'ended', said: [{ key: 'newer', params: {} }] })).toMatchObject(stored)
})

test('bookkeeping and damaged facts show nothing', () => {
  expect(fact({ by: 'driver', type: 'compacted' })).toBeUndefined()
  for (const args of ['{', 'null', '7']) expect(nodeOf(run('loop-1', args))).toBeUndefined()
})

test("only the loop's own messages get a row of ours", () => {
  const ours = (id: string) => MESSAGE.match({ type: 'user/message', seq: 1, data: { id, content: [] } }) !== null
  const tag = { loop: 'one', round: 2, part: 0, attempt: 1 }
  expect(ours(encodeId({ ...tag, kind: 'again' }))).toBe(true)
  expect(ours(encodeId({ ...tag, kind: 'output' }))).toBe(true)
  expect(ours(crypto.randomUUID())).toBe(false)
})

test("the host's own row stays for a message that holds an image", () => {
  const id = encodeId({ loop: 'one', round: 1, part: 0, attempt: 1, kind: 'task' })
  const read = (...content) =>
    MESSAGE.start({ key: '', id }, { event: { type: 'user/message', seq: 1, data: { id, content } } })
  expect(read({ type: 'text', text: 'go' })).toMatchObject({ round: 1, text: 'go', whole: true })
  expect(read({ type: 'text', text: 'go' }, { type: 'image' })).toMatchObject({ whole: false })
})
