// The browser half: puts each piece into its seam of the host's web client. A missing seam costs only its piece.
import type { FunctionComponent } from 'react'
import { watchForNews } from './alerts.ts'
import { AllLoops } from './all-loops.tsx'
import { mayBeOnScreen, type Sessions, withSessions, withSettings, withTranscript } from './compat.ts'
import type { Context, Dispose, SlotOptions } from './host.ts'
import { Pill } from './pill.tsx'
import { Report } from './report.tsx'
import { ECHO, MESSAGE, TOOLS } from './rows.ts'
import { SettingsPage } from './settings.tsx'
import { loopOf } from './standing.ts'
import { StopButton } from './stop-button.tsx'
import { stylesheet } from './macros.ts' with { type: 'macro' }
import { CommandRow, EchoRow, MessageRow, ToolRow } from './transcript.tsx'
import { runner } from './verbs.ts'
import { DICTIONARIES, NAMESPACE } from './speech.ts'

export const inject = ['slots', 'locale']

export function apply(root: Context): void {
  root.effect(() => root.locale.register(NAMESPACE, DICTIONARIES))
  root.effect(addStyles)
  const t = root.locale.bind(NAMESPACE)
  const label = (): string => t('loop')

  place(root, CommandRow, { name: 'conversation.chat.commandview', key: 'loop' })
  for (const key of TOOLS) place(root, ToolRow, { name: 'tool.call.toolview', key })
  withTranscript(root, (ctx, registry) => {
    place(ctx, EchoRow, { name: 'conversation.chat.node', key: ECHO.kind })
    place(ctx, MessageRow, { name: 'conversation.chat.node', key: MESSAGE.kind })
    registry.register(ECHO)
    registry.register(MESSAGE)
  })

  root.inject(['remote', 'remote.commands'], (ctx) => {
    const verbs = (sessionId: string): object => ({ sessionId, run: runner(ctx.remote.commands, sessionId, t) })
    // The goal bar is order 10.
    place(ctx, Pill, { name: 'conversation.input.dock', id: 'loop', order: 11, inject: verbs })
    place(ctx, StopButton, { name: 'conversation.session.header.actions', id: 'loop', order: 50, inject: verbs })
  })

  withSessions(root, (ctx, sessions) => {
    place(ctx, AllLoops, { name: 'sidebar.footer.action', id: 'loop', inject: () => ({ sessions }) })
    ctx.effect(() => watchForNews(sessions, t))
    ctx.effect(() =>
      whileLoopOnScreen(sessions, () =>
        place(ctx, Report, { name: 'conversation.view', id: 'loop', order: 20, label }),
      ),
    )
  })

  withSettings(root, (ctx, store) => {
    place(ctx, SettingsPage, { name: 'settings.section', id: 'loop', order: 50, label, inject: () => ({ store }) })
  })
}

/** Waits for the host to declare the slot, which it may never do. */
function place<Props>({ slots }: Context, component: FunctionComponent<Props>, options: SlotOptions): Dispose {
  return slots.inject(options.name, () => slots.register({ locale: NAMESPACE, ...options }, component))
}

function addStyles(): Dispose {
  const style = document.createElement('style')
  style.textContent = stylesheet()
  document.head.append(style)
  return () => style.remove()
}

/** The host has one list of tabs for all sessions, and a session with no loop should not get ours. */
function whileLoopOnScreen({ list }: Sessions, show: () => Dispose): Dispose {
  let hide: Dispose | undefined
  function update(): void {
    const snapshot = list.getSnapshot()
    if (mayBeOnScreen(snapshot, (sessionId) => Boolean(loopOf(snapshot, sessionId)))) {
      hide ??= show()
    } else {
      hide?.()
      hide = undefined
    }
  }
  update()
  return list.subscribe(update)
}
