// Edits a loop's prompt and limits inside the pill.
import type { FormEvent, KeyboardEvent, ReactElement } from 'react'
import type { LoopView } from '../core/view.ts'
import { Button } from './controls.tsx'
import { EDITABLE, editArguments, fieldText } from './edit-line.ts'
import type { Speak } from './speech.ts'

interface EditorProps {
  /** The loop as it was when editing began, so that only the person's own changes are sent. */
  view: LoopView
  busy: boolean
  /** Closes the editor, after applying these arguments if there are any. */
  save: (args: string) => void
  t: Speak
}

export function Editor({ view, busy, save, t }: EditorProps): ReactElement {
  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault()
    const form = new FormData(event.currentTarget)
    save(editArguments(view, (field) => form.get(field) as string))
  }
  function onKeyDown(event: KeyboardEvent<HTMLFormElement>): void {
    // Enter and Escape belong to the input method while it is composing.
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Escape') save('')
    if (event.key === 'Enter' && !event.shiftKey && event.target instanceof HTMLTextAreaElement) {
      event.preventDefault()
      event.currentTarget.requestSubmit()
    }
  }
  return (
    <form className="dl-editor" onSubmit={submit} onKeyDown={onKeyDown}>
      <textarea name="prompt" aria-label={t('prompt')} defaultValue={view.prompt} rows={3} required autoFocus />
      {EDITABLE.map((field) => (
        <label key={field}>
          {t(field)}
          <input name={field} defaultValue={fieldText(view, field)} placeholder={t('none')} autoComplete="off" />
        </label>
      ))}
      <div className="dl-actions">
        <Button label={t('cancel')} press={() => save('')} />
        <button className="dl-button dl-primary" aria-disabled={busy}>
          {t('save')}
        </button>
      </div>
    </form>
  )
}
