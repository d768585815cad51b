// Asks before an undo, and says which files it will change.
import type { ReactElement } from 'react'
import type { LoopView } from '../../core/loop/view.ts'
import type { Line } from '../../core/text/answer.ts'
import { act } from '../host/calls.ts'
import { useLoaded, useTask } from '../host/hooks.ts'
import type { Call } from '../host/types.ts'
import { t } from '../text/translate.ts'
import { Failure } from '../ui/answer.tsx'
import { Button, Dialog } from '../ui/controls.tsx'
import { Paths } from './changes.tsx'

interface UndoProps {
  /** The last round that stays, or 0 for none. */
  to: number
  view: LoopView
  /** What the later rounds wrote that no snapshot has. */
  uncovered: string[]
  cancel: () => void
  done: (answer: Line[]) => void
  call: Call
}

export function UndoDialog({ to, view, uncovered, cancel, done, call }: UndoProps): ReactElement {
  const { value: preview, error: unknown, reload } = useLoaded(() => call('undoPreview', { to }), view.revision)
  const { busy, error, run } = useTask()
  const force = preview !== undefined && preview.conflicts.length > 0
  const having = (action: 'write' | 'delete'): string[] =>
    preview?.files.flatMap((file) => (file.action === action ? file.path : [])) ?? []
  const undo = (): void => run(() => act(call, { verb: 'undo', to, force }).then(done).finally(reload))
  const footer = (
    <>
      <Button label={t('cancel')} data-modal-autofocus press={cancel} />
      {preview && <Button variant="primary" label={t(force ? 'undo.force' : 'undo')} busy={busy} press={undo} />}
    </>
  )
  const title = to === 0 ? t('undo.all.title') : t('undo.title', { round: to })
  return (
    <Dialog title={title} close={cancel} actions={footer}>
      {!preview && !unknown && <p>{t('loading')}</p>}
      {preview && (
        <>
          <Paths title={t('undo.conflicts')} paths={preview.conflicts} />
          <Paths title={t('undo.write')} paths={having('write')} />
          <Paths title={t('undo.delete')} paths={having('delete')} />
          <Paths title={t('undo.unrestorable')} paths={[...preview.unrestorable, ...uncovered]} />
          {preview.files.length === 0 && <p>{t('undo.nothing')}</p>}
          {preview.committed && <p>{t('undo.committed')}</p>}
          <p>{t(view.phase === 'ended' || view.phase === 'paused' ? 'undo.hint' : 'undo.live')}</p>
        </>
      )}
      <Failure error={error ?? unknown} />
    </Dialog>
  )
}
