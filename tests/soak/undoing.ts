// A finished loop that is undone and redone under the soak's kills. Its files are never left between the two states.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { eventually, type Web } from '../../harness/web.ts'
import { stateOf } from '../snapshots/project.ts'
import { storeOf, watchFor } from './stores.ts'

const FILES = 60
const PATIENCE_MS = 60_000

export async function startUndoing(web: Web) {
  const files = Object.fromEntries(Array.from({ length: FILES }, (_, index) => [`old/${index}`, `${index}`]))
  const command = 'mv old new; for file in new/*; do echo more >> $file; done'
  const work = { tools: [{ name: 'bash', args: { command, description: 'Change every file' } }] }
  const session = await web.session({ files, reply: ({ step }) => (step === 0 ? work : 'Done.') })
  const before = stateOf(session.workspace)
  await session.run('/loop 1 change every file')
  await session.settled()
  const after = stateOf(session.workspace)
  assert.notDeepEqual(after, before)
  const store = storeOf(web, session)
  let undone = false

  return {
    store,
    begin() {
      return session.command(undone ? '/loop redo' : '/loop undo').catch(() => {})
    },
    async aim() {
      let answered = false
      void this.begin().then(() => (answered = true))
      await watchFor(
        () => existsSync(store.journal),
        () => answered,
      )
    },
    isTorn() {
      return ![before, after].some((state) => isDeepStrictEqual(state, stateOf(session.workspace)))
    },
    /** The log and the files come to agree with no further word from a person. */
    async audit() {
      const agree = async () => {
        const pending = (await session.rows()).findLast(({ data }) => /"type":"restor/.test(data.args ?? ''))
        undone = JSON.parse(await session.run('/loop report --json')).rounds[0].undone
        return !pending?.data.args.includes('"restoring"') && !this.isTorn()
      }
      await eventually(agree, Boolean, PATIENCE_MS)
      assert.deepEqual(stateOf(session.workspace), undone ? before : after, 'the files are not as the report says')
    },
  }
}
