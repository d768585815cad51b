// The pill above the composer: the loop's phase and progress, and the buttons that move it on.
import { type ReactElement, useEffect, useSyncExternalStore } from 'react'
import type { LoopView } from '../../core/loop/view.ts'
import { formatDuration, SECOND } from '../../core/text/units.ts'
import { act } from '../host/calls.ts'
import { useConnected, useTask, useView } from '../host/hooks.ts'
import { onRemembered, recall, remember } from '../host/storage.ts'
import type { SessionProps } from '../host/types.ts'
import { t, tell } from '../text/translate.ts'
import { Failure } from '../ui/answer.tsx'
import { Button, Icon, iconFor, plainPrompt, UserText } from '../ui/controls.tsx'
import { useDraft } from '../ui/drafts.ts'
import { focusComposer, useKeptFocus, useNow } from '../ui/hooks.ts'
import { countOf, endMark, titleOf, toneOf } from '../ui/phase.ts'
import { Editor } from './editor.tsx'
import { changedFields, type Draft, inFieldTerms } from './fields.ts'
import { Meters } from './meters.tsx'
import { Remedy } from './remedy.tsx'

const MOST_ROUNDS_ADDED = 10

function Label({ view }: { view: LoopView }): ReactElement {
  const counts = view.nextAt !== null && view.reason !== 'watch'
  const now = useNow(counts)
  const wait = formatDuration(Math.max(Math.floor(((view.nextAt ?? 0) - now) / SECOND), 0) * SECOND)
  return <b>{counts ? t(view.reason === 'retry' ? 'retry' : 'interval', { wait }) : titleOf(view)}</b>
}

export function Pill(props: SessionProps): ReactElement {
  const { sessionId, call } = props
  const view = useView(props)
  const connected = useConnected(props.connection)
  const dismissed = useSyncExternalStore(onRemembered, () => recall(`dismissed.${sessionId}`))
  const hasLoop = connected && Boolean(view)
  useEffect(() => {
    // The host reads the whole log for the first such call, which the Loop tab then need not wait for.
    if (hasLoop) call('history', {}).catch(() => {})
  }, [hasLoop, call])
  const shown = view && endMark(view) !== dismissed
  const said = shown && (connected ? `${titleOf(view)}. ${view.why ? tell(view.why) : ''}` : t('offline'))
  return (
    <>
      {/* Always mounted, because a live region is silent about the text that it arrives with. */}
      <span role="status" className="dl-unseen">
        {said}
      </span>
      {shown && <Card {...props} view={view} connected={connected} />}
    </>
  )
}

function Card(props: SessionProps & { view: LoopView; connected: boolean }): ReactElement {
  const { view, connected, sessionId, call } = props
  const [draft, setDraft] = useDraft<Draft>(`edit.${sessionId}`)
  const ended = view.phase === 'ended'
  const paused = view.phase === 'paused'
  const task = useTask(`${view.id} ${ended} ${paused && view.why?.key} ${connected} ${draft === undefined}`)
  const { busy, error, run } = task
  const focus = useKeptFocus()
  // A loop that has ended cannot have moved on while the host was away.
  const known = connected || ended
  const rounds = Math.min(view.rounds, MOST_ROUNDS_ADDED)

  const verb = (name: 'pause' | 'resume' | 'stop' | 'next' | 'again') => () => run(() => act(call, { verb: name }))
  function dismiss(): void {
    remember(`dismissed.${sessionId}`, endMark(view))
    setDraft()
    focusComposer()
  }
  async function edit(): Promise<void> {
    const prompt = (await call('status', {}))?.prompt ?? view.prompt
    setDraft({ view: { ...view, prompt }, typed: {} })
  }
  async function save(edited: Draft): Promise<void> {
    const fields = changedFields(edited)
    if (Object.keys(fields).length > 0)
      await act(call, { verb: 'edit', fields }).catch((refusal) => Promise.reject(inFieldTerms(refusal)))
    setDraft()
  }

  return (
    <div
      className="dl dl-pill"
      role="group"
      aria-label={t('loop')}
      data-tone={known ? toneOf(view) : 'quiet'}
      {...focus}
    >
      <div className="dl-bar">
        <Icon name={!known ? 'alert' : view.phase === 'waiting' ? 'clock' : iconFor(toneOf(view))} />
        {known ? <Label view={view} /> : <b>{t('offline')}</b>}
        <span className="dl-clip" title={plainPrompt(view.prompt)}>
          <UserText text={view.file ?? view.prompt} host={props} />
        </span>
        {known && <span className="dl-count">{countOf(view)}</span>}
        {known && view.rounds > 0 && <progress aria-label={t('progress')} value={view.completed} max={view.rounds} />}
        {connected && (
          <div className="dl-actions">
            {(view.nextAt !== null || view.reason === 'subagents' || view.reason === 'watch') && (
              <Button label={t('next')} busy={busy} press={verb('next')} />
            )}
            {(view.reason === 'exhausted' || view.reason === 'completed') && (
              <Button
                label={t('extend', { rounds })}
                busy={busy}
                press={() => run(() => act(call, { verb: 'extend', rounds }))}
              />
            )}
            <Button
              data-home
              label={t(ended ? 'again' : paused ? 'resume' : 'pause')}
              icon={ended || paused ? undefined : 'pause'}
              busy={busy}
              press={verb(ended ? 'again' : paused ? 'resume' : 'pause')}
            />
            {!ended && (
              <Button
                label={t('edit')}
                icon="edit"
                aria-expanded={!!draft}
                press={() => (draft ? setDraft() : run(edit))}
              />
            )}
            <Button
              label={t(ended ? 'dismiss' : 'stop')}
              icon={ended ? 'close' : 'stop'}
              busy={busy}
              press={ended ? dismiss : verb('stop')}
            />
          </div>
        )}
      </div>
      {draft && (
        <Editor
          draft={draft}
          setDraft={setDraft}
          obstacle={!connected ? t('offline.hint') : ended ? t('edit.late') : undefined}
          busy={busy}
          save={() => run(() => save(draft))}
        />
      )}
      {!draft && connected && <Remedy view={view} task={task} call={call} edit={() => run(edit)} />}
      <Failure error={error} />
      {known ? <Meters view={view} /> : !draft && <p className="dl-meters">{t('offline.hint')}</p>}
    </div>
  )
}
