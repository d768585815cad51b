// "Stop loop" in the session header, which stays on screen while an approval or a question hides the pill.
import type { ReactElement } from 'react'
import { Button } from './controls.tsx'
import { useKeptFocus } from './hooks.ts'
import { type SessionProps, useAction } from './verbs.ts'
import { retell } from './speech.ts'

export function StopButton({ useProjection, run, t }: SessionProps): ReactElement | null {
  const view = useProjection('loop')
  const { busy, failure, act } = useAction(view?.id ?? '')
  const focus = useKeptFocus()
  if (!view || view.phase === 'ended') return null
  // The style sheet shows one of the two buttons, by the width of the window.
  const stop = { label: t('stop'), busy, press: () => act(() => run('stop')) }
  return (
    <div className="dl dl-stop" {...focus}>
      <Button {...stop} />
      <Button {...stop} icon="stop" />
      {failure && (
        <p role="alert" className="dl-error dl-float">
          {retell(t, failure)}
        </p>
      )}
    </div>
  )
}
