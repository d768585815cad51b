// Shows an answer of the host half: sentences in the page's language, and verbatim text as it is.
import type { ReactElement } from 'react'
import { retell, type Speak } from './speech.ts'

interface AnswerProps {
  text: string
  t: Speak
  /** Makes each verbatim `/loop` line a button that hands the line over. */
  offer?: ((line: string) => void) | undefined
}

/** The host half cuts a suggested line at 1,000 bytes, so a longer one than this may not be whole. */
const LONGEST_OFFER = 330

interface Block {
  verbatim: boolean
  text: string
}

/** Verbatim lines in a row are one block, except that a `/loop` line starts a new one where `splitLines` is set. */
export function blocksOf(answer: string, splitLines: boolean): Block[] {
  const blocks: Block[] = []
  for (const line of answer.split('\n')) {
    const verbatim = line.startsWith('  ')
    const text = verbatim ? line.slice(2) : line
    const last = blocks.at(-1)
    if (verbatim && last?.verbatim && !(splitLines && text.startsWith('/loop'))) last.text += `\n${text}`
    else blocks.push({ verbatim, text })
  }
  return blocks
}

export function AnswerText({ text: answer, t, offer }: AnswerProps): ReactElement {
  const blocks = blocksOf(answer, offer !== undefined).map(({ verbatim, text }, index) => {
    if (!verbatim) return <p key={index}>{retell(t, text)}</p>
    if (!offer || !text.startsWith('/loop') || text.length > LONGEST_OFFER)
      return (
        <pre key={index} tabIndex={0}>
          {text}
        </pre>
      )
    return (
      <button key={index} className="dl-offer" title={t('use')} onClick={() => offer(text)}>
        {text}
      </button>
    )
  })
  return <>{blocks}</>
}
