// `--context fresh`: drops the loop's earlier rounds from the model's context, with no model call.
import type { Context } from '@deepseek-ai/cordis'
import type {} from '@deepseek-ai/dsh-compaction'
import type { Message } from '@deepseek-ai/dsh-llm'
import type { Session } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-token-meter'
import { ownStretches } from '../core/context.ts'
import { textOf } from '../core/fold/rows.ts'
import type { Loop } from '../core/state.ts'
import { head } from '../core/text.ts'
import { handOver } from '../core/wording/rounds.ts'
import { contextNodes, optional, replacement } from './compat.ts'
import { aside } from './messages.ts'

const HAND_OVER_BYTES = 2000

export function forgetRounds(ctx: Context, session: Session, loop: Loop): void {
  const meter = optional(ctx, 'tokenMeter')
  if (meter === undefined) throw new Error('--context fresh needs the tokenMeter service')
  for (const stretch of ownStretches(loop, contextNodes(session))) {
    const seqs = stretch.map(({ seq }) => seq)
    const messages = stretch.flatMap(({ message }) => message ?? [])
    const range = { start: seqs[0] ?? 0, end: seqs.at(-1) ?? 0 }
    const shadowedTokenCount = messages.reduce((sum, message) => sum + meter.estimateMessage(message), 0)
    // The host's token count expects this row directly before the replacement.
    session.append('compaction/prune', { shadowedRange: range, shadowedSeqs: seqs, shadowedTokenCount })
    session.append('user/message', aside(session, loop, 'memo', memoFor(messages)), {
      surfaceOp: replacement(session, range),
      sourceEventSeqs: seqs,
    })
  }
}

/** An attempt that failed before any reply passes on the hand-over that it was given. */
function memoFor(messages: readonly Message[]): string {
  const source = messages.findLast(
    ({ id, role, content }) => id.endsWith(':memo') || (role === 'assistant' && textOf(content).trim() !== ''),
  )
  const text = textOf(source?.content ?? []).trim()
  return source?.role === 'user' ? text : handOver(head(text, HAND_OVER_BYTES))
}
