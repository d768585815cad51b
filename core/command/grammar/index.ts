// Reads what was typed after `/loop`. A line gets the plan that was meant or a refusal, never another plan.
import { type Answer, example, refuse, say } from '../../text/answer.ts'
import { refuseNearVerb } from './near-verbs.ts'
import { PROMPT_LIMIT_BYTES, readRequest } from './request.ts'
import { attempt, Typed, Unreadable } from './typed.ts'
import { type Intent, readArguments, readConfig, verbNamed } from './verbs.ts'

export { frontMatterProblem } from './front-matter.ts'
export { PROMPT_LIMIT_BYTES, tooLong } from './request.ts'
export { type Intent, usageOf, VERB_NAMES } from './verbs.ts'

/** How many faults one offered line may mend. */
const MOST_FAULTS = 3

/** Never throws. */
export function parse(line: string): Intent | Answer {
  const result = attempt(() => readIntent(line))
  if (!(result instanceof Unreadable)) return result
  const offers = [...new Set(result.fixes.flatMap((fix) => runnable(fix, MOST_FAULTS) ?? []))]
  return refuse(
    result.reason,
    offers.length > 0 && say(offers.length === 1 ? 'line.write' : 'line.write-one'),
    ...offers.map((offer) => example(`/loop ${offer}`)),
    result.maybePrompt && !offers.some((offer) => /(?:^| )-- /.test(offer)) && say('line.literal'),
  )
}

/** `fix` if it parses. If it has another fault with only one remedy, that is applied too. */
function runnable(fix: string, faults: number): string | undefined {
  const result = attempt(() => readIntent(fix))
  if (!(result instanceof Unreadable)) return fix
  const [only, ...others] = result.fixes
  return only !== undefined && others.length === 0 && faults > 1 ? runnable(only, faults - 1) : undefined
}

function readIntent(text: string): Intent {
  // Twice the limit leaves room for options, and spares a huge line the rest of the grammar.
  if (text.length > 2 * PROMPT_LIMIT_BYTES) throw new Unreadable(say('line.size'))
  const line = new Typed(text)
  const first = line.wordAt(0)
  if (first === undefined) return { verb: 'bare' }
  const verb = verbNamed(first.plain)
  if (verb === 'edit') return { verb, request: readRequest(line, first.to, verb) }
  const intent = verb === 'config' ? readConfig(line, first.to) : verb && readArguments(verb, line, first.to)
  if (intent !== undefined) return intent
  refuseNearVerb(line, first)
  return { verb: 'start', request: readRequest(line, 0) }
}
