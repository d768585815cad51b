// Adding up tokens and money.
import type { Policy, Route, Tokens } from './facts.ts'
import type { Price } from './settings.ts'
import type { Loop } from './state.ts'

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0 }

export function addTokens(a: Tokens, b: Tokens): Tokens {
  return { input: a.input + b.input, output: a.output + b.output, cacheRead: a.cacheRead + b.cacheRead }
}

export function totalTokens(loop: Loop): Tokens {
  return Object.values(loop.usage).reduce(addTokens, NO_TOKENS)
}

export function routeName({ provider, model }: Route): string {
  return `${provider}/${model}`
}

export function parseRoute(name: string): Route {
  const slash = name.indexOf('/')
  return { provider: name.slice(0, slash), model: name.slice(slash + 1) }
}

export function priceOf(prices: Policy['prices'], name: string): Price | undefined {
  const key = [name, parseRoute(name).model].find((candidate) => Object.hasOwn(prices, candidate))
  return key === undefined ? undefined : prices[key]
}

/** What the loop has cost, or the model that has no price. */
export function totalCost({ usage, policy }: Loop): number | { unpriced: string } {
  let cost = 0
  for (const [name, used] of Object.entries(usage)) {
    const price = priceOf(policy.prices, name)
    if (price === undefined) return { unpriced: name }
    cost += used.input * price.input + used.output * price.output + used.cacheRead * (price.cacheRead ?? price.input)
  }
  return cost / 1e6
}
