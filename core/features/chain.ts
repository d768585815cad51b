// The host commands and skills in a prompt.
import { closest } from 'fastest-levenshtein'
import type { Change } from '../loop/facts.ts'
import { type Plan, wholePrompt } from '../loop/plan.ts'
import { currentPart, type Loop } from '../loop/state.ts'
import type { Job, Step } from '../loop/step.ts'
import { say, type Sentence } from '../text/answer.ts'
import { DETAIL_BYTES, head } from '../text/clip.ts'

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

/** Splits at each `&&` that borders a host command. Every other `&&` stays in the text. */
export function splitChain(
  prompt: string,
  author: Plan['author'],
  catalog: Catalog,
): { parts: Plan['parts']; problems: Sentence[] } {
  const parts: Plan['parts'] = []
  const problems: Sentence[] = []
  let offset = 0
  for (const piece of prompt.split('&&')) {
    const from = offset + piece.length - piece.trimStart().length
    const to = offset + piece.trimEnd().length
    offset += piece.length + '&&'.length
    if (from >= to) continue
    const name = /^\/([a-z0-9][\w-]{0,63})(?=\s|$)/i.exec(piece.trim())?.[1]
    // One wrong name is enough to refuse the line, and looking for the nearest is not cheap.
    const problem = name === undefined || problems.length > 0 ? undefined : problemWith(name, author, catalog)
    if (problem !== undefined) problems.push(problem)
    const command = name !== undefined && catalog.commands.includes(name)
    const previous = parts.at(-1)
    if (!command && previous?.command === false) previous.to = to
    else parts.push({ from, to, command })
  }
  if (parts.length > MOST_PARTS) problems.push(say('bad.chain', { most: MOST_PARTS }))
  return { parts: parts.some((part) => part.command) ? parts : wholePrompt(prompt).parts, problems }
}

function problemWith(name: string, author: Plan['author'], { commands, skills }: Catalog): Sentence | undefined {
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

export function runCommand(loop: Loop): Step | undefined {
  const { text, command } = currentPart(loop)
  return command ? { do: 'command', line: text, round: loop.round.number, part: loop.round.part } : undefined
}

export interface CommandRun {
  startedAt: number
  /** What it answered, if it failed. */
  problem: string | undefined
  /** It had the model summarise the context, and the whole summary came. */
  summarised: boolean
}

/** The host turns down a summary that gains nothing, as when a crash has `/compact` run twice. No resume would cure that. */
export function afterCommand({ line, round, part }: Job & { do: 'command' }, run: CommandRun): Change {
  if (run.problem === undefined || run.summarised) return { type: 'ran', round, part, startedAt: run.startedAt }
  const detail = head(`${head(line, 60)}: ${run.problem}`, DETAIL_BYTES)
  return { type: 'paused', reason: 'error', cause: 'command', detail }
}
