// Every difference between host generations, each chosen by what the host offers rather than by its version.
import type {
  Context,
  NodeRegistry,
  Observable,
  Provider,
  Result,
  Section,
  SessionList,
  SettingsMirror,
  Write,
} from './host.ts'

export interface Sessions {
  list: Observable<SessionList>
  open: (sessionId: string) => void
}

export interface SettingsStore {
  mirror: SettingsMirror
  write: (ns: string, ops: Write[]) => Promise<Result<Section>>
  providers: () => Promise<Provider[]>
}

interface Rpc {
  settings: { mutate: (request: { ns: string; ops: Write[] }) => Promise<{ result: Result<Section> }> }
  llm: { providers: (request: object) => Promise<{ result: Result<{ providers: Provider[] }> }> }
}

/** Runs `use` once the host has the named service, and never on a host that lacks it. */
function when<Service>(ctx: Context, name: string, use: (ctx: Context, service: Service) => void): void {
  ctx.inject([name], (scope) => {
    const service = scope.get<Service>(name)
    if (service) use(scope, service)
  })
}

export function withTranscript(ctx: Context, use: (ctx: Context, registry: NodeRegistry) => void): void {
  when<NodeRegistry>(ctx, 'conversationEvents', use)
  when<{ events: NodeRegistry }>(ctx, 'uiConversation', (scope, service) => use(scope, service.events))
}

export function withSessions(ctx: Context, use: (ctx: Context, sessions: Sessions) => void): void {
  when<Pick<Sessions, 'list'> & Partial<Sessions>>(ctx, 'sessions', (scope, sessions) =>
    use(scope, {
      list: {
        getSnapshot: () => sessions.list.getSnapshot(),
        subscribe: (listener) => sessions.list.subscribe(listener),
      },
      open(sessionId) {
        if (sessions.open) sessions.open(sessionId)
        else scope.get<{ openSession: Sessions['open'] }>('uiWorkspace')?.openSession(sessionId)
      },
    }),
  )
}

/** Later hosts show several sessions at once, so their list names no current one and any session may be on screen. */
export function mayBeOnScreen(list: SessionList, test: (sessionId: string) => boolean): boolean {
  return !('current' in list) || (list.current !== undefined && test(list.current))
}

// Writes go to the host directly: the form services of both generations drop the reason for a refusal.
export function withSettings(ctx: Context, use: (ctx: Context, store: SettingsStore) => void): void {
  type Forms = { describe: () => SettingsMirror }
  when<Forms>(ctx, 'settingsScope', (outer, forms) =>
    when<{ api: Rpc }>(outer, 'connection', (scope, { api }) => {
      use(scope, {
        mirror: forms.describe(),
        write: async (ns, ops) => (await api.settings.mutate({ ns, ops })).result,
        async providers() {
          const { result } = await api.llm.providers({})
          return result.ok ? result.value.providers : []
        },
      })
    }),
  )
  type Remote = { mutate: (ns: string, ops: Write[], revision: undefined) => Promise<Result<Section>> }
  type Directory = { listConfigurableProviders: () => Promise<Result<Provider[]>> }
  when<Forms>(ctx, 'configForms', (outer, forms) =>
    when<Remote>(outer, 'remote.settings', (scope, settings) => {
      use(scope, {
        mirror: forms.describe(),
        write: (ns, ops) => settings.mutate(ns, ops, undefined),
        async providers() {
          const result = await scope.get<Directory>('remote.llm')?.listConfigurableProviders()
          return result?.ok ? result.value : []
        },
      })
    }),
  )
}

/** The composer is a textarea on rc.8; an editable element is accepted too. */
export function focusComposer(): void {
  document.querySelector<HTMLElement>('[data-composer-card] :is(textarea,[contenteditable=true])')?.focus()
}
