// Runs `/loop` verbs for the buttons, and keeps their pending and failed state.
import { useState } from 'react'
import type { LoopView } from '../core/view.ts'
import type { Commands } from './host.ts'
import type { Speak } from './speech.ts'

/** Stands between `/loop` and a button's verb. No text field yields it, so the transcript knows nobody typed this. */
export const BUTTON_MARK = '\r'

/** Takes what follows `/loop`. Resolves to the answer, or rejects with the refusal. */
export type Run = (args: string) => Promise<string>

/** What the host gives each piece that sits in a session. */
export interface SessionProps {
  useProjection: (key: 'loop') => LoopView | null | undefined
  run: Run
  t: Speak
}

export interface Action {
  busy: boolean
  failure: string
  act: (task: () => Promise<unknown>) => void
}

export function runner(commands: Commands, sessionId: string, t: Speak): Run {
  return async (args) => {
    const reply = await commands.execute(sessionId, `/loop${BUTTON_MARK}${args}`, [])
    if (!reply.ok) throw new Error(reply.error.message)
    if (!reply.value) throw new Error(t('missing'))
    const { kind, text = '' } = reply.value.result
    if (kind === 'error') throw new Error(text)
    return text
  }
}

/** The view clips a long prompt. The status has it whole, and the line that starts the same loop again. */
export async function readStatus(run: Run): Promise<{ prompt: string; line: string }> {
  return JSON.parse(await run('status --json'))
}

/** A failure is shown for as long as `about` stays what it was when the task began. */
export function useAction(about: string): Action {
  const [busy, setBusy] = useState(false)
  const [failed, setFailed] = useState<{ about: string; message: string }>()
  if (failed && failed.about !== about) setFailed(undefined)

  function act(task: () => Promise<unknown>): void {
    if (busy) return
    setBusy(true)
    setFailed(undefined)
    task()
      .catch((error: Error) => setFailed({ about, message: error.message }))
      .finally(() => setBusy(false))
  }
  return { busy, failure: failed?.message ?? '', act }
}
