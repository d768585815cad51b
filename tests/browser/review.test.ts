// The Loop tab, in Chromium on the real host.
import { expect, test } from 'bun:test'
import { existsSync } from 'node:fs'
import { readFile, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Locator, Page } from 'playwright-core'
import { eventually, never, type Script, submit } from '../../harness/web.ts'
import { bash, callTool, progress } from '../e2e/steps.ts'
import { button, EVERY_WAY, expectUsable, focusIsOn, MARKUP, openReview, shows, stage, textOf } from './stage.ts'

const prices = { 'deepseek-flash': { input: 100, output: 200, cacheRead: 10 } }
const { web, open, start } = stage({ settings: { loop: { prices } } })

const SCORES = [90, 95, 70, 200]
const TUNING = {
  files: { score: '100\n' },
  reply: (({ round, step }) =>
    step === 0
      ? bash(`echo ${SCORES[round - 1]} > score; echo idea ${round} > idea-${round}.txt`)
      : `Tried **idea ${round}**\n\n- and said why`) satisfies Script,
}

const dialog = (page: Page) => page.getByRole('dialog').last()

/** The rows that are drawn, each by the names of its columns. */
function rowsOf(review: Locator) {
  return review.locator('.dl-rounds table').evaluate((table) => {
    const [names, ...rows] = [...table.rows]
      .filter((row) => row.cells.length > 0)
      .map((row) => [...row.cells].map((cell) => cell.innerText.trim()))
    return rows.map((cells) => Object.fromEntries(cells.map((text, index) => [names[index], text])))
  })
}

test('a tuned loop is reviewed: its headline, its chart, a diff in two clicks, an undo and a redo', async () => {
  const { session, page, pill } = await start('/loop 4 --minimize "cat score" tune it', TUNING)
  await shows(pill, 'Loop completed', '100 → 70')
  const review = await openReview(page)
  await shows(review, 'Loop completed', '2 kept, 2 undone', '100 → 70', '-30% by round 3', 'Cost 0.096', 'active')
  expect(await rowsOf(review)).toMatchObject(
    SCORES.map((score, index) => ({
      Round: `${index + 1}`,
      Outcome: index % 2 ? 'Undone no gain' : 'Kept',
      Measure: `${score}`,
      Files: '2 +2 −1',
      Reply: `Tried idea ${index + 1}`,
    })).toReversed(),
  )
  expect(await button(review, 'Redo').count()).toBe(0)
  const plot = review.locator('.u-over')
  const { width } = await plot.boundingBox()
  await plot.hover({ position: { x: width / 2, y: 20 } })
  await shows(review.locator('.u-legend'), /Round ?2 ?Best so far ?90.*Undone ?95/)
  await expectUsable(page)

  await plot.click({ position: { x: width / 2, y: 20 } })
  await shows(dialog(page), 'Round 2', 'Undone', 'idea-2.txt new +1 −0', /90 95/, 'and said why')
  expect(await dialog(page).locator('strong').innerText()).toBe('idea 2')
  await expectUsable(page)
  await button(dialog(page), 'Previous').click()
  await button(dialog(page), 'Undo to here').click()
  await shows(dialog(page), 'Undo everything after round 1?', 'put back score', 'deleted idea-3.txt')
  await expectUsable(page)
  const score = () => readFile(join(session.workspace, 'score'), 'utf8')
  await focusIsOn(page, 'Cancel')
  await page.keyboard.press('Enter')
  expect(await score()).toBe('70\n')

  await button(dialog(page), 'Undo to here').click()
  await button(dialog(page), 'Undo').click()
  await shows(review, '1 kept, 3 undone', '100 → 90', '-10% by round 1')
  await shows(pill, 'You undid round 3')
  expect(await textOf(pill)).not.toContain('→ 70')
  expect([await score(), existsSync(join(session.workspace, 'idea-3.txt'))]).toEqual(['90\n', false])
  await button(review, 'Redo').click()
  await shows(review, '2 kept, 2 undone', '100 → 70')
  expect(await score()).toBe('70\n')

  await writeFile(join(session.workspace, 'score'), 'mine\n')
  await button(review, 'Show changes').click()
  await shows(dialog(page), 'idea-1.txt', 'idea-3.txt', 'score')
  await button(dialog(page), 'Undo all').click()
  await shows(dialog(page), 'Someone else has changed these too score')
  await button(dialog(page), 'Undo, and overwrite them').click()
  expect(await eventually(score, (text) => text === '100\n')).toBe('100\n')
})

test('after an undo the tab claims no pass and no pause that is over, and never redoes a round that lost', async () => {
  const scores = [90, 100, 200]
  const { page, pill } = await start('/loop 1h --minimize "cat score" --until false tune it', {
    files: { score: '100\n' },
    reply: ({ round, step }) => (step === 0 && round !== 2 ? bash(`echo ${scores[round - 1]} > score`) : 'Tried'),
  })
  await shows(pill, 'Next round in', '1/∞')
  await button(pill, 'Run now').click()
  const review = await openReview(page)
  await shows(review, 'Check Failed', '2 Undone changed nothing')
  await button(review, 'Round 1').click()
  await button(dialog(page), 'Undo this round').click()
  await button(dialog(page), 'Undo').click()
  await shows(review, 'Loop paused', 'You undid round 1', 'No gain on the baseline', 'Redo')
  expect(await textOf(review.locator('.dl-figures'))).not.toContain('Check')

  await button(pill, 'Resume').click()
  await button(pill, 'Run now').click()
  await shows(review, 'Loop waiting', '3 Undone no gain')
  expect(await textOf(review)).not.toMatch(/paused|redo/i)
})

test('the chart has room for a large measure, and the tab follows a change of language', async () => {
  const { page, pill, chat } = await start('/loop 1 --minimize "cat size" shrink it', {
    files: { size: '12345678\n' },
    reply: ({ step }) => (step === 0 ? bash('echo 12345671 > size') : 'Shrunk'),
  })
  await shows(pill, 'Loop completed', '12,345,678 → 12,345,671')
  const review = await openReview(page)
  const axis = await review.locator('.u-axis').last().boundingBox()
  expect(axis.width).toBeGreaterThan(80)

  await web().host.call('settings/update', { ns: 'locale', patch: { preference: 'zh' } })
  try {
    await shows(review, '循环已完成', '每轮指标', '已保留')
    await shows(pill, '再次运行')
    await page.getByRole('tab', { name: '对话' }).click()
    await shows(chat, '第 1 轮')
  } finally {
    await web().host.call('settings/mutate', { ns: 'locale', ops: [{ op: 'unset', path: ['preference'] }] })
  }
})

test('on a phone, in Chinese and dark, every screen fits and works by keyboard, and the round number stays', async () => {
  const { page, pill } = await start('/loop 4 --minimize "cat score" tune it', TUNING, EVERY_WAY)
  await shows(pill, '循环已完成')
  const review = await openReview(page, '循环')
  await shows(review, '保留 2 轮，撤销 2 轮')
  await expectUsable(page)
  const third = button(review, '第 3 轮')
  await review.locator('.dl-rounds > div').evaluate((scroller) => scroller.scrollTo(9999, 0))
  expect((await third.boundingBox()).x).toBeGreaterThan(0)
  await third.focus()
  await expectUsable(page)
  await page.keyboard.press('Enter')
  await shows(dialog(page), '第 3 轮', '已保留', 'idea 3', /90 70/)
  await expectUsable(page)
  await button(dialog(page), '撤销此轮').press('Enter')
  await shows(dialog(page), '撤销第 2 轮之后', 'idea-3.txt')
  await expectUsable(page)
  await page.keyboard.press('Escape')
  await focusIsOn(page, '撤销此轮')
  await page.keyboard.press('Escape')
  await focusIsOn(page, '第 3 轮')
})

test('all of 40 rounds show with their cost and cache reads, link to the chat, and outlive a restart and a new loop', async () => {
  const elsewhere = await web().session()
  await elsewhere.run('/loop 1 go')
  const { session, page, chat } = await start('/loop help', {
    reply: (request) => ({
      text: `${progress(request)}\nSecond line`,
      usage: { input: 990, output: 10, cacheRead: 5000 },
    }),
  })
  await page.getByRole('tab', { name: 'Chat' }).waitFor()
  expect(await page.getByRole('tab', { name: 'Loop' }).count()).toBe(0)
  await session.run('/loop 40 --context fresh first task')
  await session.until({ reason: 'completed' }, 180_000)
  await session.run('/loop 1 another task')
  await session.until({ reason: 'completed' })
  await web().host.restart('SIGTERM', { samePort: true })
  await page.reload()

  const review = await openReview(page)
  await shows(review, 'another task', 'Rounds 1/1')
  await review.getByLabel('Loop to review').selectOption({ index: 1 })
  await shows(review, 'Rounds 40/40', 'Cost 6.04', '200k from cache', 'Tokens by round', 'Time by round')
  expect((await rowsOf(review))[0]).toMatchObject({ Round: '40', Tokens: '1k', 'From cache': '5k', Cost: '0.151' })
  await expectUsable(page)
  await review.locator('.dl-rounds > div').evaluate((scroller) => scroller.scrollTo(0, 99_999))
  await button(review, 'Round 2').click()
  await shows(dialog(page), 'Did round 2', 'Second line', 'No file was changed')
  expect(await button(dialog(page), 'Undo to here').count()).toBe(0)
  await button(dialog(page), 'Show in chat').click()
  await focusIsOn(page, 'Round 2')
  const reply = chat.getByText(/^Did round 2:/)
  await eventually(
    () => reply.boundingBox(),
    (box) => box.y > 0 && box.y < 400,
  )
})

test('a round that failed twice shows its attempts, and a running one its time so far', async () => {
  let requests = 0
  const { session, page, pill } = await start('/loop 2 go', {
    reply: (request) =>
      request.round === 2
        ? never
        : ++requests > 2
          ? 'Made it'
          : { status: 429, retryAfter: 600, message: `Busy ${requests}` },
  })
  for (const words of ['Busy 1', 'Busy 2']) {
    await shows(pill, words)
    await button(pill, 'Run now').click()
  }
  const review = await openReview(page)
  await shows(review, 'Unfinished attempts: 2', '1 Completed attempts: 3', /2 Running 0 [1-9][\d.m]*s/)
  await review.getByLabel('Rounds to show').selectOption('troubled')
  expect(await rowsOf(review)).toMatchObject([{ Round: '1' }])
  await button(review, 'Round 1').click()
  await shows(dialog(page).locator('ol'), /Failed.*Busy 1.*Failed.*Busy 2.*Completed/)
  await expectUsable(page)
  await session.run('/loop stop')
})

test('file names, diffs, replies and check output that hold markup stay text', async () => {
  const name = '<img src=x onerror=alert(1)>.html'
  const { page, pill } = await start('/loop --max-rounds 1 --until "cat out.txt; false" write it', {
    files: { 'out.txt': `\u001B[31mchecked ${MARKUP}\u001B[0m` },
    reply: ({ step }) =>
      step === 0 ? callTool('write', { file_path: name, content: `written ${MARKUP}` }) : `replied ${MARKUP}`,
  })
  await shows(pill, 'Loop out of rounds')
  const review = await openReview(page)
  await shows(review, 'Check Failed')
  await button(review, 'Round 1').click()
  await shows(dialog(page), name, `written ${MARKUP}`, `checked ${MARKUP}`, `replied ${MARKUP}`)
  await expectUsable(page)
  await button(dialog(page), 'Undo this round').click()
  await shows(dialog(page), `deleted ${name}`)
  expect(await page.locator('.dl img').count()).toBe(0)
})

test('an ignored file that a round wrote is named, though no diff has it and no undo takes it back', async () => {
  const calls = [callTool('write', { file_path: 'local.env', content: 'KEY=new' }), bash('echo note > notes.txt')]
  const { page, pill } = await start('/loop 1 set it up', {
    files: { '.gitignore': 'local.env\n' },
    reply: ({ step }) => calls[step] ?? 'Done',
  })
  await shows(pill, 'Loop completed')
  const review = await openReview(page)
  await shows(review, 'Files changed 1', 'ignored or outside files written: 1')
  await button(review, 'Round 1').click()
  await shows(dialog(page), 'notes.txt', /Ignored or outside files that were written \S*local.env/)
  await expectUsable(page)
  await button(dialog(page), 'Undo this round').click()
  await shows(dialog(page), 'deleted notes.txt', /cannot be put back \S*local.env/)
})

test('a diff of 10,000 lines is drawn a part at a time, to its end', async () => {
  const { page, pill } = await start('/loop 1 write a lot', {
    reply: ({ step }) => (step === 0 ? bash('seq -f "line %g." 10000 > long.txt') : 'Done'),
  })
  await shows(pill, 'Loop completed')
  await button(await openReview(page), 'Round 1').click()
  await shows(dialog(page), '+10000', 'line 400.', '9600 lines left')
  expect(await textOf(dialog(page))).not.toContain('line 401.')
  for (const left of [9600, 9200, 8400, 6800, 3600])
    await button(dialog(page), `Show more (${left} lines left)`).click()
  await shows(dialog(page), 'line 10000.')
})

test("a question and an approval are answered in the page, and a subagent's and a compaction's tokens count", async () => {
  const escalation = { sandbox_permissions: 'danger-full-access', justification: 'May I print a word?' }
  const calls = [
    callTool('ask_user_question', {
      questions: [{ id: 'q', question: 'Which colour?', options: [{ label: 'Teal' }, { label: 'Red' }] }],
    }),
    callTool('bash', { command: 'echo word', description: 'Print a word', ...escalation }),
    callTool('subagent', { description: 'Help', prompt: 'Help out' }),
  ]
  const { session, page, pill } = await open({
    reply: ({ round, step, results }) =>
      (step === 0 && calls[round - 1]) || `Got ${results.join()} ${'and more '.repeat(300)}`,
  })
  const earlier = { requests: web().model.requests.length, compactions: web().model.compactions.length }
  await submit(page, '/loop 3 --context compact do the rounds')
  const review = await openReview(page)
  const seat = page.locator('[data-composer-seat]')
  await shows(review, 'Loop needs you', '1 Needs you')
  await seat.getByText('Teal').click()
  await seat.getByRole('button', { name: /^Submit/ }).click()
  await shows(review, '2 Needs you')
  await seat
    .getByRole('button', { name: /^Allow/ })
    .first()
    .click()
  await shows(pill, 'Loop completed')
  await session.idle()

  const requests = web().model.requests.slice(earlier.requests)
  const compactions = web().model.compactions.length - earlier.compactions
  expect(requests.filter(({ sessionId }) => sessionId !== session.id)).toHaveLength(1)
  expect(compactions).toBeGreaterThan(0)
  await shows(review, 'Teal', 'Got word', `${10 * (requests.length + compactions)} out`)
})
