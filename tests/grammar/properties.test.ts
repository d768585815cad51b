// Seeded properties of the grammar: what is said is what runs, what is offered is safe, and prose stays prose.
import { expect, test } from 'bun:test'
import * as fc from 'fast-check'
import { parse, VERB_NAMES } from '../../core/command/grammar/index.ts'
import { formatLine } from '../../core/command/line.ts'
import { OPTION_KEYS, OPTIONS } from '../../core/command/options.ts'
import { render } from '../../core/text/answer.ts'
import { formatDuration } from '../../core/text/units.ts'
import { offers } from './reading.ts'
import { plannedLine, prose, task } from './sayings.ts'

const RUNS = { seed: 20_300_101, numRuns: 1500 }

const word = fc.oneof(
  fc.constantFrom(...OPTION_KEYS.map((key) => OPTIONS[key].name), '--', '-', '=', '"', "'", '“', '”', '\\', '&&', '/a'),
  fc.constantFrom('0', '3', '-1', '1.5', '5m', '5mn', 'minutes', 'second', '３', 'none', 'every', 'for', 'times', '*'),
  fc.constantFrom(...VERB_NAMES, 'reset', '每', '分钟', '两', '次', 'constructor', '__proto__', 'toString'),
  fc.string({ unit: 'binary', maxLength: 6 }),
)
const noise = fc
  .array(fc.tuple(word, fc.constantFrom(' ', ' ', ' ', '', '\n', '\t', '\u3000')))
  .map((parts) => parts.flat().join(''))

test('a plan, said in any known way, gives that plan or a refusal, and seldom a refusal', async () => {
  const said = await fc.sample(plannedLine, RUNS)
  const results = said.map(({ line, request }) => ({ line, request, intent: parse(line) }))
  const started = results.filter(({ intent }) => 'verb' in intent)
  for (const { line, request, intent } of started)
    expect({ line, intent }).toEqual({ line, intent: { verb: 'start', request } })
  expect(started.length / said.length).toBeGreaterThan(0.85)
})

test('an ordinary prompt with numbers and time words in it starts, whole', async () => {
  await fc.assert(
    fc.property(
      fc.constantFrom(['', {}], ['3 ', { rounds: 3 }], ['5m ', { everyMs: 300_000 }]),
      prose,
      ([front, limits], prompt) => {
        expect(parse(front + prompt)).toEqual({ verb: 'start', request: { ...limits, prompt } })
      },
    ),
    RUNS,
  )
})

test('every offered line parses, and keeps the verb, the prompt and the numbers', async () => {
  const number = fc.integer({ min: 4, max: 23 })
  const mistakes = [
    (n, prompt) => `${n}mn ${prompt}`,
    (n, prompt) => `every ${n} mintues ${prompt}`,
    (n, prompt) => `${n} second pass: ${prompt}`,
    (n, prompt) => `3 ${n}m ${prompt}`,
    (n, prompt) => `3 ${prompt} every ${n}m`,
    (n, prompt) => `--roudns ${n} ${prompt}`,
    (n, prompt) => `--for ${n}hs ${prompt}`,
    (n, prompt) => `${prompt} --max-iterations ${n}`,
    (n, prompt) => `${prompt} --for ${n}h --until "npm test"`,
    (n, prompt) => `--until "npm test ${n} ${prompt}`,
    (n, prompt) => `--until npm run test ${n} ${prompt}`,
    (n, prompt) => `*/${n} * * * * ${prompt}`,
  ]
  const prompts = fc
    .tuple(task('en'), fc.constantFrom(1, 1, 1, 300))
    .map(([text, times]) => Array(times).fill(text).join('. '))
  await fc.assert(
    fc.property(
      fc.constantFrom('', 'edit '),
      fc.constantFrom(...mistakes),
      number,
      prompts,
      (verb, mistake, n, prompt) => {
        const offered = offers(verb + mistake(n, prompt))
        expect(offered).not.toBeEmpty()
        for (const offer of offered) {
          expect(parse(offer).verb).toBe(verb.trim() || 'start')
          expect(parse(offer).request.prompt).toContain(prompt)
          expect(offer).toContain(String(n))
        }
      },
    ),
    { ...RUNS, numRuns: 500 },
  )
})

test('no line makes the grammar throw; a prompt is a piece of the line, and an offer parses and keeps edit', async () => {
  await fc.assert(
    fc.property(fc.constantFrom('', '', 'edit '), noise, (verb, rest) => {
      const result = parse(verb + rest)
      if ('kind' in result) expect(render(result.lines)).not.toBe('')
      else expect(rest).toContain(result.request?.prompt ?? '')
      for (const offer of offers(verb + rest))
        expect(parse(offer)).toHaveProperty('verb', verb.trim() || expect.any(String))
    }),
    RUNS,
  )
})

test('any request, written as a line, reads back as itself', async () => {
  const text = noise.map((each) => each.trim()).filter((each) => each !== '')
  const ms = fc.oneof(fc.integer({ min: 1000, max: 31 * 86_400_000 }), fc.constant(0))
  const values = {
    flag: fc.constant(true),
    count: fc.maxSafeNat(),
    interval: ms,
    duration: ms,
    amount: fc.maxSafeNat(),
    money: fc.nat().map((units) => units / 1e8),
    number: fc.option(fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0)),
    command: fc.option(text),
    path: text,
    glob: text,
    context: fc.constantFrom('keep', 'compact', 'fresh'),
    restart: fc.constantFrom('pause', 'continue'),
  }
  const fields = Object.entries(OPTIONS).map(([key, { takes, repeats }]) => [
    key,
    repeats ? fc.array(values[takes], { maxLength: 3 }) : values[takes],
  ])
  const request = fc
    .record({ ...Object.fromEntries(fields), prompt: text }, { requiredKeys: [], noNullPrototype: true })
    .map((asked) => {
      if ('prompt' in asked) delete asked.file
      for (const [key, { excludes }] of Object.entries(OPTIONS)) {
        if (Object.keys(asked).some((other) => excludes && OPTIONS[other]?.name === excludes)) delete asked[key]
      }
      return asked
    })
  await fc.assert(
    fc.property(request, (asked) => {
      expect(parse(formatLine(asked, 'edit').slice('/loop'.length))).toEqual({ verb: 'edit', request: asked })
    }),
    { ...RUNS, numRuns: 500 },
  )
})

test('a length of time is never rounded', async () => {
  await fc.assert(
    fc.property(fc.integer({ min: 1000, max: 31 * 86_400_000 }), (everyMs) => {
      expect(parse(`${formatDuration(everyMs)} go`)).toEqual({ verb: 'start', request: { everyMs, prompt: 'go' } })
    }),
    RUNS,
  )
})
