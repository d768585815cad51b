// Seeded text for prompts, replies and files: prose in two languages, with paths, numbers and code in it.
import * as fc from 'fast-check'

const words = fc.lorem({ mode: 'words', maxCount: 6 })
const word = fc.lorem({ mode: 'words', maxCount: 1 })

const sentence = fc.oneof(
  { weight: 5, arbitrary: fc.lorem({ mode: 'sentences', maxCount: 1 }) },
  fc.tuple(word, word, fc.nat(900)).map(([folder, file, line]) => `See src/${folder}/${file}.ts:${line}.`),
  fc.tuple(word, words).map(([name, value]) => `Keep \`${name}("${value}")\` as it is.\n`),
  fc.nat(40).map((tests) => `还有 ${tests} 个测试没有通过。`),
)

const SENTENCES = await fc.sample(sentence, { seed: 1, numRuns: 10_000 })

/** Whole words, up to `bytes` of UTF-8 and a few short of it at most. */
export function prose(bytes: number, seed: number): string {
  const start = (seed * 7919) % (SENTENCES.length / 2)
  const text = SENTENCES.slice(start, start + bytes).join(' ')
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes))
  return text.slice(0, text.lastIndexOf(' ', read))
}

/** Differs in every round, so that the stall guard sees progress. */
export function reply(round: number, bytes = 80): string {
  return `Pass ${round}: ${prose(bytes, round)}`
}

/** Too short for dsh-loop to send only once, so it has no saving in bytes to help its timings. */
export const SHORT_PROMPT = prose(120, 3001)
export const LONG_PROMPT = prose(2048, 3002)
