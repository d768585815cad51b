// Bounding and framing text that came from people, models and programs.

const encoder = new TextEncoder()

export function byteLength(text: string): number {
  return encoder.encode(text).length
}

/** The start of `text`, within `bytes` of UTF-8, with an ellipsis where it was cut. */
export function head(text: string, bytes: number): string {
  if (text.length * 3 <= bytes) return text
  const { read } = encoder.encodeInto(text, new Uint8Array(bytes))
  return read === text.length ? text : `${text.slice(0, read)}…`
}

/** The end of `text`, within `bytes` of UTF-8, with an ellipsis where it was cut. */
export function tail(text: string, bytes: number): string {
  const reversed = Array.from(text.slice(-bytes - 1)).toReversed()
  const { read } = encoder.encodeInto(reversed.join(''), new Uint8Array(bytes))
  return read === text.length ? text : `…${text.slice(text.length - read)}`
}

export function firstLine(text: string): string {
  return /\S.*/.exec(text)?.[0].trimEnd() ?? ''
}

/** Wraps `text` in a code fence that nothing inside it can close. */
export function fence(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const ticks = '`'.repeat(longest + 1)
  return `${ticks}\n${text}\n${ticks}`
}
