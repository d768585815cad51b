// "Stop loop" in the session header, which stays on screen while an approval or a question hides the pill.
import { Toast } from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactElement } from 'react'
import { act } from '../host/calls.ts'
import { useConnected, useTask, useView } from '../host/hooks.ts'
import type { SessionProps } from '../host/types.ts'
import { t } from '../text/translate.ts'
import { explain } from '../ui/answer.tsx'
import { Button } from '../ui/controls.tsx'
import { useKeptFocus } from '../ui/hooks.ts'

export function StopButton(props: SessionProps): ReactElement | null {
  const { call, connection } = props
  const view = useView(props)
  const connected = useConnected(connection)
  const { busy, error, run, forget } = useTask(`${view?.id} ${connected}`)
  const focus = useKeptFocus()
  if (!view || view.phase === 'ended' || !connected) return null
  // The style sheet shows one of the two buttons, by the width of the window.
  const stop = { label: t('stop'), busy, press: () => run(() => act(call, { verb: 'stop' })) }
  return (
    <div className="dl dl-stop" {...focus}>
      <Button {...stop} />
      <Button {...stop} icon="stop" />
      {error && <Toast text={explain(error)} onDone={forget} />}
    </div>
  )
}
