// A loop's changes to its workspace: the report's files, diff, undo and redo.
import { expect, test } from 'bun:test'
import { execFileSync, execSync } from 'node:child_process'
import * as fs from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { defineTool } from '@deepseek-ai/dsh-tools'
import ApprovalService from '@deepseek-ai/dsh-user-approval'
import { eventually, gate, never, startRig } from '../../harness/rig/index.ts'
import { dataPath } from '../../host/settings/home.ts'
import { Store } from '../../host/snapshots/store.ts'

/** Round N runs the Nth of `commands` with the `sh` tool, and then answers with `after(round)`. */
async function start(commands, { files = {}, after = () => 'Done.', settings = {} } = {}) {
  const reply = ({ round, step }) => {
    const command = round && [commands[round - 1] ?? []].flat()[step]
    return command ? { tools: [{ name: 'sh', args: { command } }] } : after(round)
  }
  const rig = await startRig({ files, reply, settings: { snapshots: true, ...settings } })
  const held = []
  const addTool = () =>
    rig.ctx.tools.register(
      defineTool({
        name: 'sh',
        description: 'Runs a command. After one that ends in #hold, it waits.',
        parameters: { command: { type: 'string' } },
        output: { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] },
        async execute({ command }, { signal }) {
          const output = execSync(command, { cwd: rig.workspace, encoding: 'utf8' })
          if (!command.endsWith('#hold')) return output
          await new Promise((resolve) => (held.push(resolve), signal.addEventListener('abort', resolve)))
          return output
        },
      }),
    )
  addTool()
  return Object.assign(await rig.session(), {
    held,
    read: (...names) =>
      names
        .map((name) => join(rig.workspace, name))
        .map((path) => (fs.existsSync(path) ? fs.readFileSync(path, 'utf8').trim() : null)),
    async restart() {
      await rig.restart('kill')
      addTool()
    },
    store: () => {
      const root = join(rig.home, 'data/loop/snapshots')
      return join(root, fs.readdirSync(root)[0])
    },
    [Symbol.asyncDispose]: () => rig[Symbol.asyncDispose](),
  })
}

const COMMIT = 'git init -q && git add -A && git -c user.name=t -c user.email=t@example.invalid commit -qm work'

test('the report has what each round changed through the shell, and each file once in the total', async () => {
  const first = ['echo 2 > a; echo x > scratch', 'printf "3\n4\n" > a; rm scratch; echo 1 > b']
  await using session = await start([first, `echo 5 >> a; ${COMMIT}`], { files: { a: '1\n' } })
  await session.run('/loop 3 do the work')
  await session.restart()
  const { rounds, totals } = await session.report()
  expect(rounds.map(({ files }) => files.map(({ path, added, removed }) => `${path} +${added} -${removed}`))).toEqual([
    ['a +2 -1', 'b +1 -0'],
    ['a +1 -0'],
    [],
  ])
  expect(totals.filesChanged).toBe(2)
  expect(await session.run('/loop diff 2')).toMatch(
    /^Round 2 changed files: 1; lines: \+1 -0\.\ndiff --git[^]*\n 4\n\+5\n$/,
  )
  expect(await session.run('/loop diff')).toContain('\n-1\n+3\n+4\n+5\n')
  expect(await session.run('/loop diff 3')).toBe('Round 3 changed no files.')
  expect(await session.refusal('/loop diff 4')).toContain('no round 4')
  expect(await session.run('/loop undo all')).toContain('No branch was moved')
  expect(session.read('a', 'b')).toEqual(['1', null])
  expect(session.rig.warnings).toEqual([])
})

test('a round of many files is whole in the report, and its diff is summarised', async () => {
  await using session = await start(['for n in $(seq 600); do echo $n > f$n; done'])
  await session.run('/loop 1 do the work')
  expect(session.facts.find(({ type }) => type === 'touched').files).toHaveLength(500)
  expect((await session.report()).rounds[0].files).toHaveLength(600)
  const text = await session.run('/loop diff')
  expect(text).toContain('And 560 more.')
  execFileSync('git', ['apply', '--reverse', /is in (.*)$/.exec(text)[1]], { cwd: session.rig.workspace })
  expect(fs.readdirSync(session.rig.workspace)).toEqual([])
})

test('undo goes back round by round or to a round, and redo goes forward again', async () => {
  await using session = await start(
    [1, 2, 3, 4].map((round) => `echo ${round} > a`),
    { files: { a: '0' } },
  )
  expect(await session.refusal('/loop undo')).toContain('no loop')
  await session.run('/loop 4 do the work')
  expect(await session.refusal('/loop redo')).toContain('no undo')
  expect(await session.run('/loop undo')).toStartWith('Undid round 4. Files put back: 1.\n  a\n')
  expect(await session.run('/loop undo --to 1')).toStartWith('Undid rounds 2-3.')
  expect(await session.run('/loop status')).toContain('Rounds just undone: 2-4.')
  expect(await session.refusal('/loop undo --to 2')).toContain('The last round that stands is 1')
  expect((await session.report()).rounds.map(({ undone, filesChanged }) => [undone, filesChanged])).toEqual([
    [false, 1],
    [true, 1],
    [true, 1],
    [true, 1],
  ])
  expect(await session.run('/loop diff')).toEndWith('+1\n')
  expect(await session.run('/loop diff 3')).toMatch(/^Round 3, which was undone,[^]*\+3\n$/)
  await session.restart()
  const seen = session.read('a')
  for (const verb of ['redo', 'redo', 'undo all', 'redo']) {
    await session.run(`/loop ${verb}`)
    seen.push(...session.read('a'))
  }
  expect(seen).toEqual(['1', '3', '4', '0', '4'])
})

test("a person's edit after the round is refused by name, and one saved while the model thinks is left", async () => {
  const after = () => (fs.writeFileSync(join(session.rig.workspace, 'notes'), 'mine'), 'Done.')
  await using session = await start(['echo 2 > a; echo 2 > b'], { files: { a: '1', b: '1' }, after })
  await session.run('/loop 1 do the work')
  await session.rig.write({ a: 'mine' })
  const refusal = await session.refusal('/loop undo all')
  expect(refusal).toMatch(/these files too:\n {2}a\nTo undo[^]*\/loop undo all --force$/)
  expect(session.read('a', 'b')).toEqual(['mine', '2'])
  await session.run('/loop undo all --force')
  expect(session.read('a', 'b', 'notes')).toEqual(['1', '1', 'mine'])
  await session.run('/loop redo')
  expect(session.read('a', 'b', 'notes')).toEqual(['mine', '2', 'mine'])
})

test('what a forced redo replaces comes back with the next undo', async () => {
  await using session = await start(['echo 1 > a', 'echo 2 > b'], { files: { a: '0', b: '0' } })
  await session.run('/loop 2 do the work')
  await session.run('/loop undo all')
  await session.rig.write({ a: 'mine' })
  expect(await session.refusal('/loop redo')).toEndWith('/loop redo --force')
  await session.run('/loop redo --force')
  expect(session.read('a', 'b')).toEqual(['1', '2'])
  expect(await session.run('/loop undo')).toStartWith('Undid rounds 1-2.')
  expect(session.read('a', 'b')).toEqual(['mine', '0'])
})

test('undo pauses a live loop at once, takes back the round in hand, and the next round is told', async () => {
  const commands = ['echo 1 > a', 'echo 2 > a #hold']
  await using session = await start(commands)
  await session.type('/loop 3 do the work')
  await eventually(() => session.held.length > 0)
  expect(await session.run('/loop undo')).toMatch(/^Undid round 2\.[^]*The loop is paused/)
  expect([session.view.phase, session.view.reason, ...session.read('a')]).toEqual(['paused', 'user', '1'])
  commands[1] = 'echo 2 > b'
  await session.run('/loop resume')
  const openers = session.requests
    .filter(({ step }) => step === 0)
    .map(({ news }) => news.includes('Round 2 was undone, in "a".'))
  expect(openers).toEqual([false, false, true, false])
  expect((await session.report()).rounds[1]).toMatchObject({ undone: false, files: [{ path: 'b' }] })
})

test("what a killed tool wrote is the round's, and what was saved while the host was down is not", async () => {
  await using session = await start(['echo 2 > a #hold'], { files: { a: '1' } })
  await session.type('/loop 1 do the work')
  await eventually(() => session.held.length > 0)
  await session.rig.restart('kill', { plugin: false })
  const beat = fs.statSync(join(session.store(), 'writers', `${session.facts[0].loop}-${session.id}`)).ctimeMs
  await eventually(async () => {
    await session.rig.write({ notes: 'mine' })
    return fs.statSync(join(session.rig.workspace, 'notes')).ctimeMs > beat + 1000
  })
  await session.rig.load()
  await session.run('/loop undo')
  expect(session.read('a', 'notes')).toEqual(['1', 'mine'])
})

test("what is saved while a tool waits for approval is not the round's, and what the tool then writes is", async () => {
  await using session = await start(['echo 2 > a'], { files: { a: '1', b: '1' } })
  const { ctx } = session.rig
  await ctx.plugin(ApprovalService)
  ctx.on('tools/execute', async ({ agent, name, callId }, next) => {
    await ctx.approval.request({ agent, toolName: name, callId })
    return next()
  })
  ctx.on('approval/request', () => session.rig.write({ b: 'mine', notes: 'mine' }).then(() => 'allowed-once'))
  await session.run('/loop 1 do the work')
  await session.run('/loop undo')
  expect(session.read('a', 'b', 'notes')).toEqual(['1', 'mine', 'mine'])
})

test('an undo that a kill cut short is finished when the session is opened', async () => {
  await using session = await start(['echo 2 > a'], { files: { a: '1' } })
  await session.run('/loop 1 do the work')
  await session.rig.unload()
  const fact = {
    v: 2,
    loop: session.facts[0].loop,
    by: 'human',
    type: 'restoring',
    restore: { kind: 'undo', after: 0, through: 1, force: false },
  }
  const commandId = `loop-${crypto.randomUUID()}`
  session.agent.session.append('command/run', {
    commandId,
    name: 'loop',
    args: JSON.stringify(fact),
    source: { kind: 'user' },
  })
  session.agent.session.append('command/done', { commandId, kind: 'success' })
  await session.rig.load()
  await eventually(() => session.facts.at(-1).type === 'restored')
  expect(session.read('a')).toEqual(['1'])
  await session.run('/loop redo')
  expect(session.read('a')).toEqual(['2'])
})

test("what a check does to the round's files is undone with them, and other files are left", async () => {
  await using session = await start(['echo 2 > a'], { files: { a: '1' } })
  await session.run('/loop --until "grep -q 2 a && echo formatted >> a && echo log > out" do the work')
  expect(session.view.reason).toBe('passed')
  await session.run('/loop undo')
  expect(session.read('a', 'out')).toEqual(['1', 'log'])
})

test("two loops in one folder take turns, and neither's undo erases the other's work", async () => {
  await using session = await start([])
  const other = await session.rig.session()
  const names = { [session.id]: 'a', [other.id]: 'b' }
  session.rig.model.reply = ({ session: id, round, step }) =>
    step === 0 ? { tools: [{ name: 'sh', args: { command: `echo ${round} > ${names[id]}` } }] } : 'Done.'
  await Promise.all([session.run('/loop 2 do the work'), other.run('/loop 2 do the work')])
  // On a slow machine they can run out of patience, and then the undo must refuse.
  const { kind } = await session.type('/loop undo all')
  expect(session.read('a', 'b')).toEqual([kind === 'success' ? null : '2', '2'])
})

test("what changes while another loop's tool also runs is undone only by force", async () => {
  await using session = await start(['echo 1 > a #hold'])
  await session.type('/loop 1 do the work')
  await eventually(() => session.held.length > 0)
  const other = await session.rig.session()
  session.rig.model.reply = ({ step }) =>
    step === 0 ? { tools: [{ name: 'sh', args: { command: 'echo 1 > b' } }] } : 'Done.'
  await other.run('/loop 1 do the work')
  session.held[0]()
  await session.settle()
  expect(await session.refusal('/loop undo')).toContain('\n  b\n')
  expect(session.read('a', 'b')).toEqual(['1', '1'])
})

test('a damaged store only warns a plain loop, and later rounds can be undone', async () => {
  const thinking = gate()
  await using session = await start(
    [1, 2, 3].map((round) => `echo ${round} > a`),
    { after: () => thinking.opened.then(() => 'Done.') },
  )
  await session.run('/loop 3 do the work')
  fs.rmSync(join(session.store(), 'objects'), { recursive: true })
  thinking.open()
  await eventually(() => session.view.phase === 'ended')
  expect(session.view).toMatchObject({ reason: 'completed', snapshots: 'damaged' })
  expect(await session.run('/loop status')).toContain('Snapshots failed')
  await session.run('/loop undo')
  expect(await session.refusal('/loop undo all')).toContain('No file was changed')
  expect(session.read('a')).toEqual(['2'])
})

test('in a home directory the loop runs without snapshots, and says so', async () => {
  await using session = await start([], { after: () => never })
  const home = await session.rig.session({ meta: { cwd: homedir() } })
  await home.run('/loop 1 do the work')
  await eventually(() => home.view.snapshots === 'home')
  expect(home.rows.some(({ data }) => data.text?.includes('runs without snapshots'))).toBe(true)
  expect(await home.refusal('/loop undo')).toContain('home directory')
  expect(home.view.phase).toBe('running')
})

test('the setting turns them off', async () => {
  await using session = await start(['echo 1 > a'], { settings: { snapshots: false } })
  await session.run('/loop 1 do the work')
  expect(await session.refusal('/loop diff')).toContain('/loop config snapshots true')
  expect(fs.existsSync(join(session.rig.home, 'data/loop/snapshots'))).toBe(false)
})

test('the same call with the same result is progress while it leaves the workspace in a new state', async () => {
  await using session = await start(
    Array.from({ length: 20 }, () => 'sh step'),
    { files: { a: '', step: '[ $(wc -l < a) -ge 9 ] || echo x >> a' } },
  )
  await session.run('/loop 20 do the work')
  expect(session.view).toMatchObject({ reason: 'stalled', completed: 12 })
})

test.each(['', '--until false'])('round 1 of `/loop %s` does not wait for the first snapshot', async (option) => {
  await using session = await start(['echo 1 > a'])
  const store = Store.of(dataPath('snapshots'), fs.realpathSync(session.rig.workspace))
  const lock = store.tryLock()
  try {
    await session.type(`/loop 1 ${option} go`)
    await eventually(() => session.requests.length === 1)
    expect(session.read('a')).toEqual([null])
  } finally {
    lock.close()
  }
  await eventually(() => session.view.phase === 'ended')
  expect((await session.report()).rounds[0].files).toMatchObject([{ path: 'a', status: 'added' }])
})

test('the view names every round that a person has undone, until the last is redone', async () => {
  await using session = await start(['echo 1 > a', 'echo 2 > a', 'echo 3 > a'])
  await session.run('/loop 3 go')
  const shown = []
  for (const verb of ['undo', 'undo', 'redo', 'redo'])
    shown.push(await session.run(`/loop ${verb}`).then(() => session.view.undone))
  expect(shown).toEqual(['3', '2-3', '3', null])
})

test('undo all gives the start back after a round was redone over a later one', async () => {
  await using session = await start(['echo 1 > a', 'echo 2 > a'], { files: { a: '0' } })
  for (const line of ['1 go', 'undo', 'extend 1', 'redo --force']) await session.run(`/loop ${line}`)
  expect(session.read('a')).toEqual(['1'])
  expect(await session.run('/loop diff')).toMatch(/-0\b[^]*\+1\b/)
  await session.run('/loop undo all')
  expect(session.read('a')).toEqual(['0'])
})
