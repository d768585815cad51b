// A loop's view and a session list, for tests that need no host.
import type { SessionList } from '../../client/host.ts'
import type { LoopView } from '../../core/view.ts'

export function view(fields: Partial<LoopView> = {}): LoopView {
  return {
    id: 'one',
    by: 'human',
    prompt: 'go',
    promptClipped: false,
    file: null,
    rounds: 5,
    counted: true,
    everyMs: 0,
    until: null,
    forMs: 0,
    maxTokens: 0,
    maxCost: 0,
    timeoutMs: 0,
    context: 'keep',
    onRestart: 'pause',
    phase: 'running',
    reason: null,
    finishing: false,
    checking: false,
    why: null,
    detail: null,
    completed: 0,
    nextAt: null,
    startedAt: 1000,
    activeMs: 0,
    activeSince: 1000,
    tokens: { input: 0, output: 0, cacheRead: 0 },
    cost: null,
    check: null,
    quiet: 0,
    fallback: null,
    totals: { ms: 0, tools: 0, filesChanged: 0 },
    report: [],
    ...fields,
  }
}

export function sessionList(loop: LoopView | null, pendingInteraction?: string): SessionList {
  return { ids: ['s'], byId: { s: { displayTitle: 'Title', pendingInteraction, projectionValues: { loop } } } }
}
