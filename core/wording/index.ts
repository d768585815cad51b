// Builds the plugin's answers from the English templates.
//
// An answer is lines. Each is one filled template, or verbatim text indented by two spaces. A `{say}` parameter
// holds one filled template and a `{list}` several, joined by `; `. The browser relies on this to translate.
import { head } from '../text.ts'
import { en } from './en.ts'

export type Key = keyof typeof en
export type Params = Record<string, string | number>

export interface Sentence {
  key: Key
  params: Params
}

export interface Answer {
  kind: 'success' | 'error'
  text: string
}

export function fill(template: string, params: Params): string {
  return template.replace(/\{(\w+)\}/g, (whole, name: string) => String(params[name] ?? whole).replace(/[\r\n]+/g, ' '))
}

export function say(key: Key, params: Params = {}): string {
  return fill(en[key], params)
}

export function list(items: readonly (string | false)[]): string {
  return items.filter(Boolean).join('; ')
}

export function verbatim(text: string): string {
  return `  ${text.replaceAll('\n', '\n  ')}`
}

/** A line to type. A long prompt in it is cut short, since the person has the original. */
export function example(line: string): string {
  return verbatim(head(line, 1000))
}

export function lines(...items: readonly (string | false)[]): string {
  return items.filter(Boolean).join('\n')
}

export function answer(...items: readonly (string | false)[]): Answer {
  return { kind: 'success', text: lines(...items) }
}

export function refuse(...items: readonly (string | false)[]): Answer {
  return { kind: 'error', text: lines(...items) }
}

export function isAnswer(value: object): value is Answer {
  return 'kind' in value && 'text' in value
}
