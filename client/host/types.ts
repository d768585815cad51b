// The parts of the host's web client that we use, typed by shape because the host ships no declarations for them.
import type { FunctionComponent, ReactNode } from 'react'
import type { Input, Method, Output } from '../../core/command/rpc.ts'
import type { LoopView } from '../../core/loop/view.ts'
import type { Answer } from '../../core/text/answer.ts'

export type Dispose = () => void

export interface Observable<T> {
  getSnapshot: () => T
  subscribe: (listener: () => void) => Dispose
}

export type Result<T> = { ok: true; value: T } | { ok: false; error: { message: string } }

/** A method's result when it is not refused. */
export type Granted<Name extends Method> = Name extends 'act' ? Answer : Exclude<Output<Name>, Answer>

/** Rejects with a `Refusal` when the host half refuses. */
export type Call = <Name extends Method>(method: Name, request: Input<Name>) => Promise<Granted<Name>>

/** What each piece that sits in a session is given. */
export interface SessionProps {
  connection: Observable<string>
  sessionId: string
  renderFactorySlot?: (name: string, props: object) => ReactNode
  useProjection: (key: 'loop') => LoopView | null | undefined
  useInput: (select: (input: { draft: string }) => string) => string
  inputActions: { setDraft: (text: string) => void }
  call: Call
}

export interface SlotOptions {
  name: string
  id?: string
  key?: string
  order?: number
  locale?: string
  label?: () => string
  inject?: (sessionId: string) => object
}

export interface Locale {
  register: (namespace: string, dictionaries: Record<string, Record<string, string>>) => Dispose
  bind: (namespace: string) => (word: string, params?: object) => string
}

export interface SessionRow {
  displayTitle: string
  origin?: string
  retainedBy?: { mainView?: number }
  projectionValues?: { loop?: LoopView | null }
}

export interface SessionList {
  ids: string[]
  byId: Record<string, SessionRow | undefined>
}

/** One row of the session log, with the fields of the row types that the transcript reads. */
export interface LogRow {
  type: string
  seq: number
  time: number
  surfaceOp?: unknown
  data: {
    kind?: 'success' | 'error'
    text?: string
    commandId?: string
    name?: string
    args?: string
    id?: string
    content?: { type: string; text?: string }[]
  }
}

export interface NodeContext<Data> {
  key: string
  id: string
  state?: Data | undefined
  start?: { event: LogRow; location: unknown } | undefined
}

/** Tells the host's transcript how to turn log rows into a row of ours. */
export interface NodeDefinition<Data> {
  kind: string
  target: 'chat'
  match: (row: LogRow) => { id: string; role: 'start' | 'update' } | null
  start: (context: NodeContext<Data>, match: { event: LogRow }) => Data | null
  update: (context: NodeContext<Data>, match: { event: LogRow }) => Data | undefined
  buildViewNode: (context: NodeContext<Data>) => object | null
}

export interface Section {
  ns: string
  value: unknown
  /** The values that the host keeps to itself. */
  secrets?: { path: string[]; set: boolean }[]
}

export interface SettingsMirror extends Observable<{ view?: { namespaces: Section[]; writable: boolean } }> {
  ensure: () => Promise<void>
  acceptView: (section: Section) => void
}

export type Write = { op: 'set'; path: string[]; value: unknown } | { op: 'unset'; path: string[] }

export interface Provider {
  provider: string
  displayName: string
  settingsNs: string
  settingsPath: string[]
}

interface Named {
  id: string
  name: string
}

export interface Context {
  slots: {
    inject: (name: string, register: () => Dispose) => Dispose
    register: <Props>(options: SlotOptions, component: FunctionComponent<Props>) => Dispose
  }
  locale: Locale
  remote: {
    $mount: (contribution: { package: string; descriptors: object[] }) => Promise<Dispose>
    loop: { [Name in Method]: (sessionId: string, request: Input<Name>) => Promise<Result<Output<Name>>> }
    settings: { mutate: (ns: string, ops: Write[], revision: undefined) => Promise<Result<Section>> }
    session: { modelCatalog: () => Promise<Result<{ groups: (Named & { models: Named[] })[] }>> }
    llm: { listConfigurableProviders: () => Promise<Result<Provider[]>> }
  }
  configForms: { describe: () => SettingsMirror }
  sessions: {
    list: Observable<SessionList>
    refresh: () => Promise<void>
    binding: (sessionId: string) => { session: { loadThrough: (seq: number) => Promise<void> } } | undefined
  }
  connection: { state: Observable<string> }
  uiConversation: { events: { register: <Data>(definition: NodeDefinition<Data>) => unknown } }
  uiWorkspace: { openSession: (sessionId: string) => void }
  inject: (services: string[], use: (ctx: Context) => void) => unknown
  effect: (start: () => Dispose | Promise<Dispose>) => unknown
}
