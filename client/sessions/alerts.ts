// Tells a person who is elsewhere that a loop has ended or needs them: in the tab's title, and by notification.
import { recall, remember } from '../host/storage.ts'
import type { Dispose, Observable } from '../host/types.ts'
import { tell } from '../text/translate.ts'
import { endMark, titleOf } from '../ui/phase.ts'
import { alertReader, mostUrgentFirst, occasionOf } from './attention.ts'
import type { Listed } from './loops.ts'

const SIGNS_OF_LIFE = ['focus', 'pointerdown', 'keydown']

export function notifies(): boolean {
  return recall('notify') === 'on' && globalThis.Notification?.permission === 'granted'
}

/** Resolves to false when the browser refuses. */
export async function setNotifies(on: boolean): Promise<boolean> {
  if (on && (await globalThis.Notification?.requestPermission()) !== 'granted') return false
  remember('notify', on ? 'on' : 'off')
  return true
}

export function hasSeenEnd({ view }: Listed): boolean {
  return recall(`seen.${view.id}`) === endMark(view)
}

function notify({ title, view }: Listed, open: () => void): void {
  const body = view.why ? `${title}\n${tell(view.why)}` : title
  try {
    // The tag folds the same alert from several tabs into one.
    const notification = new Notification(titleOf(view), {
      body,
      tag: `${occasionOf(view)} ${view.activeMs}`,
    })
    notification.addEventListener('click', () => {
      window.focus()
      open()
    })
  } catch {
    // Phones allow notifications only from a service worker. The title has to do.
  }
}

/** An alert stays until a person is at the page with its session on screen, or until the loop goes on. */
export function watchForAlerts(loops: Observable<Listed[]>, open: (sessionId: string) => void): Dispose {
  const read = alertReader(Date.now())
  const stop = new AbortController()
  const unseen = new Set<string>()
  let shown = ''
  let prefix = ''

  function setPrefix(next: string): void {
    const title = next + (document.title.startsWith(prefix) ? document.title.slice(prefix.length) : document.title)
    prefix = next
    if (title !== document.title) document.title = title
  }

  function showAlerts(): void {
    const alerts = loops.getSnapshot().filter(({ sessionId, view }) => unseen.has(sessionId) && occasionOf(view))
    const [first, ...others] = mostUrgentFirst(alerts)
    const more = others.length > 0 ? ` (+${others.length})` : ''
    setPrefix(first ? `● ${titleOf(first.view)}: ${first.title}${more} · ` : '')
  }

  function look(): void {
    for (const loop of loops.getSnapshot().filter(({ onScreen }) => onScreen)) {
      unseen.delete(loop.sessionId)
      if (loop.view.phase === 'ended' && !hasSeenEnd(loop)) remember(`seen.${loop.view.id}`, endMark(loop.view))
    }
    showAlerts()
  }

  function update(): void {
    const listed = loops.getSnapshot()
    for (const loop of read(listed)) {
      unseen.add(loop.sessionId)
      if (notifies()) notify(loop, () => open(loop.sessionId))
    }
    const before = shown
    shown = listed.flatMap(({ sessionId, onScreen }) => (onScreen ? sessionId : [])).join()
    if (shown !== before && document.hasFocus()) look()
    else showAlerts()
  }

  // The host writes the whole title again whenever the session's name changes.
  const titles = new MutationObserver(() => setPrefix(prefix))
  titles.observe(document.querySelector('title') ?? document.head, { childList: true })
  for (const type of SIGNS_OF_LIFE) addEventListener(type, look, { signal: stop.signal })
  const unsubscribe = loops.subscribe(update)
  update()
  return () => {
    unsubscribe()
    stop.abort()
    titles.disconnect()
    setPrefix('')
  }
}
