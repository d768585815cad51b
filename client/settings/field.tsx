// One row of the settings page, which saves when it is left and says what became of the value.
import { Switch } from '@deepseek-ai/dsh-client-ui-primitives'
import { type ReactElement, type ReactNode, useState } from 'react'
import { SECRET_KEY, type SettingKey } from '../../core/command/settings.ts'
import type { Write } from '../host/types.ts'
import { t } from '../text/translate.ts'
import { Failure } from '../ui/answer.tsx'
import { Button } from '../ui/controls.tsx'
import { useDraft } from '../ui/drafts.ts'
import type { RetryKey } from './operations.ts'

type Name = SettingKey | RetryKey | typeof SECRET_KEY | 'notify' | 'mode'
type Result = 'saved' | Error | undefined

export function useSaving(): { result: Result; attempt: (save: () => Promise<void>) => void } {
  const [result, setResult] = useState<Result>()
  function attempt(save: () => Promise<void>): void {
    setResult(undefined)
    save().then(() => setResult('saved'), setResult)
  }
  return { result, attempt }
}

interface RowProps {
  name: Name
  result: Result
  unsaved?: boolean
  children: ReactNode
}

export function Row({ name, result, unsaved, children }: RowProps): ReactElement {
  return (
    <div className="dl-field">
      <div>
        <span>{t(`set.${name}`)}</span>
        <small role="status">{unsaved ? t('unsaved') : result === 'saved' && t('saved')}</small>
        <p id={`dl-${name}`}>{t(`hint.${name}`)}</p>
      </div>
      {children}
      <Failure error={result instanceof Error ? result : undefined} />
    </div>
  )
}

interface FieldProps {
  name: Name
  value: string | boolean
  placeholder?: string | undefined
  /** Adds a button that saves an empty text. */
  removable?: boolean
  /** Takes the text, which for a switch is `true` or `false`. Rejects with the reason for a refusal. */
  save: (text: string, label: string) => Promise<void>
}

export function Field({ name, value, placeholder, removable, save }: FieldProps): ReactElement {
  const { result, attempt } = useSaving()
  const [draft, setDraft, settle] = useDraft<string>(name)
  const label = t(`set.${name}`)
  function commit(): void {
    if (draft !== undefined) attempt(() => save(draft, label).then(() => settle(draft)))
  }
  return (
    <Row name={name} result={result} unsaved={draft !== undefined}>
      {typeof value === 'boolean' ? (
        <Switch label={label} checked={value} onChange={(on) => attempt(() => save(String(on), label))} />
      ) : (
        <input
          name={name}
          aria-label={label}
          aria-describedby={`dl-${name}`}
          aria-invalid={result instanceof Error}
          placeholder={placeholder}
          autoComplete="off"
          value={draft ?? value}
          onChange={({ target }) => setDraft(target.value)}
          onBlur={commit}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && commit()}
        />
      )}
      {removable && (
        <Button label={t('remove', { name: label })} icon="close" press={() => attempt(() => save('', label))} />
      )}
    </Row>
  )
}

interface SecretProps {
  isSet: boolean
  write: (ops: Write[]) => Promise<void>
}

/** The host never sends this setting back, and says only whether it is set. */
export function SecretField({ isSet, write }: SecretProps): ReactElement {
  const path = [SECRET_KEY]
  const save = (text: string): Promise<void> =>
    write([text.trim() ? { op: 'set', path, value: text.trim() } : { op: 'unset', path }])
  return (
    <Field name={SECRET_KEY} value="" placeholder={t(isSet ? 'secret.set' : 'none')} removable={isSet} save={save} />
  )
}
