// `dsh --profile headless "/loop ..."`: output, exit codes and signals.
import { describe, expect, setDefaultTimeout, test } from 'bun:test'
import pLimit from 'p-limit'
import {
  createHome,
  dsh,
  scratchDirectory,
  type Script,
  ScriptedModel,
  startWeb,
  SUMMARY,
  WebSession,
  writeFiles,
} from '../../harness/web.ts'
import { bash, callTool, loggedRounds, onceIn, progress } from './steps.ts'

const settings = { 'llm-deepseek': { retryPolicy: { mode: 'normal', maxRetries: 0 } } }

/** `task` is the one argument, or all of them. */
async function launch(task: string | string[], reply: Script = progress, options = {}) {
  const { plugin = true, cwd = scratchDirectory(), loop, input } = options
  const home =
    options.home ??
    (await createHome({ profile: 'headless', plugin, settings: { ...settings, ...(loop && { loop }) } }))
  const model = new ScriptedModel(reply)
  const child = dsh(['--profile', 'headless', ...[task].flat()], { home, cwd, input, env: model.env })
  const ended = child.then(({ exitCode, stdout, stderr }) => {
    model.close()
    return { exitCode, stdout, stderr, requests: model.requests }
  })
  return { home, model, ended, kill: child.kill, stdout: child.stdout, stderr: child.stderr }
}

// A test's time includes its wait for a turn.
setDefaultTimeout(600_000)
const twoAtATime = pLimit(2)

function headless(...args: Parameters<typeof launch>) {
  return twoAtATime(async () => (await launch(...args)).ended)
}

describe.concurrent('exit code 0', () => {
  test('a job that outlives the loop is named, and makes no request', async () => {
    const job = callTool('bash', { command: 'sleep 600', description: 'Wait', run_in_background: true })
    const { exitCode, stderr, requests } = await headless('/loop 1 go', onceIn(1, job))
    expect([exitCode, requests.length]).toEqual([0, 2])
    expect(stderr).toMatch(/background job .* is still running:\s+sleep 600/)
  })

  test('a counted loop runs every round, with progress on stderr and the last reply on stdout', async () => {
    const { exitCode, stdout, stderr, requests } = await headless('/loop 3 go', ({ round }) => `Reply ${round}`)
    expect({ exitCode, stdout }).toEqual({ exitCode: 0, stdout: 'Reply 3' })
    expect(requests.map(({ round }) => round)).toEqual([1, 2, 3])
    expect(stderr.match(/^round \d/gim)?.map((line) => line.at(-1))).toEqual(['1', '2', '3'])
  })

  test('a full-width space after /loop', async () => {
    expect(await headless('/loop\u30001 go', () => 'Done.')).toMatchObject({ exitCode: 0, stdout: 'Done.' })
  })

  test('a passing check, with only the final status on stdout for --json', async () => {
    const { exitCode, stdout } = await headless('/loop 5 --json --until "test -f ok" go', onceIn(2, bash('touch ok')))
    expect(exitCode).toBe(0)
    expect(JSON.parse(stdout)).toMatchObject({ phase: 'ended', reason: 'passed', completed: 2, rounds: 5 })
  })

  test('the model saying that it is done', async () => {
    const { exitCode, stdout } = await headless(
      '/loop --json go',
      onceIn(2, callTool('loop_done', { outcome: 'done' })),
    )
    expect(exitCode).toBe(0)
    expect(JSON.parse(stdout)).toMatchObject({ reason: 'done', completed: 2 })
  })

  test('a chain of a skill and /compact', async () => {
    const cwd = scratchDirectory()
    await writeFiles(cwd, { '.dsh/skills/tidy/SKILL.md': '---\nname: tidy\ndescription: Tidy\n---\nSweep the floor.' })
    const reply: Script = (request) => progress(request).repeat(40)
    const { exitCode, requests } = await headless('/loop 2 /tidy && /compact', reply, { cwd })
    expect(exitCode).toBe(0)
    expect(requests.map(({ transcript }) => transcript.includes('Sweep the floor.'))).toEqual([true, true])
    expect(requests.map(({ transcript }) => transcript.includes(SUMMARY))).toEqual([false, true])
  })

  test('a last reply larger than a pipe holds arrives whole', async () => {
    const reply = 'A long line of text.\n'.repeat(20_000).trim()
    const { exitCode, stdout } = await headless('/loop 1 go', () => reply)
    expect({ exitCode, length: stdout.length }).toEqual({ exitCode: 0, length: reply.length })
  })

  test('after waiting through an interval and a retry', async () => {
    const limited = onceIn(2, { status: 429, retryAfter: 1 })
    const { exitCode, stdout, requests } = await headless('/loop --json --rounds 2 --every 1s go', limited)
    expect(exitCode).toBe(0)
    expect(JSON.parse(stdout)).toMatchObject({ reason: 'completed', completed: 2 })
    expect(requests.map(({ round }) => round)).toEqual([1, 2, 2])
  })

  test.each([
    ['/loop --dry-run 3 go', '3 rounds'],
    ['/loop status --json', 'null'],
    ['/loop', '--until'],
  ])('%s answers and exits without asking the model', async (task, answer) => {
    expect(await headless(task)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining(answer), requests: [] })
  })
})

describe.concurrent('other exit codes', () => {
  test.each([
    ['/loop --untill x 3 go', '--until'],
    ['/loop stop', 'no live loop'],
  ])('1 for %s', async (task, message) => {
    const stderr = expect.stringContaining(message)
    expect(await headless(task)).toEqual({ exitCode: 1, stdout: '', stderr, requests: [] })
  })

  test('2 when the rounds run out with the check failing', async () => {
    const { exitCode, stdout } = await headless('/loop 2 --json --until "false" go')
    expect(exitCode).toBe(2)
    expect(JSON.parse(stdout)).toMatchObject({ phase: 'ended', reason: 'exhausted', completed: 2 })
  })

  test("3 for a pause, with the provider's message", async () => {
    const { exitCode, stderr } = await headless('/loop 3 go', onceIn(2, { status: 401, message: 'Bad key' }))
    expect(exitCode).toBe(3)
    expect(stderr).toContain('Bad key')
  })
})

describe.concurrent("the host's own flags and input", () => {
  const eventsOf = (stdout: string) => stdout.split('\n').map((line) => JSON.parse(line))

  test('with --json, stdout is its events, and the last one is the status', async () => {
    const task = ['--json', '/loop 3 --until "test -f ok" go']
    const { exitCode, stdout, requests } = await headless(task, onceIn(2, bash('touch ok')))
    const events = eventsOf(stdout)
    const session = requests[0].sessionId
    expect(exitCode).toBe(0)
    expect(events[0]).toMatchObject({ type: 'session', sessionId: session })
    expect(events.filter(({ phase }) => phase === 'turn_end')).toHaveLength(2)
    expect(events).toContainEqual(expect.objectContaining({ type: 'tool_call', tool: 'bash' }))
    expect(events.at(-1)).toMatchObject({ type: 'final', reason: 'passed', completed: 2, session })
    expect(events.at(-1).text).toStartWith('Did round 2')
  })

  test('with --json, a refusal is an error event', async () => {
    const { exitCode, stdout } = await headless(['--json', '/loop --untill x 3 go'])
    expect(exitCode).toBe(1)
    expect(eventsOf(stdout).at(-1)).toEqual({ type: 'error', message: expect.stringContaining('--until') })
  })

  test.each([
    ['on stdin', [], '/loop 2 go\n'],
    ['on stdin after -, as Windows saves it', ['-'], '\uFEFF/Loop 2 go\r\n'],
    ['in several words', ['/loop', '2', 'go'], ''],
  ])('a task %s', async (_name, args, input) => {
    const { exitCode, requests } = await headless(args, progress, { input })
    expect({ exitCode, rounds: requests.map(({ round }) => round) }).toEqual({ exitCode: 0, rounds: [1, 2] })
  })

  test('--session-id resumes the loop of that session, and starts another there', async () => {
    const place = { cwd: scratchDirectory(), home: await createHome({ profile: 'headless', settings }) }
    const paused = await headless('/loop 3 --json go', onceIn(2, { status: 401 }), place)
    const { session } = JSON.parse(paused.stdout)
    const resumed = await headless(['--session-id', session, '/loop resume'], progress, place)
    expect([paused.exitCode, resumed.exitCode]).toEqual([3, 0])
    expect(resumed.stderr.match(/^Round \d/gm)).toEqual(['Round 2', 'Round 3'])

    const another = await headless([`--session-id=${session}`, '/loop 1 --json go on'], progress, place)
    expect(JSON.parse(another.stdout)).toMatchObject({ session, reason: 'completed', completed: 1 })
    expect(another.requests[0].transcript).toContain(resumed.stdout)
  })

  test('an unknown --session-id is an error', async () => {
    const outcome = await headless(['--session-id', 'session-none', '/loop 3 go'])
    expect(outcome).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('session-none'), requests: [] })
  })
})

test.concurrent('a bad stored setting is exit code 1, by name, and a command can correct it', async () => {
  const home = await createHome({ profile: 'headless', settings: { loop: { stallRounds: 'lots' } } })
  const refused = await headless('/loop 1 go', progress, { home })
  expect(refused).toEqual({ exitCode: 1, stdout: '', stderr: expect.stringMatching(/stallRounds.*lots/), requests: [] })
  expect(await headless('/loop config stallRounds 5', progress, { home })).toMatchObject({ exitCode: 0 })
  expect(await headless('/loop 1 go', progress, { home })).toMatchObject({ exitCode: 0, requests: [{ round: 1 }] })
})

test.concurrent('a fallback model is not told that the model has changed', async () => {
  const loop = { fallback: { models: ['deepseek-official/deepseek-v4-pro'] } }
  const onFallback = onceIn(1, bash('true'))
  const reply: Script = (request) => (request.model === 'deepseek-v4-pro' ? onFallback(request) : { status: 500 })
  const { exitCode, requests } = await headless('/loop 2 go', reply, { loop })
  expect(exitCode).toBe(0)
  expect(requests.at(-1)).toMatchObject({ model: 'deepseek-v4-pro', round: 2 })
  expect(requests.at(-1).transcript).not.toContain('model changed')
})

test.concurrent('a reader that goes away ends the run with 141, and no error', async () => {
  const { ended, stdout } = await launch(['--json', '/loop 0 go'])
  stdout.once('data', () => stdout.destroy())
  expect(await ended).toMatchObject({ exitCode: 141, stderr: expect.not.stringContaining('EPIPE') })
})

describe.each([
  ['SIGINT', 130],
  ['SIGTERM', 143],
] as const)('%s exits with %d', (signal, code) => {
  test('mid-round', async () => {
    const { model, ended, kill } = await launch('/loop 3 go', onceIn(2))
    await model.request(({ round }) => round === 2)
    kill(signal)
    expect(await ended).toMatchObject({ exitCode: code, stdout: '' })
  })

  test('the moment a round is reported, and that round is in the stored log', async () => {
    const { home, ended, kill, stderr } = await launch('/loop 1h go')
    stderr.on('data', (chunk) => /^Round 1/m.test(chunk) && kill(signal))
    const { exitCode, requests } = await ended
    expect(exitCode).toBe(code)

    await using web = await startWeb({ home })
    const session = new WebSession(web.host, requests[0]!.sessionId!)
    expect(await loggedRounds(session)).toEqual({ opened: [1], completed: [1] })
  })
})

describe.concurrent('another task behaves exactly as without the plugin', () => {
  test.each<[string, Script]>([
    ['explain what /loop 3 go does', () => 'It loops.'],
    ['/loophole is not a command', () => ({ status: 401 })],
  ])('%s', async (task, reply) => {
    const cwd = scratchDirectory()
    const run = async (plugin: boolean) => {
      const { requests, ...outcome } = await headless(task, reply, { plugin, cwd })
      return {
        ...outcome,
        requests: requests.map(({ body: { system, tools, messages } }) => ({ system, tools, messages })),
      }
    }
    const [withPlugin, without] = await Promise.all([run(true), run(false)])
    expect(without.requests).toHaveLength(1)
    expect(withPlugin).toEqual(without)
  })
})
