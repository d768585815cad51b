// Refuses options that stand after the prompt, where they would reach the model as text.
import { say } from '../../text/answer.ts'
import { formatOptions } from '../line.ts'
import { optionOf } from '../options.ts'
import type { Draft } from './draft.ts'
import { lookUp } from './foreign.ts'
import { type Given, type Name, nameAt, readOption } from './option.ts'
import { opensQuote } from './quotes.ts'
import { endsInCommand } from './sentences.ts'
import { attempt, join, singleSpaced, type Span, type Typed, Unreadable } from './typed.ts'

/** How many options to look at, from the end. */
const MOST_OPTIONS = 24

/** What may follow an option that closes the line: one value, and more options. */
const CLOSING = /^(?:[= ](?:"[^"]*"|“[^”]*”|'[^']*'|[^\s-]\S*))?(?:\s+--?[a-z].*)?$/
const SPOKEN_OF_BEFORE = /(?:\b(?:the|an?|its|what|how|about|of)|[加持除的]) ?$/
const SPOKEN_OF_AFTER =
  /^ ?(?:(?:flags?|options?|switch|arguments?|parameters?|support|mode|does|works|is|handling)\b|参数|选项)/
const OBJECT_OF = /\b(?:add|remove|drop|implement|support|document|deprecate|rename|fix|use|pass|with|without|to|for) $/

export function refuseLateOptions(draft: Draft, prompt: Span): void {
  const { line } = draft
  const lastLine = Math.max(line.text.lastIndexOf('\n'), prompt.from)
  const names = [
    ...line.text.slice(lastLine).matchAll(/(?<=[\s\p{sc=Han}，。])(?:[-－–—]{1,2}\p{L}|[a-z_-]{2,24}=)/giu),
  ]
    .slice(-MOST_OPTIONS)
    .flatMap(({ index }) => nameAt(line, lastLine + index) ?? [])
  const name = names.find((each) => isMeantForUs(line, each, prompt))
  if (name === undefined) return

  const reason = say('line.late-option', line.excerpt(name))
  if (endsInCommand(singleSpaced(line.before(name.from, prompt.from)))) {
    throw new Unreadable(reason, [moved(draft, prompt, name), line.literal(prompt.from)], { maybePrompt: true })
  }
  const named = lookUp(name.plain)
  const known = named !== undefined && !('lacking' in named)
  const problem = known ? reason : say(named?.lacking ?? 'line.option', line.excerpt(name))
  throw new Unreadable(problem, [known && moved(draft, prompt, name)], { maybePrompt: true })
}

function isMeantForUs(line: Typed, name: Name, prompt: Span): boolean {
  const before = singleSpaced(line.before(name.from, prompt.from))
  const after = singleSpaced(line.after(name.to, line.withoutSignOff(prompt).to))
  const inCode = before.split('`').length % 2 === 0
  if (inCode || SPOKEN_OF_BEFORE.test(before) || SPOKEN_OF_AFTER.test(after)) return false
  const named = lookUp(name.plain)
  const option = named !== undefined && 'key' in named ? optionOf(named.key) : undefined
  const [closing, inCommand] = [CLOSING.test(after), endsInCommand(before)]
  const dashed = /^[-–—]/.test(line.after(name.from))
  if (named === undefined) {
    const ofSkill = /^\/[a-z](?!.* every )/.test(before)
    return closing && name.plain.startsWith('--') && !inCommand && !ofSkill && !OBJECT_OF.test(before)
  }
  // A short or foreign name, or one without dashes, is common in other programs and in code.
  if (!dashed || (option?.name !== name.plain && !/^--(?:max|completion)[-_]/.test(name.plain))) {
    if (inCommand || OBJECT_OF.test(before)) return false
    if (!dashed || name.plain.length === 2) return closing && /^[= ]\d/.test(after)
  }
  if (closing) return true
  if (option === undefined || option.takes === 'flag') return false
  // In mid-line, only a usable value shows that the option was meant.
  const quoted = opensQuote(after, 1)
  if (option.kind.free) return quoted || (option.takes === 'command' && !inCommand && !OBJECT_OF.test(before))
  return tryOption(line, name) !== undefined
}

function tryOption(line: Typed, name: Name): Given | undefined {
  const option = attempt(() => readOption(line, name))
  return option instanceof Unreadable ? undefined : option
}

/** The line with the run of options from `first` on put before the prompt. */
function moved(draft: Draft, prompt: Span, first: Name): string | undefined {
  const { line } = draft
  const options: string[] = []
  let to = first.from
  for (let name: Name | undefined = first; name !== undefined; name = nameAt(line, line.wordAt(to)?.from ?? to)) {
    const option = tryOption(line, name) ?? commandToEnd(line, name)
    if (option === undefined) return undefined
    options.push(formatOptions(option.request))
    to = option.to
  }
  const rest = join(line.slice({ from: prompt.from, to: first.from }), line.slice({ from: to, to: prompt.to }))
  return join(line.text.slice(0, prompt.from), ...options, rest)
}

/** In `fix it --until npm test`, the command runs to the end of the line. */
function commandToEnd(line: Typed, name: Name): Given | undefined {
  const named = lookUp(name.plain)
  const span = { from: name.to + Number(name.equals), to: line.text.length }
  const command = line.slice(span)
  if (named === undefined || !('key' in named) || optionOf(named.key).takes !== 'command') return undefined
  return /^[\w./]+(?: [\w./:]+){1,2}$/.test(command) ? { ...span, request: { [named.key]: command } } : undefined
}
