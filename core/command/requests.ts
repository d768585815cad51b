// Requests that nobody typed as a line: the last plan again, and the page's editor.
import { DEFAULT_OPTIONS, type Options, type Plan } from '../loop/plan.ts'
import { OPTION_KEYS, OPTIONS, type Request } from './options.ts'
import { quote } from './values.ts'

/** The request that starts `plan` again, without its defaults. */
export function requestFor(plan: Plan): Request {
  const chosen = Object.entries(plan).filter(
    ([key, value]) => key in OPTIONS && String(value) !== String(DEFAULT_OPTIONS[key as keyof Options]),
  )
  return {
    ...Object.fromEntries(chosen),
    ...(plan.file === null && { prompt: plan.prompt }),
    ...(plan.mode === 'counted' && { rounds: plan.rounds }),
    // With no cap in its line, an open loop would get the default one.
    ...(plan.mode === 'open' && { maxRounds: plan.maxRounds }),
  }
}

/** What follows `/loop` to make the changes typed into the page's editor, so that they are read as a line would be. */
export function editArguments({ prompt, ...fields }: Record<string, string>): string {
  const options = OPTION_KEYS.flatMap((key) => {
    const text = fields[key]?.trim()
    if (text === undefined) return []
    const values = 'repeats' in OPTIONS[key] ? text.split(/\s*\n\s*/) : [text]
    return values.flatMap((value) => [OPTIONS[key].name, value === '' ? 'none' : quote(value)])
  })
  return ['edit', ...options, ...(prompt === undefined ? [] : ['--', prompt])].join(' ')
}
