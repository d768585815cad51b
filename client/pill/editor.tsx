// Edits a loop's prompt and limits inside the pill.
import type { KeyboardEvent, ReactElement } from 'react'
import { OPTIONS } from '../../core/command/options.ts'
import { t } from '../text/translate.ts'
import { Button } from '../ui/controls.tsx'
import { CHOICES, type Draft, type Field, fieldsOf, fieldText } from './fields.ts'

interface EditorProps {
  draft: Draft
  /** Closes the editor when it is given nothing. */
  setDraft: (draft?: Draft) => void
  /** Why the draft cannot be saved now. */
  obstacle: string | undefined
  busy: boolean
  save: () => void
}

export function Editor({ draft, setDraft, obstacle, busy, save }: EditorProps): ReactElement {
  const { view, typed } = draft
  const control = (field: Field): object => ({
    name: field,
    value: typed[field] ?? fieldText(view, field),
    onChange: ({ target }: { target: HTMLInputElement }) =>
      setDraft({ view, typed: { ...typed, [field]: target.value } }),
  })
  function onKeyDown(event: KeyboardEvent): void {
    // Enter and Escape belong to the input method while it is composing.
    if (event.nativeEvent.isComposing) return
    if (event.key === 'Escape') setDraft()
    if (event.key === 'Enter' && !event.shiftKey && (event.target as Element).matches('input, textarea')) {
      event.preventDefault()
      if (!obstacle) save()
    }
  }
  return (
    <div className="dl-editor" onKeyDown={onKeyDown}>
      {/* Coming back to a session with a draft must not take the keyboard from the composer. */}
      <textarea aria-label={t('prompt')} rows={3} autoFocus={Object.keys(typed).length === 0} {...control('prompt')} />
      {fieldsOf(view).map((field) => (
        <label key={field} data-takes={OPTIONS[field].takes}>
          {t(field)}
          {field === 'context' || field === 'onRestart' ? (
            <select {...control(field)}>
              {CHOICES[field].map((choice) => (
                <option key={choice} value={choice}>
                  {t(`choice.${choice}`)}
                </option>
              ))}
            </select>
          ) : field === 'protect' ? (
            <textarea rows={2} {...control(field)} />
          ) : (
            <input placeholder={t('none')} autoComplete="off" {...control(field)} />
          )}
        </label>
      ))}
      <p role="status">{obstacle}</p>
      <div className="dl-actions">
        <Button label={t('cancel')} press={() => setDraft()} />
        <Button label={t('save')} variant="primary" busy={busy || obstacle !== undefined} press={save} />
      </div>
    </div>
  )
}
