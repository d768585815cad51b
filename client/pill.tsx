// The pill above the composer: where the loop stands, and the buttons that move it on.
import { type ReactElement, useState } from 'react'
import { OPTION_NAMES } from '../core/line.ts'
import { formatDuration, SECOND } from '../core/units.ts'
import type { LoopView } from '../core/view.ts'
import { AnswerText } from './answer.tsx'
import { Button, Icon, iconFor } from './controls.tsx'
import { Editor } from './editor.tsx'
import { useKeptFocus, useNow } from './hooks.ts'
import { Meters } from './meters.tsx'
import { countOf, stateOf, toneOf } from './standing.ts'
import { recall, remember } from './storage.ts'
import { readStatus, type SessionProps, useAction } from './verbs.ts'
import { headline, retell, type Speak } from './speech.ts'

const BUDGET_OPTIONS: Record<string, string | undefined> = {
  'why.time': OPTION_NAMES.forMs,
  'why.tokens': OPTION_NAMES.maxTokens,
  'why.cost': OPTION_NAMES.maxCost,
}
const FIXED_BY_EDITING = /^why\.(stalled|repeating|command|file|timeout|check-broken)$/
/** The label already says all that these do. */
const SELF_EVIDENT = /^why\.(interval|user|completed|passed|done|stopped)$/

function Label({ view, t }: { view: LoopView; t: Speak }): ReactElement {
  const now = useNow(view.nextAt !== null)
  const wait = formatDuration(Math.max(Math.floor(((view.nextAt ?? 0) - now) / SECOND), 0) * SECOND)
  const countdown = t(view.reason === 'retry' ? 'retry' : 'interval', { wait })
  return <b>{view.nextAt === null ? headline(t, stateOf(view)) : countdown}</b>
}

export function Pill({ useProjection, sessionId, run, t }: SessionProps & { sessionId: string }): ReactElement {
  const view = useProjection('loop')
  const dismissalKey = `dismissed.${sessionId}`
  const [dismissed, setDismissed] = useState(() => recall(dismissalKey))
  const [edited, setEdited] = useState<LoopView>()
  const ended = view?.phase === 'ended'
  const editing = edited !== undefined && edited.id === view?.id && !ended
  const { busy, failure, act } = useAction(`${view?.id} ${ended} ${view?.phase === 'paused'} ${editing}`)
  const focus = useKeptFocus()
  const why = view?.why ? t(view.why.key, view.why.params) : ''
  // Always mounted, because a live region is silent about the text that it arrives with.
  const announcement = (
    <span role="status" className="dl-unseen">
      {view && view.id !== dismissed && `${headline(t, stateOf(view))}. ${why}`}
    </span>
  )
  if (!view || view.id === dismissed) return <>{announcement}</>

  const paused = view.phase === 'paused'
  const whyKey = view.why?.key ?? ''
  const budgetOption = BUDGET_OPTIONS[whyKey]
  const explained = why !== '' && !SELF_EVIDENT.test(whyKey)
  const verb = (args: string) => () => act(() => run(args))
  const edit = (): void =>
    act(async () => setEdited(view.promptClipped ? { ...view, prompt: (await readStatus(run)).prompt } : view))
  const save = (args: string): void =>
    act(async () => {
      if (args) await run(`edit${args}`)
      setEdited(undefined)
    })
  const raise = (): void =>
    act(async () => {
      await run(`edit ${budgetOption} ${view.why?.params.more}`)
      await run('resume')
    })
  const again = (): void => act(async () => run((await readStatus(run)).line.replace('/loop ', '')))
  const dismiss = (): void => {
    remember(dismissalKey, view.id)
    setDismissed(view.id)
  }

  return (
    <>
      {announcement}
      <div className="dl dl-pill" role="group" aria-label={t('loop')} data-tone={toneOf(view)} {...focus}>
        <div className="dl-bar">
          <Icon name={view.phase === 'waiting' ? 'clock' : iconFor(toneOf(view))} />
          <Label view={view} t={t} />
          <span className="dl-clip" title={view.prompt}>
            {view.file ?? view.prompt}
          </span>
          <span className="dl-count">{countOf(view)}</span>
          {view.rounds > 0 && <progress aria-label={t('progress')} value={view.completed} max={view.rounds} />}
          <div className="dl-actions">
            {(view.nextAt !== null || view.reason === 'subagents') && (
              <Button label={t('next')} busy={busy} press={verb('next')} />
            )}
            <Button
              data-home
              label={t(ended ? 'again' : paused ? 'resume' : 'pause')}
              icon={ended || paused ? undefined : 'pause'}
              busy={busy}
              press={ended ? again : verb(paused ? 'resume' : 'pause')}
            />
            {!ended && (
              <Button label={t('edit')} icon="edit" aria-expanded={editing} press={editing ? () => save('') : edit} />
            )}
            <Button
              label={t(ended ? 'dismiss' : 'stop')}
              icon={ended ? 'close' : 'stop'}
              busy={busy}
              press={ended ? dismiss : verb('stop')}
            />
          </div>
        </div>
        {editing && <Editor view={edited} busy={busy} save={save} t={t} />}
        {!editing && (explained || view.detail) && (
          <div className="dl-why">
            {explained && why !== retell(t, failure) && <p>{why}</p>}
            {budgetOption && <Button label={t('raise')} busy={busy} press={raise} />}
            {FIXED_BY_EDITING.test(whyKey) && <Button label={t('fix')} busy={busy} press={edit} />}
            {view.detail && <pre tabIndex={0}>{view.detail}</pre>}
          </div>
        )}
        {failure && (
          <div role="alert" className="dl-error">
            <AnswerText text={failure} t={t} />
          </div>
        )}
        <Meters view={view} t={t} />
      </div>
    </>
  )
}
