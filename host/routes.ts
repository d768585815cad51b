// Sends a round to a fallback model when the person's own fails, and brings their model back afterwards.
import type { LlmCallConfig } from '@deepseek-ai/dsh-llm'
import type { Route } from '../core/facts.ts'
import { isPassing, nextFallback, overrideRoute } from '../core/fallback.ts'
import { DETAIL_BYTES } from '../core/fold/rows.ts'
import { head } from '../core/text.ts'
import { applyRoute } from './compat.ts'
import type { Host } from './host.ts'

export function watchRoutes({ ctx, log }: Host): void {
  ctx.on(
    'agent/request-error',
    async ({ agent: { session }, failure, signal }, next) => {
      // The host's own retries go first.
      const action = await next()
      const header = session.requestHeader()
      if (action !== undefined || signal.aborted || header === undefined) return action
      const from = routeOf(header.config, header.adapterDefaults?.reasoningEffort !== true)
      const to = nextFallback(log.read(session), from, failure.code)
      if (to === undefined) return action
      const detail = head(failure.message, DETAIL_BYTES)
      log.record(session, 'driver', { type: 'rerouted', from, to, passing: isPassing(failure.code), detail })
      return { kind: 'retry' }
    },
    { prepend: true },
  )
  ctx.on(
    'agent/request',
    async ({ agent }, next) => {
      const config = await next()
      const route = overrideRoute(log.read(agent.session), config)
      return route === undefined ? config : applyRoute(agent, config, route)
    },
    { prepend: true },
  )
}

function routeOf({ provider, model, reasoningEffort }: LlmCallConfig, effortChosen: boolean): Route {
  return { provider, model, ...(effortChosen && reasoningEffort !== undefined && { reasoningEffort }) }
}
