// The sidebar's list of loops across sessions: those that need a person, those that ended unseen, then the rest.
import { type ReactElement, useId, useSyncExternalStore } from 'react'
import { DAY } from '../../core/text/units.ts'
import { useConnected } from '../host/hooks.ts'
import { onRemembered } from '../host/storage.ts'
import type { Observable } from '../host/types.ts'
import { t, tell } from '../text/translate.ts'
import { Dot, Icon, plainPrompt } from '../ui/controls.tsx'
import { countOf, stateOf, toneOf } from '../ui/phase.ts'
import { hasSeenEnd } from './alerts.ts'
import { mostUrgentFirst, occasionOf } from './attention.ts'
import type { Listed } from './loops.ts'

/** A browser that is new to a home has seen nothing, and should not be shown every loop that ever ended there. */
const UNSEEN_FOR_MS = 14 * DAY

interface LoopListProps {
  connection: Observable<string>
  /** False while the sidebar is only a rail of icons. */
  wide: boolean
  loops: Observable<Listed[]>
  open: (sessionId: string) => void
  useWorkspaces: (select: (state: { archivedSessionIds?: string[] }) => string[] | undefined) => string[] | undefined
}

function isListed(loop: Listed): boolean {
  const { view } = loop
  if (view.phase !== 'ended') return true
  const isRecent = Date.now() - view.startedAt - view.activeMs < UNSEEN_FOR_MS
  return isRecent && occasionOf(view) !== undefined && !hasSeenEnd(loop)
}

export function LoopList({ wide, loops, open, useWorkspaces, connection }: LoopListProps): ReactElement | null {
  const all = useSyncExternalStore(loops.subscribe, loops.getSnapshot)
  useSyncExternalStore(onRemembered, () => all.filter(hasSeenEnd).length)
  const connected = useConnected(connection)
  const id = useId()
  // The host does not open an archived session.
  const archived = useWorkspaces((state) => state.archivedSessionIds)
  const listed = mostUrgentFirst(all.filter((loop) => isListed(loop) && !archived?.includes(loop.sessionId)))
  if (!listed[0]) return null
  // The browser's own popover gives Escape, light dismissal and the return of focus. React 18 has no types for it.
  const toggle = { popoverTarget: id }
  const popover = { id, popover: 'auto' }
  return (
    <div className="dl dl-loops" data-wide={wide || undefined}>
      <button title={t('loops')} data-tone={connected ? toneOf(listed[0].view) : 'quiet'} {...toggle}>
        <Icon name="loop" />
        <span className={wide ? 'dl-clip' : 'dl-unseen'}>{t('loops')}</span>
        <small>{listed.length}</small>
      </button>
      <div role="group" aria-label={t('loops')} {...popover}>
        {listed.map(({ sessionId, title, view }) => (
          <button key={sessionId} onClick={() => open(sessionId)} {...toggle}>
            <Dot tone={connected ? toneOf(view) : 'quiet'} />
            <span className="dl-clip">{title}</span>
            <small>{connected ? `${t(stateOf(view))} · ${countOf(view)}` : t('offline')}</small>
            <small className="dl-clip">{view.file ?? plainPrompt(view.prompt)}</small>
            {connected && view.why && toneOf(view) === 'warn' && <small>{tell(view.why)}</small>}
          </button>
        ))}
      </div>
    </div>
  )
}
