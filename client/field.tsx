// One row of the settings page, which saves when it is left and says what became of the value.
import { type KeyboardEvent, type ReactElement, useId, useState } from 'react'
import { retell, type Speak } from './speech.ts'
import type { Word } from './words.ts'

interface FieldProps {
  /** Its text is the label and the hint, with `|` between. */
  name: Extract<Word, `set.${string}`>
  value: string | boolean
  placeholder?: string | undefined
  /** Takes the text, which for a switch is `true` or `false`. Rejects with the reason for a refusal. */
  save: (text: string) => Promise<void>
  t: Speak
}

export function Field({ name, value, placeholder, save, t }: FieldProps): ReactElement {
  const id = useId()
  const [draft, setDraft] = useState<string>()
  const [result, setResult] = useState<true | string>()
  const [label, hint] = t(name).split('|')
  const failure = typeof result === 'string' ? result : undefined

  function commit(text: string | undefined): void {
    if (text === undefined) return
    save(text).then(
      () => {
        // Typing may have gone on while the write was under way.
        setDraft((latest) => (latest === text ? undefined : latest))
        setResult(true)
      },
      (error: Error) => setResult(error.message),
    )
  }
  const shared = { id, 'aria-describedby': `${id}hint`, 'aria-invalid': failure !== undefined }
  return (
    <div className="dl-field">
      <div>
        <label htmlFor={id}>{label}</label>
        <small role="status">{result === true && t('saved')}</small>
        <p id={`${id}hint`}>{hint}</p>
      </div>
      {typeof value === 'boolean' ? (
        <input type="checkbox" role="switch" checked={value} onChange={() => commit(String(!value))} {...shared} />
      ) : (
        <input
          value={draft ?? value}
          placeholder={placeholder}
          onChange={({ target }) => {
            setDraft(target.value)
            setResult(undefined)
          }}
          onBlur={() => commit(draft)}
          onKeyDown={({ key, nativeEvent }: KeyboardEvent) =>
            key === 'Enter' && !nativeEvent.isComposing && commit(draft)
          }
          {...shared}
        />
      )}
      {failure && (
        <p role="alert" className="dl-error">
          {retell(t, failure)}
        </p>
      )}
    </div>
  )
}
