// Lines that are refused: the reason given, and exactly the lines offered.
import { expect, test } from 'bun:test'
import { parse } from '../../core/command/grammar/index.ts'
import { render } from '../../core/text/answer.ts'
import { offers } from './reading.ts'

const REFUSALS = {
  count: [
    ['-1 go'],
    ['٣ go'],
    ['1.5 go'],
    ['1e3 go'],
    ['9007199254740993 go'],
    ['1,000 go', '1000 go'],
    ['5mn look', '5m look'],
    ['1h30 look', '1h30m look'],
    ['every 5 mintues look', '5m look'],
    ['1. lint 2. test', '-- 1. lint 2. test'],
    ['2fa login is broken', '-- 2fa login is broken'],
    ['5mn --untill "npm test" look', '5m --until "npm test" look'],
  ],
  range: [['0s go'], ['500ms go'], ['32d go'], ['go every 2 months'], ['--for 40d go']],
  vague: [['go every few minutes'], ['every 5 check it'], ['每隔两三分钟看一下']],
  calendar: [
    ['every morning at 8am look'],
    ['daily at 8 look'],
    ['go every Monday'],
    ['*/10 * * * * look', '10m look'],
    ['0 8 * * * look'],
    ['30m until 07:00 look'],
    ['每天8:00 看一下'],
    ['每周六 看一下'],
    ['--cron "0 8 * * *" look'],
    ['--at 08:00 look'],
    ['--until 7am look'],
    ['--every monday look'],
  ],
  leftover: [
    ['fix the tests in 3 rounds'],
    ['fix the tests and commit every 3 rounds'],
    ['fix the tests, roughly 10 rounds'],
    ['修复测试，控制在10轮'],
    ['check the job on a 10 minute cadence'],
    ['5m look for the rest of the day'],
    ['edit be brief, limit 7'],
  ],
  'two-readings': [
    ['3 seconds matter here', '-- 3 seconds matter here'],
    ['3 second pass over the docs', '3s pass over the docs', '3 -- second pass over the docs'],
    ['2 days of logs need reading', '-- 2 days of logs need reading'],
    ['404 errors need fixing', '-- 404 errors need fixing'],
    ['404 page is broken', '-- 404 page is broken'],
    [
      'alert me if it is down for 10 minutes',
      '-- alert me if it is down for 10 minutes',
      '--for 10m alert me if it is down',
    ],
    ['find strings repeated 3 times', '-- find strings repeated 3 times', '--rounds 3 find strings repeated'],
    ['tidy up and commit every 30m', '-- tidy up and commit every 30m', '--every 30m tidy up and commit'],
    ['3 5m go', '3 --every 5m go', '3 -- 5m go'],
    ['5m 3 go', '5m --rounds 3 go', '5m -- 3 go'],
    ['3 go every 5m', '--rounds 3 --every 5m go', '--rounds 3 -- go every 5m'],
    ['3 run the test 10 times', '--rounds 3 -- run the test 10 times'],
    ['edit make it retry 3 times', 'edit -- make it retry 3 times', 'edit --rounds 3 make it retry'],
    ['"5m look"', '5m look', '-- "5m look"'],
  ],
  'late-option': [
    ['3 go --dry-run please', '3 --dry-run go please'],
    ['fix it --max-iterations=3', '--max-rounds 3 fix it'],
    ['5 fix it --until "npm test"', '5 --until "npm test" fix it'],
    ['5 fix it --until npm test', '5 --until "npm test" fix it'],
    ['0 fix it --for 2h please', '0 --for 2h fix it please'],
    ['edit be brief --for 2h', 'edit --for 2h be brief'],
  ],
  option: [
    ['look every 1m --force'],
    ['go --strategy=reset'],
    ['--untill "x" 3 go', '--until "x" 3 go'],
    ['--frob 3 go'],
  ],
  'no-promise': [['go --completion-promise DONE'], ['--completion-promise DONE go']],
  'no-session-option': [['--model x go']],
  unquoted: [
    ['--until npm test go', '--until "npm test" go'],
    ['--until npm run test fix the failing tests', '--until "npm run test" fix the failing tests'],
    ['--until python check.py fix it'],
    ['--until sleep 5 go'],
  ],
  quote: [
    ['--until "npm test 3 fix it', '--until "npm test" 3 fix it'],
    ['edit --until "npm test 3 fix it', 'edit --until "npm test" 3 fix it'],
    ['--until "grep "a b" f" go'],
  ],
  value: [
    ['--until "" go'],
    ['--for 8 go'],
    ['--for 8hs go', '--for 8h go'],
    ['--max-tokens 0 go'],
    ['--max-tokens 2.000 go'],
    ['--max-cost 1,50 go'],
    ['--max-cost 1e30 go'],
    ['--context new go'],
    ['--context frseh go', '--context fresh go'],
  ],
  'no-value': [['--until'], ['--for --dry-run go']],
  flag: [['--replace=yes 3 go', '--replace 3 go'], ['--replace=no 3 go']],
  twice: [['--rounds 3 4 go']],
  either: [['--minimize "a" --maximize "b" go']],
  'file-and-prompt': [['--file a.md go']],
  skill: [
    ['2 /skill:review', '2 /review'],
    ['2 /a; /b', '2 /a && /b'],
    ['2 /a&&/b', '2 /a && /b'],
  ],
  verb: [
    ['retry', 'resume'],
    ['edti be brief', 'edit be brief'],
    ['stpo', 'stop'],
    ['puase', 'pause'],
    ['stop!', 'stop'],
    ['停止', 'stop'],
    ['off', 'stop'],
    ['--json status', 'status --json'],
    ['--max-tokens 4m resume'],
    ['pause please', 'pause'],
    ['stop after 5 rounds'],
    ['extend'],
    ['extend 2h'],
    ['extend by 5 rounds', 'extend 5'],
    ['undo 3'],
    ['undo to round 3', 'undo --to 3'],
    ['undo --dry-run'],
    ['undo all --to 2'],
    ['config set stallRounds 5', 'config stallRounds 5'],
  ],
  'lone-word': [['refactor', '-- refactor'], ['xyzzy'], ['thanks'], ['PROMPT.md', '--file "PROMPT.md"']],
  setting: [
    ['config stalRounds 5', 'config stallRounds 5'],
    ['config stallRounds=5', 'config stallRounds 5'],
    ['config colour red'],
  ],
}

test.each(
  Object.entries(REFUSALS).flatMap(([reason, rows]) => rows.map(([line, ...offered]) => [line, reason, offered])),
)('%j is refused as %s', (line, reason, offered) => {
  expect({ reason: parse(line).lines?.[0].key, offered: offers(line) }).toEqual({ reason: `line.${reason}`, offered })
  expect(render(parse(line).lines)).not.toMatch(/\{\w+\}/)
})

test('a calendar time is pointed to Automation tasks and to cron', () => {
  expect(render(parse('every morning at 8am look').lines)).toMatch(
    /"every morning at 8am".*Automation tasks.*cron with dsh headless/,
  )
})

test('an offered line has the whole of a long prompt', () => {
  const prompt = 'look at the queue. '.repeat(300).trim()
  expect(offers(`5mn ${prompt}`)).toEqual([`5m ${prompt}`])
})

test.each(['config notifyCommand curl x', 'config set notifyCommand curl x', 'config notify_command=curl'])(
  '%j is refused with a warning, and is not repeated',
  (line) => {
    expect(parse(line).lines[0].key).toBe('config.secret')
    expect(render(parse(line).lines)).not.toContain('curl')
  },
)
