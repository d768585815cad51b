// "Stop loop" in the session header, which stays on screen while an approval or a question hides the pill.
import type { ReactElement } from 'react'
import { Button } from './controls.tsx'
import { useKeptFocus } from './hooks.ts'
import { type SessionProps, useAction } from './verbs.ts'
import { retell } from './words.ts'

export function StopButton({ useProjection, run, t }: SessionProps): ReactElement | null {
  const view = useProjection('loop')
  const { busy, failure, act } = useAction(view?.id ?? '')
  const focus = useKeptFocus()
  if (!view || view.phase === 'ended') return null
  return (
    <div className="dl dl-stop" {...focus}>
      <Button label={t('stop')} busy={busy} press={() => act(() => run('stop'))} />
      {failure && (
        <p role="alert" className="dl-error dl-float">
          {retell(t, failure)}
        </p>
      )}
    </div>
  )
}
