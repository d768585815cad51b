// The browser half: puts each piece into its seam of the host's web client. A missing seam costs only its piece.
import type { FunctionComponent } from 'react'
import { DESCRIPTORS, NAMESPACE, PACKAGE } from '../core/command/rpc.ts'
import { caller } from './host/calls.ts'
import type { Context, Dispose, Observable, SlotOptions } from './host/types.ts'
import { Pill } from './pill/pill.tsx'
import { StopButton } from './pill/stop-button.tsx'
import { LoopTab } from './review/tab.tsx'
import { watchForAlerts } from './sessions/alerts.ts'
import { LoopList } from './sessions/list.tsx'
import { type Listed, watchLoops } from './sessions/loops.ts'
import { SettingsPage } from './settings/page.tsx'
import { addStyles } from './styles.ts'
import { addWords, t } from './text/translate.ts'
import { showTurn } from './transcript/scroll.ts'
import { COMMAND, MESSAGE } from './transcript/nodes.ts'
import { CommandRow, MessageRow, NoRow, ToolRow, TOOLS } from './transcript/rows.tsx'

export const inject = ['slots', 'locale', 'remote']

export function apply(root: Context): void {
  root.effect(() => addWords(root.locale))
  root.effect(() => root.remote.$mount({ package: PACKAGE, descriptors: DESCRIPTORS }))
  root.effect(addStyles)
  const label = (): string => t('loop')

  root.inject(['uiConversation'], (ctx) => {
    ctx.uiConversation.events.register(COMMAND)
    ctx.uiConversation.events.register(MESSAGE)
    place(ctx, CommandRow, { name: 'conversation.chat.node', key: COMMAND.kind })
    place(ctx, MessageRow, { name: 'conversation.chat.node', key: MESSAGE.kind })
    place(ctx, NoRow, { name: 'conversation.chat.commandview', key: 'loop' })
    for (const key of TOOLS) place(ctx, ToolRow, { name: 'tool.call.toolview', key })
  })

  root.inject(['remote.loop', 'connection', 'sessions', 'uiWorkspace'], (ctx) => {
    const loops = watchLoops(ctx.sessions.list)
    const connection = ctx.connection.state
    const open = (sessionId: string): void => ctx.uiWorkspace.openSession(sessionId)
    const inSession = {
      id: 'loop',
      inject: (sessionId: string) => ({
        connection,
        call: caller(ctx, sessionId),
        showTurn: (turn: number, seq: number) => showTurn(ctx, sessionId, turn, seq),
      }),
    }
    // A list that was read while the plugin was switched off has no loops in it.
    void ctx.sessions.refresh()
    // The goal bar is order 10.
    place(ctx, Pill, { name: 'conversation.input.dock', order: 11, ...inSession })
    place(ctx, StopButton, { name: 'conversation.session.header.actions', order: 50, ...inSession })
    place(ctx, LoopList, { name: 'sidebar.footer.action', id: 'loop', inject: () => ({ connection, loops, open }) })
    const showTab = (): Dispose => place(ctx, LoopTab, { name: 'conversation.view', order: 20, label, ...inSession })
    ctx.effect(() => whileLoopOnScreen(loops, showTab))
    ctx.effect(() => watchForAlerts(loops, open))
  })

  root.inject(['configForms', 'remote.settings', 'remote.llm', 'remote.session'], (ctx) => {
    const store = { mirror: ctx.configForms.describe(), remote: ctx.remote }
    place(ctx, SettingsPage, { name: 'settings.section', id: 'loop', order: 50, label, inject: () => store })
  })
}

/** Waits for the host to declare the slot, which it may never do. */
function place<Props>({ slots }: Context, component: FunctionComponent<Props>, options: SlotOptions): Dispose {
  return slots.inject(options.name, () => slots.register({ locale: NAMESPACE, ...options }, component))
}

/** The host has one list of tabs for all sessions, and a session with no loop should not get ours. */
function whileLoopOnScreen(loops: Observable<Listed[]>, show: () => Dispose): Dispose {
  let hide: Dispose | undefined
  function update(): void {
    if (loops.getSnapshot().some(({ onScreen }) => onScreen)) {
      hide ??= show()
    } else {
      hide?.()
      hide = undefined
    }
  }
  // The host throws if its tabs change while it is still letting go of a session.
  let timer = setTimeout(update)
  const unsubscribe = loops.subscribe(() => {
    clearTimeout(timer)
    timer = setTimeout(update)
  })
  return () => {
    unsubscribe()
    clearTimeout(timer)
  }
}
