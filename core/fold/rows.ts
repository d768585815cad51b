// Reads the fields that the fold needs out of the host's rows.
import type { ContentBlock, LlmFailure, TokenUsage } from '@deepseek-ai/dsh-llm'
import type { TurnEndReason } from '@deepseek-ai/dsh-session'
import type { Tokens } from '../facts.ts'
import { isPassing } from '../fallback.ts'
import type { Detour, Failure } from '../state.ts'
import { head } from '../text.ts'

export const DETAIL_BYTES = 500

export function textOf(content: readonly ContentBlock[]): string {
  return content.map((block) => (block.type === 'text' ? block.text : '')).join('')
}

/** Writing to the cache is uncached input. */
export function tokensOf(usage: Partial<TokenUsage> = {}): Tokens {
  const { inputTokens = 0, outputTokens = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage
  return { input: inputTokens + cacheWriteTokens, output: outputTokens, cacheRead: cacheReadTokens }
}

/** Models do send arguments that are not JSON. */
export function argumentsOf(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return { text }
  }
}

export function outageOf(reason: TurnEndReason): 'crash' | 'shutdown' | undefined {
  if (reason.kind === 'interrupted') return 'crash'
  return reason.kind === 'aborted' && reason.reason.kind === 'disposed' ? 'shutdown' : undefined
}

export function failureOf(reason: TurnEndReason, detour: Detour | null, at: number): Failure | undefined {
  switch (reason.kind) {
    case 'completed':
      return undefined
    case 'max-tokens':
      return { kind: 'cut-off' }
    case 'blocked':
      return { kind: 'rejected' }
    case 'error':
      return providerFailure(reason.error, detour, at)
    default:
      return { kind: 'interrupted' }
  }
}

/** Some providers quote the API key that they refused, and this text goes to the page and to CI logs. */
export function providerMessage({ message }: LlmFailure): string {
  return head(message.replace(/\bsk-[\w*-]{8,}/g, 'sk-…'), DETAIL_BYTES)
}

function providerFailure(error: LlmFailure, detour: Detour | null, at: number): Failure {
  // A fallback that is broken or out of quota is no reason to stop waiting for the person's own model.
  const passing = isPassing(error.code) || (detour?.over === false && detour.passing)
  const message = providerMessage(error)
  return { kind: 'error', passing, message, at, retryAfterMs: error.providerRetryAfterMs ?? null }
}
