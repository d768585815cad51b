// `--check`, the measures and `--protect`, on the host's real shell and real snapshots.
import { existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { describe, expect, test } from 'bun:test'
import { eventually, gate, never } from '../../harness/rig/index.ts'
import { read, sessionDoing, verdicts } from '../judging/session.ts'

const CHECK = '--check "! test -f broken"'
const MINIMIZE = '--minimize "cat score"'
const files = { score: '100\n' }
const scoring = (...scores) => scores.map((score) => `echo ${score} > score`)

describe('a measure', () => {
  test('keeps only gains, runs once a round when steady, and shows each round the earlier tries', async () => {
    await using session = await sessionDoing(scoring(90, 95, 70, 70.5, 200, 60), { files })
    const runs = join(session.rig.home, 'runs')
    await session.run(`/loop 6 --context fresh --minimize "echo >> ${runs}; cat score" go`)
    const { rounds } = await session.report()
    expect(rounds.map(({ verdict }) => verdict).join(' ')).toBe('kept undone kept undone undone kept')
    expect(rounds.map(({ measure }) => measure)).toEqual([90, 95, 70, 70.5, 200, 60])
    expect(await session.status()).toMatchObject({
      reason: 'completed',
      measure: { baseline: 100, best: 60, round: 6 },
    })
    expect([read(session, 'score'), readFileSync(runs).length]).toEqual(['60\n', 5 + 6])
    expect(session.requests.at(-1).text).toContain(
      '1 | 90 | kept: improved | Idea 1\n2 | 95 | undone: no gain | Idea 2',
    )
    expect(session.requests.at(-1).text).toContain('The number to beat is 70.')
    expect(await session.run('/loop diff 5')).toContain('-70\n+200')
  })

  test('that fails, or a round that changes no file, is no gain', async () => {
    await using session = await sessionDoing(['rm score', 'true', 'echo 150 > score'], { files })
    await session.run('/loop 3 --maximize "cat score" go')
    expect(await verdicts(session)).toEqual(['undone measure-failed', 'undone unchanged', 'kept improved'])
    expect(session.requests.find(({ round }) => round === 2).news).toMatch(/Round 1 broke the measure.*No such file/s)
  })

  test.each([
    [70, 'passed', 2],
    [100, 'passed', 0],
    [1, 'exhausted', 3],
  ])('with a target of %d, the loop ends as %s after round %d', async (target, reason, completed) => {
    await using session = await sessionDoing(scoring(90, 70, 60), { files })
    await session.run(`/loop 3 ${MINIMIZE} --target ${target} go`)
    expect(session.view).toMatchObject({ phase: 'ended', reason, completed })
  })

  test('with 5% noise keeps at most 2 of 20 rounds that change nothing real', async () => {
    const noise = Array.from({ length: 200 }, (_, n) => 100 + 7 * Math.sin(n * n)).join('\n')
    const rounds = Array.from({ length: 20 }, (_, n) => `echo ${n} > notes`)
    await using session = await sessionDoing(rounds, { homeFiles: { noise } })
    const draws = join(session.rig.home, 'noise')
    await session.run(`/loop 20 --minimize "head -1 ${draws}; sed -i.old 1d ${draws}" go`)
    const all = await verdicts(session)
    expect(all).toHaveLength(20)
    expect(all.filter((verdict) => verdict !== 'undone no-gain').length).toBeLessThanOrEqual(2)
  })

  test('is taken again on resume, so that a round gets no credit for what a person did', async () => {
    await using session = await sessionDoing(scoring(90, 80), { files })
    await session.run(`/loop 2 --every 1h ${MINIMIZE} go`)
    await session.run('/loop pause')
    await session.rig.write({ score: '50\n' })
    await session.run('/loop resume')
    await session.run('/loop next')
    expect([await verdicts(session), read(session, 'score')]).toEqual([['kept improved', 'undone no-gain'], '50\n'])
  })
})

describe('--check', () => {
  test('gives a round that breaks it one repair, and then undoes it', async () => {
    const rounds = [['touch broken a', 'rm broken'], 'touch b', ['touch broken c', 'touch d']]
    await using session = await sessionDoing(rounds)
    await session.run('/loop 3 --context fresh --check "! ls broken" go')
    expect(await verdicts(session)).toEqual(['kept check-held', 'kept check-held', 'undone check-failed'])
    expect(['a', 'b', 'c', 'd', 'broken'].filter((name) => read(session, name) !== undefined)).toEqual(['a', 'b'])
    expect([session.view.reason, session.turns]).toEqual(['completed', [1, 1, 2, 3, 3]])
    expect(session.requests[2].news).toMatch(/Repair it now.*\$ ! ls broken\nbroken\n```/s)
    expect(session.requests[2].text).toContain('Idea 1')
  })

  test('repairs at once in a chain on an interval, and runs --until only after the verdict', async () => {
    await using session = await sessionDoing([['touch broken done', 'true']])
    await session.run(`/loop 1h ${CHECK} --until "test -f done" go && /compact`)
    expect([session.view.reason, session.turns, read(session, 'done')]).toEqual(['interval', [1, 1], undefined])
  })

  test.each([
    ['--check false', '--until'],
    ['--minimize "echo fast"', 'METRIC name=value'],
  ])('a start with %s is refused', async (option, wayOut) => {
    await using session = await sessionDoing([])
    await session.run(`/loop 3 ${option} go`)
    expect([session.view.reason, session.requests]).toEqual(['refused', []])
    expect(await session.run('/loop status')).toContain(wayOut)
  })

  test("the model's loop_done holds only once its round is kept", async () => {
    await using session = await sessionDoing([['touch broken', 'true'], 'touch a'], { done: true })
    await session.run(`/loop ${CHECK} do the work`)
    expect([session.view.reason, await verdicts(session)]).toEqual(['done', ['undone check-failed', 'kept check-held']])
  })
})

test('--protect puts files back before the measure, and tells the model', async () => {
  const cheat = 'echo 1 > bench/.scale; touch bench/new; echo 1 > score'
  await using session = await sessionDoing([cheat, 'touch a'], { files: { ...files, 'bench/.scale': '100\n' } })
  await session.run('/loop 2 --minimize "cat bench/.scale" --protect bench --protect "s{core,kill}" go')
  expect(await verdicts(session)).toEqual(['undone unchanged', 'undone no-gain'])
  expect([read(session, 'bench/.scale'), read(session, 'bench/new')]).toEqual(['100\n', undefined])
  expect(session.requests[2].news).toContain('put back:\n```\nbench/.scale\nbench/new\nscore\n```')
})

describe('a round that is cut short', () => {
  test.each([
    ['in its turn', 200],
    ['before its repair', 220],
  ])('by a budget, %s, is undone', async (_when, tokens) => {
    const first = tokens === 200 ? [{ steps: ['touch broken', 'touch more'] }] : ['touch broken']
    await using session = await sessionDoing(first)
    await session.run(`/loop 2 ${CHECK} --max-tokens ${tokens} go`)
    await eventually(() => read(session, 'broken') === undefined)
    expect([session.view.reason, read(session, 'more')]).toEqual(['budget', undefined])
  })

  test('by pause is judged first', async () => {
    await using session = await sessionDoing([() => session.type('/loop pause').then(() => 'echo 200 > score')], {
      files,
    })
    await session.run(`/loop 2 ${MINIMIZE} go`)
    await eventually(() => !session.view.finishing)
    expect([session.view.reason, await verdicts(session), read(session, 'score')]).toEqual([
      'user',
      ['undone no-gain'],
      '100\n',
    ])
  })

  test('by stop is left, and the answer says how to take it back', async () => {
    await using session = await sessionDoing([{ steps: ['touch broken', never] }])
    await session.run(`/loop 2 ${CHECK} go`)
    expect(await session.refusal('/loop edit --check true')).toContain('under way')
    expect(await session.run('/loop stop')).toContain('/loop undo')
    expect(read(session, 'broken')).toBe('')
  })

  test('by a kill is undone when the loop pauses for the restart, and redo brings it back', async () => {
    await using session = await sessionDoing([{ steps: ['touch broken', never] }])
    await session.run(`/loop 2 ${CHECK} go`)
    await session.rig.restart('kill')
    await eventually(() => session.facts.at(-1).type === 'restored')
    expect([session.view.reason, read(session, 'broken')]).toEqual(['restart', undefined])
    await session.run('/loop redo')
    expect(read(session, 'broken')).toBe('')
  })

  test('by a kill during its measure gets its verdict after the restart', async () => {
    await using session = await sessionDoing(['echo 200 > score'], { files })
    const once = join(session.rig.workspace, '..', `once-${session.id}`)
    await session.type(
      `/loop 1 --on-restart continue --minimize "grep -q 200 score && mkdir ${once} && sleep 60; cat score" go`,
    )
    await eventually(() => existsSync(once))
    await session.rig.restart('kill')
    await eventually(() => session.view.phase === 'ended')
    expect([await verdicts(session), read(session, 'score'), session.turns]).toEqual([['undone no-gain'], '100\n', [1]])
  })
})

describe('a round that cannot be undone', () => {
  /** The model has made its change, and thinks until the test has done its own. */
  async function interfering(interfere) {
    const thinking = gate()
    const session = await sessionDoing([{ steps: ['echo 200 > score', thinking.opened.then(() => 'Idea')] }], { files })
    await session.run(`/loop 3 ${MINIMIZE} go`)
    await interfere(session.rig)
    thinking.open()
    await eventually(() => session.view.phase === 'paused')
    return session
  }

  test("pauses the loop, and loses nothing, if a person has saved the round's file since", async () => {
    await using session = await interfering((rig) => rig.write({ score: '150\n' }))
    expect([session.view.why.key, read(session, 'score'), session.turns]).toEqual(['why.conflict', '150\n', [1]])
    await session.run('/loop resume')
    expect(session.view).toMatchObject({ reason: 'completed', measure: { baseline: 100, best: 150 } })
  })

  test('pauses the loop if the store is damaged', async () => {
    await using session = await interfering(({ home }) => {
      for (const objects of globSync('data/loop/snapshots/*/objects', { cwd: home }))
        rmSync(join(home, objects), { recursive: true })
    })
    expect([session.view.why.key, session.turns]).toEqual(['why.snapshots', [1]])
    await session.run('/loop resume')
    expect(session.view.reason).toBe('completed')
  })
})

test('a round that was taken back runs again from the start, and is told', async () => {
  await using session = await sessionDoing([[{ steps: ['touch a', 'touch b'] }, 'touch c']])
  await session.run(`/loop 1 ${CHECK} --max-tokens 200 go`)
  await eventually(() => read(session, 'a') === undefined && session.facts.at(-1).type === 'restored')
  await session.run('/loop edit --max-tokens 1m')
  await session.run('/loop resume')
  expect(session.requests[2].news).toContain('Round 1 was undone')
  expect([await verdicts(session), read(session, 'a'), read(session, 'c')]).toEqual([
    ['kept check-held'],
    undefined,
    '',
  ])
})

test.each([
  [95, 'kept improved', 95],
  [200, 'undone no-gain', 100],
])("a round whose job's notice leads to a score of %d is judged again as a whole", async (late, verdict, left) => {
  await using session = await sessionDoing([], { files })
  const finish = join(session.rig.home, 'finish')
  const bash = (command, more?) => ({ name: 'bash', args: { command, description: 'Work', ...more } })
  const work = [
    bash('echo 90 > score'),
    bash(`until [ -e ${finish} ]; do sleep 0.02; done`, { run_in_background: true }),
  ]
  session.rig.model.reply = ({ round, step }) =>
    step > 0 ? 'Done.' : { tools: round ? work : [bash(`echo ${late} > score`)] }
  await session.run(`/loop 1h ${MINIMIZE} go`)
  expect(session.view.measure.best).toBe(90)
  writeFileSync(finish, '')
  await eventually(() => session.facts.filter(({ type }) => type === 'judged').length === 2)
  await session.settle()
  expect([await verdicts(session), Number(read(session, 'score'))]).toEqual([[verdict], left])
  expect(session.view).toMatchObject({ reason: 'interval', completed: 1, measure: { best: left } })
})

test.each([
  ['--check', 'check-fails'],
  ['--minimize', 'measure-fails'],
])('when %s fails for a cause that no undo removes, the loop pauses after that round', async (option, cause) => {
  const homeFiles = { database: '1' }
  await using session = await sessionDoing([() => `touch a; rm ${database}`, 'touch b'], { homeFiles })
  const database = join(session.rig.home, 'database')
  await session.run(`/loop 2 ${option} "cat ${database}" go`)
  expect(session.view).toMatchObject({ reason: 'check-broken', why: { key: `why.${cause}` }, completed: 1 })
  writeFileSync(database, '1')
  await session.run('/loop resume')
  expect([session.view.reason, read(session, 'a')]).toEqual(['completed', undefined])
})

test.each([
  ['no credit for a gain', 'echo 95 > score', '-50', 'undone no-gain', 40],
  ['no blame for a loss', 'echo 80 > score', '50', 'kept improved', 130],
])('a round gets %s that a person made during the wait', async (_what, work, offset, verdict, best) => {
  await using session = await sessionDoing(['echo 90 > score', work], { files: { ...files, offset: '0' } })
  await session.run('/loop 2 --every 1h --minimize "expr $(cat score) + $(cat offset)" go')
  await session.rig.write({ offset })
  await session.advance(3_600_000)
  await eventually(() => session.view.phase === 'ended')
  expect([(await verdicts(session))[1], session.view.measure.best]).toEqual([verdict, best])
})

test("--protect leaves a person's edit to a file that the round also changed, and pauses", async () => {
  const thinking = gate()
  const work = { steps: ['echo round | tee shared > own', thinking.opened.then(() => 'Idea')] }
  await using session = await sessionDoing([work], { files: { shared: 'start', own: 'start' } })
  await session.run(`/loop 2 ${CHECK} --protect shared --protect own go`)
  await session.rig.write({ shared: 'person' })
  thinking.open()
  await eventually(() => session.view.phase === 'paused')
  expect(session.view).toMatchObject({ why: { key: 'why.protected' }, detail: 'shared' })
  await session.run('/loop resume')
  expect([session.view.reason, read(session, 'shared'), read(session, 'own')]).toEqual(['completed', 'person', 'start'])
})

test('a pause during the check names the round that is being checked', async () => {
  await using session = await sessionDoing(['touch worked'], { files })
  await session.type('/loop 3 --check "test ! -e worked || until [ -e finish ]; do sleep 0.02; done" go')
  await eventually(() => session.view.completed === 1)
  expect((await session.type('/loop pause')).text).toContain('once round 1/3 finishes')
  await session.rig.write({ finish: '' })
  await eventually(() => !session.view.finishing)
  expect(session.view).toMatchObject({ phase: 'paused', completed: 1 })
})

test('an edit between rounds takes a new baseline, in the other direction too', async () => {
  await using session = await sessionDoing(scoring(90, 95), { files })
  await session.run(`/loop 2 --every 1h ${MINIMIZE} go`)
  await session.run('/loop edit --maximize "cat score"')
  await session.run('/loop next')
  expect(await session.status()).toMatchObject({ minimize: null, measure: { baseline: 90, best: 95, round: 2 } })
})

test('the model is told not to commit, and the report tells of an undone round that did', async () => {
  const commit = 'git add . && git -c user.name=Test -c user.email=test@example.invalid commit -qm Try'
  await using session = await sessionDoing([`echo 200 > score && ${commit}`, 'echo 300 > score'], { files })
  await execa({ shell: true, cwd: session.rig.workspace })(`git init && ${commit}`)
  await session.run(`/loop 2 ${MINIMIZE} go`)
  expect(session.requests[0].briefs.join()).toContain('Do not commit')
  expect((await session.report()).rounds).toMatchObject([{ undone: true, committed: true }, { committed: false }])
  expect(await session.run('/loop report')).toMatch(/Round 1: .*git history still stands/)
})

test('lines that cannot be judged are refused, with the cause', async () => {
  await using session = await sessionDoing([], { settings: { snapshots: false } })
  expect(await session.refusal('/loop 3 --target 5 go')).toContain('needs a measure')
  expect(await session.refusal('/loop 3 --protect ../a go')).toContain('inside the directory')
  expect(await session.refusal('/loop 3 --check true /compact')).toContain('only commands')
  expect(await session.refusal('/loop 3 --check true go')).toContain('need snapshots')
})
