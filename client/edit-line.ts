// Turns a loop into the editor's fields, and changed fields into the arguments of `/loop edit`.
import { OPTION_NAMES, quote } from '../core/line.ts'
import { formatDuration } from '../core/units.ts'
import type { LoopView } from '../core/view.ts'

export const EDITABLE = ['rounds', 'everyMs', 'forMs', 'maxTokens', 'maxCost', 'timeoutMs', 'until'] as const

export type Field = (typeof EDITABLE)[number]

/** A limit that is off is an empty field. */
export function fieldText(view: LoopView, field: Field): string {
  const value = view[field]
  if (!value) return ''
  return field.endsWith('Ms') ? formatDuration(Number(value)) : String(value)
}

/** Empty when nothing changed. The host half checks the values, as it does for a typed line. */
export function editArguments(view: LoopView, typed: (field: Field | 'prompt') => string): string {
  const options = EDITABLE.map((field) => {
    const text = typed(field).trim()
    // A one-line input drops the line breaks of the value that it is given.
    if (
      text ===
      fieldText(view, field)
        .replace(/[\r\n]/g, '')
        .trim()
    )
      return ''
    return ` ${OPTION_NAMES[field]} ${text ? quote(text) : field === 'rounds' ? 0 : 'none'}`
  })
  const prompt = typed('prompt')
  // A textarea turns every line break into a line feed.
  return options.join('') + (prompt === view.prompt.replace(/\r\n?/g, '\n') ? '' : ` -- ${prompt}`)
}
