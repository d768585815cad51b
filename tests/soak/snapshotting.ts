// A round that writes enough for its snapshot to take a while. After a kill in it, the files are still the round's.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { eventually, type Web } from '../../harness/web.ts'
import { stateOf } from '../snapshots/project.ts'
import { isPacking, storeOf, watchFor } from './stores.ts'

const PATIENCE_MS = 60_000

export async function startSnapshotting(web: Web) {
  const command = 'head -c 8000000 /dev/urandom > data; echo changed > edited; rm -f removed'
  const work = { tools: [{ name: 'bash', args: { command, description: 'Write a lot' } }] }
  const files = { edited: 'first', removed: 'first' }
  const session = await web.session({ files, reply: ({ step }) => (step === 0 ? work : 'Done.') })
  const [before, store] = [stateOf(session.workspace), storeOf(web, session)]
  const hasEnded = async () => (await session.view()).phase === 'ended'

  return {
    store,
    async aim() {
      await session.run('/loop 1 --on-restart continue write a lot')
      // The snapshot before the tool is over too soon to aim at.
      await watchFor(() => existsSync(join(session.workspace, 'data')) && isPacking(store), hasEnded)
    },
    async audit() {
      await eventually(hasEnded, Boolean, PATIENCE_MS)
      assert.ok(!isPacking(store), 'the draft of a pack was left behind')
      const { rounds } = JSON.parse(await session.run('/loop report --json'))
      assert.deepEqual(rounds[0].files.map(({ path }) => path).toSorted(), ['data', 'edited', 'removed'])
      const after = stateOf(session.workspace)
      for (const [verb, state] of [
        ['undo', before],
        ['redo', after],
        ['undo', before],
      ]) {
        await session.run(`/loop ${verb}`)
        assert.deepEqual(stateOf(session.workspace), state, `${verb} did not give the files back`)
      }
    },
  }
}
