// Why a loop is not running, with the button that fixes it.
import type { ReactElement } from 'react'
import type { LoopView } from '../../core/loop/view.ts'
import { act, Refusal } from '../host/calls.ts'
import type { Task } from '../host/hooks.ts'
import type { Call } from '../host/types.ts'
import { t, tell } from '../text/translate.ts'
import { Verbatim } from '../ui/answer.tsx'
import { Reply } from '../ui/blocks.tsx'
import { Button } from '../ui/controls.tsx'
import { isModelsWord } from '../ui/phase.ts'
import type { Field } from './fields.ts'

const BUDGETS: Record<string, Field | undefined> = {
  'why.time': 'forMs',
  'why.tokens': 'maxTokens',
  'why.cost': 'maxCost',
}
const FIXED_BY_EDITING = /^why\.(stalled|repeating|command|file|timeout|check-broken)$/
/** The pill's label already says all that these do. */
const SELF_EVIDENT = /^why\.(interval|watch|user|completed|passed|done|stopped)$/

interface RemedyProps {
  view: LoopView
  task: Task
  call: Call
  edit: () => void
}

export function Remedy({ view, task: { busy, error, run }, call, edit }: RemedyProps): ReactElement | null {
  const { why, detail } = view
  if (!why || (SELF_EVIDENT.test(why.key) && !detail)) return null
  const isRepeated = error instanceof Refusal && tell(error.lines) === tell(why)
  const budget = BUDGETS[why.key]
  async function raise(field: Field): Promise<void> {
    await act(call, { verb: 'edit', fields: { [field]: String(why?.params.more) } })
    await act(call, { verb: 'resume' })
  }
  return (
    <div className="dl-why">
      {!SELF_EVIDENT.test(why.key) && !isRepeated && <p>{tell(why)}</p>}
      {budget && <Button label={t('raise')} busy={busy} press={() => run(() => raise(budget))} />}
      {FIXED_BY_EDITING.test(why.key) && <Button label={t('fix')} busy={busy} press={edit} />}
      {detail && (isModelsWord(view) ? <Reply text={detail} /> : <Verbatim text={detail} />)}
    </div>
  )
}
