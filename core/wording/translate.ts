// Reads the plugin's English answers back into their templates, to say them again in Chinese.
import { en } from './en.ts'
import type { Key, Params, Sentence } from './index.ts'

/** Fills a template of the other language. */
export type Say = (key: Key, params: Params) => string

const weight = (pieces: string[]): number => pieces.filter((_, index) => index % 2 === 0).join('').length

/** Literal text and parameter names alternate. The template with the most literal text is tried first. */
const TEMPLATES = Object.entries(en)
  .map(([key, template]) => ({ key: key as Key, pieces: template.split(/\{(\w+)\}/) }))
  .toSorted((a, b) => weight(b.pieces) - weight(a.pieces))

/** One pass from left to right, with no backtracking. */
function match(line: string, pieces: string[]): Params | undefined {
  const [first = ''] = pieces
  if (!line.startsWith(first)) return undefined
  const params: Params = {}
  let from = first.length
  for (let index = 1; index < pieces.length; index += 2) {
    const [name = '', literal = ''] = pieces.slice(index)
    const to = index + 2 === pieces.length ? line.length - literal.length : line.indexOf(literal, from)
    if (to < from || !line.startsWith(literal, to)) return undefined
    params[name] = line.slice(from, to)
    from = to + literal.length
  }
  return from === line.length ? params : undefined
}

export function readSentence(line: string): Sentence | undefined {
  for (const { key, pieces } of TEMPLATES) {
    const params = match(line, pieces)
    if (params) return { key, params }
  }
  return undefined
}

/** A check command stands between backticks, and may itself hold the separator. */
function splitList(list: string): string[] {
  const items: string[] = []
  let quoted = false
  for (const piece of list.split('; ')) {
    items.push(quoted ? `${items.pop()}; ${piece}` : piece)
    if (piece.split('`').length % 2 === 0) quoted = !quoted
  }
  return items
}

function translateList(list: string, say: Say): string {
  const items = splitList(list)
  const said = items.map((item) => translateLine(item, say, true))
  // An unknown item may be half of someone's text, whose own separator has to survive.
  return said.join(said.some((item, index) => item === items[index]) ? '; ' : '；')
}

function translateLine(line: string, say: Say, nested: boolean): string {
  const sentence = line.startsWith('  ') ? undefined : readSentence(line)
  if (!sentence) return line
  const { key, params } = sentence
  if (!nested && 'say' in params) params.say = translateLine(String(params.say), say, true)
  if (!nested && 'list' in params) params.list = translateList(String(params.list), say)
  return say(key, params)
}

/** Verbatim lines, and lines that fit no template, stay as they are. */
export function translate(text: string, say: Say): string {
  return text
    .split('\n')
    .map((line) => translateLine(line, say, false))
    .join('\n')
}
