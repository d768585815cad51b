// The editor's fields: which a loop has, what each shows, and which of them a person has changed.
import { OPTIONS } from '../../core/command/options.ts'
import type { LoopView } from '../../core/loop/view.ts'
import { render, say } from '../../core/text/answer.ts'
import { formatDuration } from '../../core/text/units.ts'
import { Objection, Refusal } from '../host/calls.ts'
import { catalogue, t } from '../text/translate.ts'

export const CHOICES = { context: ['keep', 'compact', 'fresh'], onRestart: ['pause', 'continue'] } as const

const COMMON = [
  'everyMs',
  'forMs',
  'maxTokens',
  'maxCost',
  'timeoutMs',
  'context',
  'onRestart',
  'until',
  'check',
] as const
/** Few loops have these, and the others are not shown them. */
const PARTICULAR = ['watch', 'minimize', 'maximize', 'target', 'protect'] as const
const FIELDS = ['rounds', 'maxRounds', ...COMMON, ...PARTICULAR] as const

export type Field = (typeof FIELDS)[number] | 'prompt'

export interface Draft {
  /** The loop as it was when editing began, with its whole prompt. */
  view: LoopView
  /** Only the fields that were typed in, since a control changes the line breaks of the text that it is given. */
  typed: Partial<Record<Field, string>>
}

/** Only a counted loop has a count, so that editing never changes a loop's kind. */
export function fieldsOf(view: LoopView): Exclude<Field, 'prompt'>[] {
  const particular = PARTICULAR.filter((field) =>
    field === 'target' ? (view.minimize ?? view.maximize) : fieldText(view, field),
  )
  return [view.mode === 'counted' ? 'rounds' : 'maxRounds', ...COMMON, ...particular]
}

/** A limit that is off is an empty field. */
export function fieldText(view: LoopView, field: Field): string {
  const value = field === 'check' ? view.mustPass : view[field]
  if (Array.isArray(value)) return value.join('\n')
  if (value === null || (value === 0 && field !== 'target')) return ''
  return field.endsWith('Ms') ? formatDuration(Number(value)) : String(value)
}

export function changedFields({ view, typed }: Draft): Record<string, string> {
  return Object.fromEntries(Object.entries(typed).filter(([field, text]) => text !== fieldText(view, field as Field)))
}

function labelOf(option: string): string {
  const field = FIELDS.find((key) => OPTIONS[key].name === option)
  return field ? t(field) : option
}

/** The host half reads the fields as a typed line, so its refusal speaks of options and offers other lines. */
export function inFieldTerms(error: Error): Error {
  const [sentence] = error instanceof Refusal ? error.lines : []
  if (!sentence || !('key' in sentence)) return error
  const { key, params } = sentence
  if (key === 'no.price') return new Objection(t('edit.unpriced', { model: String(params.model) }))
  // The line had the field's text in quotes, which the person never typed.
  const words = String(params.words).replace(/^"(.*)"$/s, '$1')
  const labelled = say(key, { ...params, words, option: labelOf(String(params.option)) })
  return new Objection(render(labelled, { ...catalogue(), [key]: catalogue()[key].replace(/--[a-z-]+/g, labelOf) }))
}
