// Writes a request back as the `/loop` line that means it.
import { OPTION_KEYS, optionOf, type Request } from './options.ts'

/** The options of `request`, without its prompt. */
export function formatOptions(request: Request): string {
  const written = OPTION_KEYS.flatMap((key) => {
    const { name, kind } = optionOf(key)
    const given = request[key]
    if (given === undefined || given === false) return []
    const values = [given].flat()
    return values.length === 0 ? `${name} none` : values.map((value) => `${name} ${kind.print(value)}`.trimEnd())
  })
  return written.join(' ')
}

/** The `--` before the prompt keeps it from being read as anything else. */
export function formatLine(request: Request, verb?: 'edit'): string {
  const prompt = request.prompt === undefined ? '' : `-- ${request.prompt}`
  return ['/loop', verb, formatOptions(request), prompt].filter(Boolean).join(' ')
}
