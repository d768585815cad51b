// The answer to `help`. Its lists come from the tables of options and verbs.
import { type Answer, answer, say, verbatim } from '../text/answer.ts'
import { usageOf, VERB_NAMES } from './grammar/index.ts'
import { OPTION_KEYS, optionOf } from './options.ts'

const WIDTH = 72

const OPTION_USAGES = OPTION_KEYS.map(optionOf).map(({ name, sample }) => (sample ? `${name} ${sample}` : name))

function inRows(items: readonly string[], separator: string): string[] {
  return items.reduce<string[]>((rows, item) => {
    const longer = `${rows.at(-1)}${separator}${item}`
    return rows.length > 0 && longer.length <= WIDTH ? rows.with(-1, longer) : [...rows, item]
  }, [])
}

export const HELP: Answer = answer(
  say('help.count'),
  verbatim('/loop 10 /perf-review && /compact'),
  say('help.interval'),
  verbatim('/loop 5m check the deploy\n/loop check the deploy every 5 minutes'),
  say('help.open'),
  verbatim('/loop make the tests pass\n/loop --until "npm test" fix the failing tests'),
  say('help.file'),
  say('help.options'),
  inRows(OPTION_USAGES, '  ').map(verbatim),
  say('help.verbs'),
  inRows(VERB_NAMES.map(usageOf), ' | ').map((row) => verbatim(`/loop ${row}`)),
)
