// Catches a prompt that means to run skills, and is written so that none would run.
import { say } from '../../text/answer.ts'
import { type Span, type Typed, Unreadable } from './typed.ts'

const NAME = '[a-z0-9][a-z0-9-]*'

/** How other tools and keyboards write a skill, and the way to write it here. */
const SPELLINGS: readonly (readonly [RegExp, string])[] = [
  [new RegExp(`(?<=^|&& )/skills?:(?=${NAME})`, 'g'), '/'],
  [new RegExp(`^[／、](?=${NAME})`, 'g'), '/'],
  [new RegExp(`(?<=^/${NAME}(?: [^\\n;；]{0,80})?) ?[;；] ?(?=/${NAME}(?:[\\s;；]|$))`, 'g'), ' && '],
  [new RegExp(`(?<=(?:^| )/${NAME}) ?(?:[,，;；]|(?<! )&&|&&(?! )) ?(?=/${NAME}(?:[\\s,，;；&]|$))`, 'g'), ' && '],
]

/** Chains are short, and this keeps the patterns off a long prompt. */
const CHAIN_LENGTH = 400

export function refuseMisspeltSkills(line: Typed, prompt: Span): void {
  const text = line.slice(prompt)
  if (!/^[/／、]/.test(text)) return
  const start = text.slice(0, CHAIN_LENGTH)
  const mended = SPELLINGS.reduce((so, [pattern, replacement]) => so.replace(pattern, replacement), start)
  if (mended === start) return
  const fix = line.rewrite(prompt, mended + text.slice(CHAIN_LENGTH))
  throw new Unreadable(say('line.skill', line.excerpt(prompt)), [fix], { maybePrompt: true })
}
