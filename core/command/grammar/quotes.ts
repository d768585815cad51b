// Reads text in quotes, straight or curled.
import type { Span } from './typed.ts'

const CLOSERS: Record<string, string> = {
  '"': '"',
  "'": "'",
  '`': '`',
  '＂': '＂',
  '“': '”“',
  '”': '”',
  '‘': '’',
  '„': '“”',
  '「': '」',
}

export function opensQuote(text: string, at: number): boolean {
  return text.charAt(at) in CLOSERS
}

/** As in a shell, a backslash escapes a quote or itself inside double quotes only. `undefined` if the quotes do not pair. */
export function readQuoted(text: string, from: number): { text: string; to: number } | undefined {
  const opener = text.charAt(from)
  const closers = CLOSERS[opener] ?? opener
  let value = ''
  for (let at = from + 1; at < text.length; at++) {
    const char = text.charAt(at)
    if (closers.includes(char)) {
      if (/[^\s\p{sc=Han}]/u.test(text.charAt(at + 1))) return undefined
      // Whatever curled the outer quotes curled the inner ones too.
      const curled = !'"\'`'.includes(opener)
      return { text: curled ? value.replace(/[‘’]/g, "'").replace(/[“”]/g, '"') : value, to: at + 1 }
    }
    const escaped = char === '\\' && !"'‘`".includes(opener) && `\\"${closers}`.includes(text.charAt(at + 1))
    value += escaped ? text.charAt(++at) : char
  }
  return undefined
}

/** What is inside the quotes, if they hold the whole of `span`. */
export function insideQuotes(text: string, { from, to }: Span): Span | undefined {
  return opensQuote(text, from) && readQuoted(text, from)?.to === to ? { from: from + 1, to: to - 1 } : undefined
}
