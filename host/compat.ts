// Every difference between the supported hosts: 0.1.0-rc.8, whose types this package is built on, and 0.2.x.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import * as agentModule from '@deepseek-ai/dsh-agent'
import type {} from '@deepseek-ai/dsh-agent-default-model'
import type { CommandDefinition } from '@deepseek-ai/dsh-commands'
import type { LlmCallConfig, Message, MessageSource } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent, SessionId, SurfaceOp } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-projection'
import type { SettingsNamespace } from '@deepseek-ai/dsh-settings'
import type { ShellExecRequest, ShellExecSpec, ShellRunResult } from '@deepseek-ai/dsh-shell'
import * as skillModule from '@deepseek-ai/dsh-skill'
import * as toolsModule from '@deepseek-ai/dsh-tools'
import type Schema from '@deepseek-ai/schemastery'
import type { Route } from '../core/facts.ts'
import type { Settings } from '../core/settings.ts'
import type { State } from '../core/state.ts'
import { fold, INITIAL, STATE_VERSION, stateSchema, view, viewSchema } from '../projection.ts'
import { messageOf } from './host.ts'

/** `base`, with the members that a later host may add to it. */
function later<Extra>(base: unknown): Partial<Extra> {
  return (base ?? {}) as Partial<Extra>
}

// Optional services

// These modules are imported whole: naming an export that a host lacks would stop the plugin loading.
const { assembleContextFor, installModelSelection } = later<typeof agentModule>(agentModule)
export const { isModelInvocable, isUserInvocable, renderSkillContent } = skillModule
export const { defineTool } = toolsModule

/** What the plugin needs of each service that it can do without. */
const NEEDS = {
  agentDefaultModel: (service) => [service.currentSelection],
  agentPresets: (service) => [service.serviceFor],
  cmdlineArgs: (service) => [service?.get],
  compaction: (service) => [service.compactNow],
  goals: (service) => [service.get],
  llm: (service) => [service.resolveModelInfo],
  planMode: (service) => [service.get],
  sandboxPolicy: (service) => [service.resolve],
  sessionProjectionCache: (service) => [service.write],
  settings: (service) => [service.mutate],
  shell: (service) => [service.resolve, later<LaterShell>(service).execute ?? service.run],
  skills: (service) => [service.list, service.get, isModelInvocable, isUserInvocable, renderSkillContent],
  systemPrompt: (service) => [service.assemble, assembleContextFor],
  tokenMeter: (service) => [service.estimateMessage],
  tools: (service) => [service.register, defineTool],
  typert: (service) => [service.lookups?.get],
  workspaceRegistry: (service) => [service.archivedSessionIds?.includes],
} satisfies { [Name in keyof Context]?: (service: Context[Name]) => unknown[] }

/** For a question that a loop can run without an answer to. */
export function tolerate<Answer>(ctx: Context, ask: () => Answer): Answer | undefined {
  try {
    return ask()
  } catch (error) {
    ctx.logger.warn(`loop: an optional service failed: ${messageOf(error)}`)
    return undefined
  }
}

/** A service that has changed past use counts as missing. With `agent`, one inside its preset goes first. */
export function optional<Name extends keyof typeof NEEDS>(
  ctx: Context,
  name: Name,
  agent?: Agent,
): Context[Name] | undefined {
  const inPreset = agent && tolerate(ctx, () => optional(ctx, 'agentPresets')?.serviceFor(agent, name))
  // `ctx.get` is this same method, but reading it captures a stack trace.
  const service = inPreset ?? ctx.reflect.get(name)
  const needs = service === undefined ? [undefined] : NEEDS[name](service as never)
  return needs.every((member) => typeof member === 'function') ? service : undefined
}

export type Finder = <Name extends keyof typeof NEEDS>(name: Name, agent?: Agent) => Context[Name] | undefined

/** `optional`, remembered until a service comes or goes. Finding one takes longer than a round's question to it. */
export function finder(ctx: Context): Finder {
  let found = new WeakMap<Agent | Context, Partial<Context>>()
  ctx.on('internal/service', () => void (found = new WeakMap()), { global: true })
  return (name, agent) => {
    // Until its first turn, an agent can be given another preset.
    if (agent !== undefined && agent.session.requestHeader() === undefined) return optional(ctx, name, agent)
    const services = found.get(agent ?? ctx) ?? {}
    found.set(agent ?? ctx, services)
    return (services[name] ??= optional(ctx, name, agent))
  }
}

// Rows

/** Restates a later host's row in the shape that the fold reads. */
export function classicRow(row: SessionEvent): SessionEvent {
  if ((row.type as string) === 'tool/ptc-dispatch') return { ...row, type: 'tool/code-dispatch' } as SessionEvent
  if (row.type === 'user/message' && later<{ kind: string }>(row.data.source).kind === 'agent-message') {
    return { ...row, data: { ...row.data, source: { ...row.data.source, kind: 'subagent-report' } } } as SessionEvent
  }
  if (row.type !== 'tool/result') return row
  const { message } = row.data
  const { toolCallId, isError } = later<{ toolCallId: string; isError: boolean }>(message)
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

/** Log format 3 renamed the ends of a replaced range, and refuses the old names. */
export function replacement(session: Session, { start, end }: { start: number; end: number }): SurfaceOp {
  const range = session.header.version >= 3 ? { startSeq: start, endSeq: end } : { start, end }
  return { op: 'replace', ...range } as SurfaceOp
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
  const owner = [handle, registry].map((each) => later<{ stateOf: StateOf }>(each)).find((each) => each.stateOf)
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

/** Later hosts announce an edit only to the plugin's own context, not to one made by `inject`. */
export function onConfigEdited(pluginContext: Context, changed: () => void): void {
  pluginContext.on('loader/volatile-update' as 'llm/adapters-updated', changed)
}

/** Returns a reader for the live settings. It throws if the stored ones are invalid. */
export function bindSettings(
  ctx: Context,
  schema: Schema<Settings>,
  config: Settings,
  changed: () => void,
): () => Settings {
  const registered = later<Context['settings']>(ctx.settings).register?.(NAMESPACE, schema, { base: config })
  const scope = later<NonNullable<typeof registered>>(registered)
  scope.watch?.(changed)
  return () => scope.get?.() ?? unwrapConfig(config)
}

// Models

interface ModelSelector {
  current: () => Route | undefined
  select: (route: Route) => void
}

function selectorOf(agent: Agent): ModelSelector | undefined {
  const { model } = later<{ model: ModelSelector }>(agent)
  return typeof model?.select === 'function' ? model : undefined
}

/** The model that the session's next request would go to. */
export async function sessionRoute(ctx: Context, agent: Agent, signal: AbortSignal): Promise<Route> {
  const selected = selectorOf(agent)?.current()
  if (selected !== undefined) return selected
  // Here only the assembled prompt knows of a model just picked. If that fails, the round will say why.
  const assembling = optional(ctx, 'systemPrompt')?.assemble(assembleContextFor?.(agent, signal))
  const assembly = await assembling?.catch(() => undefined)
  const logged = agent.session.requestHeader()?.config ?? agent.options
  const { provider = logged.provider ?? '', model = logged.model ?? '' } = assembly?.variables ?? {}
  return { provider, model }
}

/** Later hosts give a signed-in account's spent quota a code of its own. */
export function classicCode(code: string): string {
  return code === 'ACCOUNT_QUOTA' ? 'QUOTA' : code
}

/** Whether a retry can go to another model. Later hosts fix the model for the whole step. */
export function reroutesRetries(agent: Agent): boolean {
  return selectorOf(agent) === undefined
}

/** Sends requests to the route that `override` gives, if any, in place of the one that the host proposes. */
export function overrideRoutes(ctx: Context, override: (agent: Agent, proposed: Route) => Route | undefined): void {
  ctx.on(
    'agent/request',
    async ({ agent }, next) => {
      const config = await next()
      const route = reroutesRetries(agent) ? override(agent, config) : undefined
      if (route === undefined) return config
      const { reasoningEffort: _effortOfAnotherModel, ...rest } = config
      return { ...rest, ...route } as LlmCallConfig
    },
    { prepend: true },
  )
  const select = (agent: Agent): void => {
    const selector = selectorOf(agent)
    const proposed = selector?.current()
    const route = proposed && override(agent, proposed)
    if (route !== undefined) selector?.select(route)
  }
  // A claim is the last event before a later host reads the selection. A selection lasts, so it is undone at idle.
  ctx.on('agent/inbox/claimed', ({ agent }) => select(agent))
  ctx.on('agent/status', ({ agent, status }) => void (status === 'idle' && select(agent)))
}

/** An agent on the default model, as the stock headless runner would make it. */
export async function createHeadlessAgent(ctx: Context, sessionId: SessionId): Promise<Agent> {
  const selection = optional(ctx, 'agentDefaultModel')?.currentSelection()
  if (selection === undefined) throw new Error('/loop needs the agentDefaultModel service to run headless')
  const { agent } = await ctx.agents.create({
    sessionId,
    meta: { cwd: process.cwd() },
    // Later hosts take the reasoning effort from these options, and ignore the selection that is installed.
    agentOptions: { ...selection },
    setup: (scope) => void installModelSelection?.(scope, { current: selection, assembled: undefined }),
  })
  return agent
}

// The directory and the shell

/** On later hosts a session can move, say into a worktree. */
export async function workingDirectory(ctx: Context, agent: Agent, signal: AbortSignal): Promise<string> {
  const service = later<{ ensure: (agent: Agent, signal: AbortSignal) => Promise<string> }>(ctx.get('workingDirectory'))
  return (await service.ensure?.(agent, signal)) ?? agent.session.header.cwd ?? process.cwd()
}

interface LaterShell {
  execute: (spec: ShellExecSpec) => Promise<{ result: () => Promise<ShellRunResult> }>
}

/** The shell, unless the host has a sandbox policy that cannot be read: a check must never run outside it. */
export function confinedShell(ctx: Context): Context['shell'] | undefined {
  return ctx.get('sandboxPolicy') && !optional(ctx, 'sandboxPolicy') ? undefined : optional(ctx, 'shell')
}

export async function runShell(shell: Context['shell'], request: ShellExecRequest): Promise<ShellRunResult> {
  const spec = shell.resolve(request)
  const execution = later<LaterShell>(shell).execute?.(spec)
  return execution === undefined ? shell.run(spec) : (await execution).result()
}
