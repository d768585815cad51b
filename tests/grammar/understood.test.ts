// What people type after `/loop`, and what it is taken to mean.
import { expect, test } from 'bun:test'
import { parse } from '../../core/command/grammar/index.ts'
import { reading } from './reading.ts'

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000]

test.each([
  ['08 go', { rounds: 8, prompt: 'go' }],
  ['0 go', { rounds: 0, prompt: 'go' }],
  ['３ 继续', { rounds: 3, prompt: '继续' }],
  ['3\u3000检查（全角）ＡＢＣ', { rounds: 3, prompt: '检查（全角）ＡＢＣ' }],
  ['\uFEFF 3 go\r\n', { rounds: 3, prompt: 'go' }],
  ['3 explain what /loop stop does', { rounds: 3, prompt: 'explain what /loop stop does' }],
  ['2 run npm test && npm run lint', { rounds: 2, prompt: 'run npm test && npm run lint' }],
  ['3 say "a"\n\t$(x) `y`\n---\n\'z\'', { rounds: 3, prompt: 'say "a"\n\t$(x) `y`\n---\n\'z\'' }],
  ['3 ---\ntitle: x', { rounds: 3, prompt: '---\ntitle: x' }],
  ['3 404 errors need fixing', { rounds: 3, prompt: '404 errors need fixing' }],
  ['3 document the --force flag', { rounds: 3, prompt: 'document the --force flag' }],
  ['3 run jest --json and fix it', { rounds: 3, prompt: 'run jest --json and fix it' }],
  ['3 explain what --rounds does', { rounds: 3, prompt: 'explain what --rounds does' }],
  ['check every PR', { prompt: 'check every PR' }],
  ['every test must pass', { prompt: 'every test must pass' }],
  ['make the tests pass', { prompt: 'make the tests pass' }],
  ['/stap', { prompt: '/stap' }],
  ['5m', { everyMs: 5 * MINUTE }],
  ['10', { rounds: 10 }],
  ['5 minutes check the deploy', { everyMs: 5 * MINUTE, prompt: 'check the deploy' }],
  ['5min go', { everyMs: 5 * MINUTE, prompt: 'go' }],
  ['５Ｍ go', { everyMs: 5 * MINUTE, prompt: 'go' }],
  ['1h30m go', { everyMs: 90 * MINUTE, prompt: 'go' }],
  ['1h 30m go', { everyMs: 90 * MINUTE, prompt: 'go' }],
  ['1.5h go', { everyMs: 90 * MINUTE, prompt: 'go' }],
  ['1.1h go', { everyMs: 66 * MINUTE, prompt: 'go' }],
  ['90s go', { everyMs: 90 * SECOND, prompt: 'go' }],
  ['31d go', { everyMs: 31 * DAY, prompt: 'go' }],
  ['5分钟 检查部署', { everyMs: 5 * MINUTE, prompt: '检查部署' }],
  ['每5分钟 检查部署', { everyMs: 5 * MINUTE, prompt: '检查部署' }],
  ['every 5 minutes, check it', { everyMs: 5 * MINUTE, prompt: 'check it' }],
  ['每隔５分钟检查部署', { everyMs: 5 * MINUTE, prompt: '检查部署' }],
  ['每小时检查部署', { everyMs: HOUR, prompt: '检查部署' }],
  ['每个文件都要检查', { prompt: '每个文件都要检查' }],
  ['every ten minutes check it', { everyMs: 10 * MINUTE, prompt: 'check it' }],
  ['minutes of the meeting need typing', { prompt: 'minutes of the meeting need typing' }],
  ['检查部署 每 5 分钟一次', { everyMs: 5 * MINUTE, prompt: '检查部署' }],
  ['检查代码，每个文件都要看', { prompt: '检查代码，每个文件都要看' }],
  ['check it every 5 minutes please', { everyMs: 5 * MINUTE, prompt: 'check it' }],
  ['--until `npm test` go', { until: 'npm test', prompt: 'go' }],
  ['every hour check it', { everyMs: HOUR, prompt: 'check it' }],
  ['check the deploy every 5 minutes', { everyMs: 5 * MINUTE, prompt: 'check the deploy' }],
  ['check every PR Every 2H.', { everyMs: 2 * HOUR, prompt: 'check every PR' }],
  ['check it every hour', { everyMs: HOUR, prompt: 'check it' }],
  ['check it every five minutes', { everyMs: 5 * MINUTE, prompt: 'check it' }],
  ['-- check it every hour', { prompt: 'check it every hour' }],
  ['-- stop', { prompt: 'stop' }],
  ['3 -- second pass --until x', { rounds: 3, prompt: 'second pass --until x' }],
  ['--rounds 3 5m go', { rounds: 3, everyMs: 5 * MINUTE, prompt: 'go' }],
  ['3 --EVERY=5m go', { rounds: 3, everyMs: 5 * MINUTE, prompt: 'go' }],
  ['--every 5 minutes go', { everyMs: 5 * MINUTE, prompt: 'go' }],
  ['—rounds 3 go', { rounds: 3, prompt: 'go' }],
  [`--until "npm test -- -t 'a b'" 5 go`, { until: "npm test -- -t 'a b'", rounds: 5, prompt: 'go' }],
  [`--until “npm test -- -t 'a b'” 5 go`, { until: "npm test -- -t 'a b'", rounds: 5, prompt: 'go' }],
  ['--until “npm test -- -t ‘a b’” 5 go', { until: "npm test -- -t 'a b'", rounds: 5, prompt: 'go' }],
  [`--until='grep "a\\b" f' go`, { until: 'grep "a\\b" f', prompt: 'go' }],
  ['--until "grep \\"a b\\" f" go', { until: 'grep "a b" f', prompt: 'go' }],
  ['--until ./check.sh fix it', { until: './check.sh', prompt: 'fix it' }],
  ['--file "my task.md" 3', { file: 'my task.md', rounds: 3 }],
  ['--for 0 --max-tokens 200K --max-cost $2.5 go', { forMs: 0, maxTokens: 200_000, maxCost: 2.5, prompt: 'go' }],
  ['--max-tokens 1.5m --timeout 90s go', { maxTokens: 1_500_000, timeoutMs: 90 * SECOND, prompt: 'go' }],
  ['--context Fresh --on-restart continue go', { context: 'fresh', onRestart: 'continue', prompt: 'go' }],
  ['--replace --dry-run 2 --json go', { replace: true, dryRun: true, json: true, rounds: 2, prompt: 'go' }],
])('%j starts a loop', (line, request) => {
  expect(parse(line)).toEqual({ verb: 'start', request })
})

test.each([
  ['', { verb: 'bare' }],
  ['STOP', { verb: 'stop' }],
  [' Pause ', { verb: 'pause' }],
  ['ｒｅｓｕｍｅ', { verb: 'resume' }],
  ['cancel', { verb: 'stop' }],
  ['clear', { verb: 'stop' }],
  ['stop all', { verb: 'stop' }],
  ['stop NOW', { verb: 'stop' }],
  ['list', { verb: 'status', json: false }],
  ['status --json', { verb: 'status', json: true }],
  ['report --JSON', { verb: 'report', json: true }],
  ['--help', { verb: 'help' }],
  ['edit --max-tokens none a new task', { verb: 'edit', request: { maxTokens: 0, prompt: 'a new task' } }],
  ['edit 20', { verb: 'edit', request: { rounds: 20 } }],
  ['config', { verb: 'config' }],
  ['config STALLROUNDS 5', { verb: 'config', key: 'stallRounds', value: '5' }],
  ['config reset fallback.models', { verb: 'config', key: 'fallback.models', reset: true }],
])('%j is a verb', (line, intent) => {
  expect(parse(line)).toEqual(intent)
})

test.each([
  ['every 5 minutes: look at the queue', '--every 5m -- look at the queue'],
  ['hourly look at the queue', '--every 1h -- look at the queue'],
  ['daily look at the queue', '--every 1d -- look at the queue'],
  ['5 minutes groom the backlog', '--every 5m -- groom the backlog'],
  ['queue depth every minute', '--every 1m -- queue depth'],
  ['1w look at the queue', '--every 7d -- look at the queue'],
  ['5分钟报一次进度', '--every 5m -- 报一次进度'],
  ['look at the queue every 5 minutes for 2 hours', '--every 5m --for 2h -- look at the queue'],
  ['5m for 120m look', '--every 5m --for 2h -- look'],
  ['for 2 hours tidy up', '--for 2h -- tidy up'],
  ['10x tighten the prose', '--rounds 10 -- tighten the prose'],
  ['tighten the prose 10 times', '--rounds 10 -- tighten the prose'],
  ['see if it is not down every 5m for 2 days', '--every 5m --for 2d -- see if it is not down'],
  ['look for PRs without reviewers every hour', '--every 1h -- look for PRs without reviewers'],
  ['1h summarise the commits for the day', '--every 1h -- summarise the commits for the day'],
  ['3 on restart, the queue is lost', '--rounds 3 -- on restart, the queue is lost'],
  ['3 限制一下并发数', '--rounds 3 -- 限制一下并发数'],
  ['check in every 10 minutes', '--every 10m -- check in'],
  ['125 tighten the prose', '--rounds 125 -- tighten the prose'],
  ['200 polish', '--rounds 200 -- polish'],
  ['3 every 5m go', '--rounds 3 --every 5m -- go'],
  ['5m look every 5 minutes', '--every 5m -- look'],
  ['5m 3 times go', '--rounds 3 --every 5m -- go'],
  ['3 - one\n- two', '--rounds 3 -- - one\n- two'],
  ['extend the parser to handle tabs', '-- extend the parser to handle tabs'],
  ['clear the warnings', '-- clear the warnings'],
  ['config the linter', '-- config the linter'],
  ['5m "/review src"', '--every 5m -- /review src'],
  ['“/review src” every 5m', '--every 5m -- /review src'],
  ['3 run `cargo test --all`', '--rounds 3 -- run `cargo test --all`'],
  ['--max-tokens 2,000,000 go', '--max-tokens 2000000 -- go'],
  ['--max-tokens 2 million go', '--max-tokens 2000000 -- go'],
  ['--max-tokens 20万 go', '--max-tokens 200000 -- go'],
  ['--max-cost 0.00001 go', '--max-cost 0.00001 -- go'],
  ['--for 2h 5m go', '--every 5m --for 2h -- go'],
  ['--for 1 hour 30 minutes go', '--for 1h30m -- go'],
  ['--every hour go', '--every 1h -- go'],
  ['--once go', '--rounds 1 -- go'],
  ['--max 5 go', '--max-rounds 5 -- go'],
  ['--max-iterations 5 go', '--max-rounds 5 -- go'],
  [
    '--check "npm test" --minimize "node b.js" --target -1.5 go',
    '--check "npm test" --minimize "node b.js" --target -1.5 -- go',
  ],
  [
    '--protect tests/** --protect "a b" --allow-test-edits go',
    '--allow-test-edits --protect "tests/**" --protect "a b" -- go',
  ],
  ['--watch "gh pr checks" 5m go', '--every 5m --watch "gh pr checks" -- go'],
  ['edit every 10 minutes', 'edit --every 10m'],
  ['edit brief', 'edit -- brief'],
  ['edit --check none --target none', 'edit --check none --target none'],
])('%j reads as %j', (line, meant) => {
  expect(reading(line)).toBe(meant)
})

test.each([
  ['--stop', { verb: 'stop' }],
  ['diff', { verb: 'diff' }],
  ['diff ３', { verb: 'diff', round: 3 }],
  ['undo', { verb: 'undo', force: false }],
  ['undo all', { verb: 'undo', to: 0, force: false }],
  ['undo --force --to=2', { verb: 'undo', to: 2, force: true }],
  ['redo —force', { verb: 'redo', force: true }],
  ['extend 5', { verb: 'extend', rounds: 5 }],
  ['Again', { verb: 'again' }],
  ['history --json', { verb: 'history', json: true }],
  ['report --loop 2 --json', { verb: 'report', json: true, loop: 2 }],
])('%j is a verb with its arguments', (line, intent) => {
  expect(parse(line)).toEqual(intent)
})

test('a prompt of 100 KB is accepted, and one byte more is refused', () => {
  expect(parse(`3 ${'a'.repeat(102_400)}`)).toHaveProperty('verb', 'start')
  for (const prompt of ['a'.repeat(102_401), '字'.repeat(34_134), 'a '.repeat(5_000_000)]) {
    expect(parse(`3 ${prompt}`)).toHaveProperty('lines.0.key', 'line.size')
  }
})
