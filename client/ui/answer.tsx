// Shows an answer of the host half: sentences in the page's language, and other people's text as it is.
import type { ReactElement } from 'react'
import type { Line } from '../../core/text/answer.ts'
import { Objection, Refusal } from '../host/calls.ts'
import { t, tell } from '../text/translate.ts'

interface AnswerProps {
  lines: Line[]
  /** Makes each offered line a button that hands the line over. */
  offer?: ((line: string) => void) | undefined
}

export function Verbatim({ text }: { text: string }): ReactElement {
  return <pre tabIndex={0}>{text}</pre>
}

export function Lines({ lines, offer }: AnswerProps): ReactElement {
  const shown = lines.map((line, index) => {
    if ('key' in line) return <p key={index}>{tell(line)}</p>
    if ('verbatim' in line) return <Verbatim key={index} text={line.verbatim} />
    if ('json' in line) return <Verbatim key={index} text={JSON.stringify(line.json, null, 2)} />
    if (!offer) return <Verbatim key={index} text={line.offer} />
    return (
      <button key={index} className="dl-offer" title={t('use')} onClick={() => offer(line.offer)}>
        {line.offer}
      </button>
    )
  })
  return <>{shown}</>
}

/** The host's own error texts are for programmers, so they are kept for the tooltip. */
export function explain(error: Error): string {
  if (error instanceof Refusal) return tell(error.lines)
  return error instanceof Objection ? error.message : t('failure')
}

export function Failure({ error }: { error: Error | undefined }): ReactElement | null {
  if (!error) return null
  return (
    <div role="alert" className="dl-error">
      {error instanceof Refusal ? (
        <Lines lines={error.lines} />
      ) : (
        <p title={(error.cause as Error | undefined)?.message ?? error.message}>{explain(error)}</p>
      )}
    </div>
  )
}
