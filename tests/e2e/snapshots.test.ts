// Diff and undo on the real host, with its own tools, jobs and subagents.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'bun:test'
import { eventually } from '../../harness/web.ts'
import { stateOf } from '../snapshots/project.ts'
import { bash, callTool, commitAll, progress, sharedHost } from './steps.ts'

const web = sharedHost()

function ask(session, method, request) {
  return web().host.call(`loop/${method}`, { agentId: session.id, request })
}

test('the page sees and undoes what the file tools, the shell and a commit did', async () => {
  const commit = 'git add -A; git -c user.name=t -c user.email=t@example.invalid commit -qm work'
  const calls = [callTool('write', { file_path: 'new.txt', content: 'new\n' }), bash(`echo 2 > a.txt; ${commit}`)]
  const reply = (request) => (request.step === 0 ? calls[request.round - 1] : progress(request))
  const session = await web().session({ files: { 'a.txt': '1\n' }, reply })
  await commitAll(session.workspace)
  const start = stateOf(session.workspace)
  await session.run('/loop 2 do the work')
  expect(await session.settled()).toMatchObject({ reason: 'completed', snapshots: 'on' })
  const [end, repository] = [stateOf(session.workspace), stateOf(join(session.workspace, '.git'))]

  expect(await ask(session, 'changes', { round: 2 })).toMatchObject({ files: [{ path: 'a.txt' }], committed: true })
  expect((await ask(session, 'patch', { path: 'new.txt' })).text).toMatch(/^diff --git a\/new.txt[^]*\+new\n$/)
  expect((await ask(session, 'undoPreview', { to: 0 })).files).toEqual([
    { path: 'a.txt', action: 'write' },
    { path: 'new.txt', action: 'delete' },
  ])
  expect(await ask(session, 'act', { verb: 'undo', to: 0 })).toMatchObject({ kind: 'success' })
  expect([stateOf(session.workspace), stateOf(join(session.workspace, '.git'))]).toEqual([start, repository])
  expect(await ask(session, 'report', {})).toMatchObject({ redoes: [1, 2], totals: { filesChanged: 2 } })
  await ask(session, 'act', { verb: 'redo' })
  expect(stateOf(session.workspace)).toEqual(end)
})

test("a background job's change is the round's, and what is saved once it has ended is not", async () => {
  const at = (name) => join(session.workspace, name)
  const reply = async (request) => {
    const command = 'for try in $(seq 600); do [ -e go ] && break; sleep 0.1; done; rm go; echo 1 > job'
    if (existsSync(at('job'))) return progress(request)
    if (request.step === 0) return callTool('bash', { command, description: 'Wait', run_in_background: true })
    writeFileSync(at('go'), '')
    await eventually(async () => (await session.view()).revision > 0)
    writeFileSync(at('notes'), 'mine')
    return progress(request)
  }
  const session = await web().session({ reply })
  await session.run('/loop 1 do the work')
  await session.settled()
  expect(await session.run('/loop undo')).toContain('Files put back: 1.\n  job\n')
  expect(readFileSync(at('notes'), 'utf8')).toBe('mine')
})

test("a subagent's change is the round's", async () => {
  const help = callTool('subagent', { description: 'Help', prompt: 'Write the file' })
  const session = await web().session({
    reply: (request) => (request.round === 1 && request.step === 0 ? help : progress(request)),
  })
  const others = web().model.reply
  web().model.reply = (request) =>
    request.step === 0 && request.input.includes('Write the file') ? bash('echo 1 > helped') : others(request)
  await session.run('/loop 2 do the work')
  await session.settled()
  expect(await session.run('/loop diff 1')).toContain('+++ b/helped')
})

test('an ignored file that a file tool overwrites is named, since it cannot be restored', async () => {
  const calls = [
    callTool('read', { file_path: '.env' }),
    ...['.env', 'a'].map((name) => callTool('write', { file_path: name, content: 'new' })),
  ]
  const files = { '.gitignore': '.env', '.env': 'old' }
  const session = await web().session({ files, reply: (request) => calls[request.step] ?? progress(request) })
  await session.run('/loop 1 do the work')
  await session.settled()
  expect((await ask(session, 'report', {})).rounds).toMatchObject([{ files: [{ path: 'a' }], uncovered: ['.env'] }])
  expect(await session.run('/loop diff')).toContain('not in the diff:\n  .env\n')
  expect(await session.run('/loop undo')).toMatch(/could not be restored.*\n {2}\.env\n/)
})
