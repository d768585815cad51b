// Finds the host commands and skills in a prompt.
import { closest } from 'fastest-levenshtein'
import type { Plan } from './facts.ts'
import { say } from './wording/index.ts'

const MOST_PARTS = 20

/** The names that a session knows. */
export interface Catalog {
  commands: readonly string[]
  skills: readonly { name: string; human: boolean; model: boolean }[]
}

/** Every `/name` that the host would take for a skill if a person had sent the text. */
export function skillNames(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(/(?<=^|\s)\/([a-z0-9][a-z0-9-]*)(?=\s|$)/g), ([, name = '']) => name))]
}

export function wholePrompt(prompt: string): Plan['parts'] {
  return [{ from: 0, to: prompt.length, command: false }]
}

/** Splits at each `&&` that borders a host command. Every other `&&` stays in the text. */
export function splitChain(
  prompt: string,
  author: Plan['author'],
  catalog: Catalog,
): { parts: Plan['parts']; problems: string[] } {
  const parts: Plan['parts'] = []
  const problems = new Set<string>()
  let offset = 0
  for (const piece of prompt.split('&&')) {
    const from = offset + piece.length - piece.trimStart().length
    const to = offset + piece.trimEnd().length
    offset += piece.length + '&&'.length
    if (from >= to) continue
    const name = /^\/([a-z0-9][\w-]{0,63})(?=\s|$)/i.exec(piece.trim())?.[1]
    // One wrong name is enough to refuse the line, and looking for the nearest is not cheap.
    const problem = name === undefined || problems.size > 0 ? undefined : problemWith(name, author, catalog)
    if (problem !== undefined) problems.add(problem)
    const command = name !== undefined && catalog.commands.includes(name)
    const previous = parts.at(-1)
    if (!command && previous?.command === false) previous.to = to
    else parts.push({ from, to, command })
  }
  if (parts.length > MOST_PARTS) problems.add(say('bad.chain', { most: MOST_PARTS }))
  return { parts: parts.some((part) => part.command) ? parts : wholePrompt(prompt), problems: [...problems] }
}

function problemWith(name: string, author: Plan['author'], { commands, skills }: Catalog): string | undefined {
  if (name.toLowerCase() === 'loop') return say('bad.nested')
  if (commands.includes(name)) return author === 'model' ? say('no.model-command', { name }) : undefined
  const skill = skills.find((candidate) => candidate.name === name)
  if (skill?.[author]) return undefined
  if (skill !== undefined) return say(author === 'model' ? 'no.model-skill' : 'no.human-skill', { name })
  const known = [...skills.filter((candidate) => candidate[author]).map((each) => each.name), ...commands]
  const others = known.filter((candidate) => candidate !== 'loop')
  return others.length === 0
    ? say('bad.no-names', { name })
    : say('bad.name', { name, nearest: closest(name.toLowerCase(), others) })
}
