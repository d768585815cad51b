// Finds loop options in a task file's YAML front matter, where they would be sent to the model and otherwise ignored.
import { isScalar, parseDocument, visit } from 'yaml'
import { say, type Sentence } from '../../text/answer.ts'
import { optionOf } from '../options.ts'
import { lookUp } from './foreign.ts'
import { fold } from './typed.ts'

const FRONT_MATTER = /^\s*---[ \t]*\r?\n([^]*?)\n(?:---|\.\.\.)[ \t]*\r?(?:\n|$)/

/** Keys that documents have for reasons of their own. They are options only with a value that the option takes. */
const EVERYDAY = /^(?:context|target|count|duration|for|max)$/
/** Keys that say nothing about a loop, whatever their value. */
const UNRELATED = /^(?:.|file|json|start|in|at|after|deadline|timezone|tz)$/

/** Why the task in `file` cannot be used, if its front matter sets options. They are never applied: the model can write it. */
export function frontMatterProblem(text: string, file: string): Sentence | undefined {
  const [, yaml] = FRONT_MATTER.exec(text) ?? []
  if (yaml === undefined) return undefined
  const names = new Set<string>()
  visit(parseDocument(yaml, { uniqueKeys: false }), {
    Pair(_place, { key, value }) {
      const name = isScalar(key) ? String(key.value) : ''
      if (isOption(fold(name), isScalar(value) ? String(value.value) : '')) names.add(name)
    },
  })
  return names.size === 0 ? undefined : say('line.front-matter', { file, names: [...names].join(', ') })
}

function isOption(name: string, value: string): boolean {
  const named = UNRELATED.test(name) ? undefined : lookUp(name)
  if (named === undefined) return false
  if ('lacking' in named) return named.lacking !== 'line.no-session-option' && named.lacking !== 'line.no-prompt-option'
  return !('key' in named && EVERYDAY.test(name)) || optionOf(named.key).kind.read(value, false) !== undefined
}
