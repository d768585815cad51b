// Reads a line that starts or edits a loop: what stands before the prompt, what closes it, and the prompt itself.
import { say } from '../../text/answer.ts'
import type { Request } from '../options.ts'
import { Draft } from './draft.ts'
import { readEnd, readInside } from './end.ts'
import { refuseLateOptions } from './late.ts'
import { refuseLeftovers } from './leftovers.ts'
import { refuseLoneWord } from './near-verbs.ts'
import { phraseAtEnd, phraseAtStart } from './phrases.ts'
import { insideQuotes } from './quotes.ts'
import { refuseMisspeltSkills } from './skills.ts'
import { readStart } from './start.ts'
import { type Span, type Typed, Unreadable } from './typed.ts'

export const PROMPT_LIMIT_BYTES = 100 * 1024

export function tooLong(prompt: string): boolean {
  return Buffer.byteLength(prompt) > PROMPT_LIMIT_BYTES
}

export function readRequest(line: Typed, position: number, verb?: 'edit'): Request {
  const draft = new Draft(line, verb)
  const { from, literal } = readStart(draft, position)
  const rest = { from, to: line.text.length }
  const prompt = line.slice(literal || from === rest.to ? rest : readPrompt(draft, rest))
  if (tooLong(prompt)) throw new Unreadable(say('line.size'))
  return draft.finish(prompt)
}

function readPrompt(draft: Draft, rest: Span): Span {
  const { line, paced } = draft
  if (insideQuotes(line.text, rest) === undefined) refuseLateOptions(draft, rest)
  const prompt = unquote(draft, readEnd(draft, rest))
  refuseMisspeltSkills(line, prompt)
  refuseLeftovers(line, prompt, readInside(draft, prompt, paced))
  if (draft.verb === undefined && !draft.paced) refuseLoneWord(draft, prompt)
  return prompt
}

/** Quotes round a whole prompt stay, unless they would hide a skill, or the only word on how often to run. */
function unquote(draft: Draft, prompt: Span): Span {
  const { line } = draft
  const inner = insideQuotes(line.text, prompt)
  if (inner === undefined) return prompt
  const phrase = draft.paced ? undefined : (phraseAtStart(line, inner.from) ?? phraseAtEnd(line, inner))
  if (phrase !== undefined)
    throw draft.unsure(phrase, draft.write(line.slice(inner)), draft.write('--', line.slice(prompt)))
  return /^\/[a-z0-9][\w:-]*(?:[\s;,]|$)/.test(line.after(inner.from, inner.to)) ? inner : prompt
}
