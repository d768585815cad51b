// Every difference between the supported hosts: 0.1.0-rc.8, whose types this package is built on, and 0.2.x.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import * as agentModule from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-default-model'
import type { CommandDefinition } from '@deepseek-ai/dsh-commands'
import type { LlmCallConfig, Message, MessageSource } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-projection'
import type { SettingsNamespace } from '@deepseek-ai/dsh-settings'
import type { ShellExecRequest, ShellExecSpec, ShellRunResult } from '@deepseek-ai/dsh-shell'
import type Schema from '@deepseek-ai/schemastery'
import type { Route } from '../core/facts.ts'
import type { Settings } from '../core/settings.ts'
import type { State } from '../core/state.ts'
import { fold, INITIAL, STATE_VERSION, stateSchema, view, viewSchema } from '../projection.ts'

/** `base`, with the members that a later host may add to it. */
function later<Extra>(base: unknown): Partial<Extra> {
  return base as Partial<Extra>
}

/** Imported whole: naming an export that a host lacks would stop the plugin loading. */
const agentApi = later<typeof agentModule>(agentModule)

// Rows

/** Restates a later host's row in the shape that the fold reads. */
export function classicRow(row: SessionEvent): SessionEvent {
  if ((row.type as string) === 'tool/ptc-dispatch') return { ...row, type: 'tool/code-dispatch' } as SessionEvent
  if (row.type !== 'tool/result') return row
  const { message } = row.data
  const { toolCallId, isError } = later<{ toolCallId: string; isError: boolean }>(message ?? {})
  if (toolCallId === undefined) return row
  const result = { type: 'tool-result', toolCallId, content: message.content, isError }
  return { ...row, data: { ...row.data, message: { ...message, content: [result] } } } as SessionEvent
}

export function rowsOf(session: Session): readonly SessionEvent[] {
  return later<{ snapshotEvents: () => SessionEvent[] }>(session).snapshotEvents?.() ?? session.events
}

/** The model's context, with the log position of each message. */
export function contextNodes(session: Session): { seq: number; message: Message | null }[] {
  const { nodes } = session.surface
  const messages = session.deriveMessages()
  // Reading rows copies the whole log, and is needed only when some row has no message.
  if (messages.length === nodes.length) return nodes.map((seq, index) => ({ seq, message: messages[index] ?? null }))
  const rows = rowsOf(session)
  return nodes.map((seq) => ({ seq, message: rows[seq] === undefined ? null : session.deriveEventMessage(rows[seq]) }))
}

/** Log format 4 renamed this source, and refuses the old spelling. */
export function noticeSource(session: Session, summary: string): MessageSource {
  const origin = session.header.version >= 4 ? { kind: 'plugin:loop' } : { kind: 'plugin', plugin: 'loop' }
  return { ...origin, form: 'notice', summary } as MessageSource
}

// Registration

export function registerCommand(ctx: Context, { input, ...definition }: CommandDefinition): void {
  const both = {
    ...definition,
    definitionId: 'dsh-loop',
    input: { hint: '', ...input, images: true, attachments: true },
  }
  ctx.commands.register(both)
}

type StateOf = (session: Session, key: string) => State | undefined

/** Registers the projection in both shapes, and returns a reader for its state. */
export async function registerProjection(ctx: Context): Promise<(session: Session) => State> {
  const registry = ctx.sessionProjections
  let viewed: State | undefined
  const watchedView: typeof view = (state) => view((viewed = state))
  const definition = {
    key: 'loop',
    stateVersion: STATE_VERSION,
    init: () => INITIAL,
    apply: (state: State, row: SessionEvent) => fold(state, classicRow(row)),
    schema: viewSchema,
    view: watchedView,
    stateSchema,
    wire: { viewSchema, view },
  } as const
  const handle: unknown = await Promise.resolve(registry.register(definition))
  const owner = [handle, registry].map((each) => later<{ stateOf: StateOf }>(each ?? {})).find((each) => each.stateOf)
  if (owner !== undefined) return (session) => owner.stateOf?.(session, 'loop') ?? INITIAL

  // The only reader here clones every projection. The registry views a changed state just before it announces the
  // change, so a reference to that very state can be kept for each session, and the clone is needed only once.
  const states = new WeakMap<Session, State>()
  registry.onChanged((session, key) => {
    if (key === 'loop' && viewed !== undefined) states.set(session, viewed)
    else if (key === 'loop') states.delete(session)
    viewed = undefined
  })
  return (session) => {
    const state = states.get(session) ?? (registry.checkpoint(session).loop?.val as State | undefined) ?? INITIAL
    states.set(session, state)
    return state
  }
}

// Settings

export const NAMESPACE = 'loop' as SettingsNamespace

/** Later hosts edit a plugin's config in place, and only the fields marked so. */
export function editable<T extends Schema>(field: T): T {
  return later<{ volatile: () => T }>(field).volatile?.() ?? field
}

export function unwrapConfig(config: Settings): Settings {
  const fields = Object.entries(config).map(([key, field]) => {
    const reference = later<{ get: () => unknown }>(field)
    return [key, typeof reference.get === 'function' ? reference.get() : field]
  })
  return Object.fromEntries(fields) as Settings
}

/** Returns a reader for the live settings. It throws if the stored ones are invalid. */
export function bindSettings(
  ctx: Context,
  schema: Schema<Settings>,
  config: Settings,
  changed: () => void,
): () => Settings {
  if (typeof later<{ register: unknown }>(ctx.settings).register !== 'function') {
    ctx.on('loader/volatile-update' as 'llm/adapters-updated', changed)
    return () => unwrapConfig(config)
  }
  const scope = ctx.settings.register(NAMESPACE, schema, { base: config })
  scope.watch(changed)
  return () => scope.get()
}

// Models

/** The model that the session's next request would go to. Only the assembled prompt knows of one just picked. */
export async function sessionRoute(ctx: Context, agent: Agent, signal: AbortSignal): Promise<Route> {
  const scope = agentApi.assembleContextFor?.(agent, signal)
  const assembly = scope && (await ctx.get('systemPrompt')?.assemble(scope))
  const logged = agent.session.requestHeader()?.config ?? agent.options
  const { provider = logged.provider ?? '', model = logged.model ?? '' } = assembly?.variables ?? {}
  return { provider, model }
}

/** Later hosts ignore a route returned from `agent/request`, and take one through `agent.model`. */
export async function applyRoute(agent: Agent, config: LlmCallConfig, route: Route): Promise<LlmCallConfig> {
  const { model } = later<{ model: { select: (route: Route) => unknown } }>(agent)
  if (model !== undefined) {
    await model.select(route)
    return config
  }
  const { reasoningEffort: _effortOfAnotherModel, ...rest } = config
  return { ...rest, ...route } as LlmCallConfig
}

/** An agent on the default model, as the stock headless runner would make it. */
export async function createHeadlessAgent(ctx: Context, sessionId: SessionId): Promise<Agent> {
  const selection = ctx.get('agentDefaultModel')?.currentSelection()
  if (selection === undefined) throw new Error('/loop needs the agentDefaultModel service to run headless')
  const { agent } = await ctx.agents.create({
    sessionId,
    meta: { cwd: process.cwd() },
    agentOptions: { provider: selection.provider, model: selection.model },
    setup: (scope) => void agentApi.installModelSelection?.(scope, { current: selection, assembled: undefined }),
  })
  return agent
}

// The shell

export async function workingDirectory(ctx: Context, agent: Agent, signal: AbortSignal): Promise<string> {
  const service = later<{ ensure: (agent: Agent, signal: AbortSignal) => Promise<string> }>(
    ctx.get('workingDirectory') ?? {},
  )
  return (await service.ensure?.(agent, signal)) ?? agent.session.header.cwd ?? process.cwd()
}

export async function runShell(shell: Context['shell'], request: ShellExecRequest): Promise<ShellRunResult> {
  const spec = shell.resolve(request)
  const execution = later<{ execute: (spec: ShellExecSpec) => Promise<{ result: () => Promise<ShellRunResult> }> }>(
    shell,
  ).execute?.(spec)
  return execution === undefined ? shell.run(spec) : (await execution).result()
}
