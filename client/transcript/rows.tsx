// The loop's rows in the transcript: what was typed, where each round begins, and what happened.
import { type ReactElement, useState } from 'react'
import type { LoopView } from '../../core/loop/view.ts'
import type { Line, Sentence } from '../../core/text/answer.ts'
import { describeSpend } from '../../core/loop/describe.ts'
import type { SessionProps } from '../host/types.ts'
import { t } from '../text/translate.ts'
import { Lines, Verbatim } from '../ui/answer.tsx'
import { Button, Disclosure, Icon, iconFor, UserText } from '../ui/controls.tsx'
import { focusComposer } from '../ui/hooks.ts'
import type { Command, Message } from './nodes.ts'

interface CommandProps extends SessionProps {
  node: { data: Command }
}

interface ToolProps {
  toolName: string
  /** Has no content until the call is answered. */
  block: { content?: readonly { text?: string }[]; isError?: boolean; call?: { argsRaw: string } | null }
}

export const TOOLS = ['loop_start', 'loop_status', 'loop_next', 'loop_done']

/** The style sheet folds the host's wrapper away around this, which would otherwise leave a gap. */
export function NoRow(): ReactElement {
  return <i className="dl-nothing" />
}

export function MessageRow({ node: { data } }: { node: { data: Message } }): ReactElement {
  const { kind, round, part } = data
  const opens = kind === 'task' || kind === 'again'
  const notes = opens ? [t('round', { round }), part > 0 && t('part', { part: part + 1 })] : [t(kind)]
  return (
    <Disclosure
      icon="loop"
      label={notes.filter(Boolean).join(' · ')}
      className={opens ? 'dl dl-round' : 'dl'}
      data-whole={data.whole || undefined}
    >
      <Verbatim text={data.text} />
    </Disclosure>
  )
}

/** A call that changed the loop is told by its fact, so only questions and refusals need a row. */
export function ToolRow({ toolName, block: { content, isError, call } }: ToolProps): ReactElement {
  const text = content?.map((part) => part.text ?? '').join('')
  if (!text || !(isError || toolName === 'loop_status' || JSON.parse(call?.argsRaw || '{}').dry_run)) return <NoRow />
  return (
    <Disclosure icon="loop" label={t(isError ? 'declined' : 'asked')} className="dl">
      <Verbatim text={text} />
    </Disclosure>
  )
}

function is(line: Line | undefined, key: string): line is Sentence {
  return line !== undefined && 'key' in line && line.key === key
}

/** An ending inside a round is written before the round's last step is counted, which only the view has. */
function withFinalSpend(lines: Line[], time: number, view: LoopView | null | undefined): Line[] {
  const [opening] = lines
  const isLatestEnding = view?.phase === 'ended' && time > view.startedAt && is(opening, 'status.ended')
  if (!isLatestEnding || opening.params.done !== view.completed) return lines
  return lines.map((line) => (is(line, 'status.spend') ? describeSpend(view, time) : line))
}

export function CommandRow(props: CommandProps): ReactElement {
  const { node, useProjection } = props
  const view = useProjection('loop')
  const { typed, lines, text, tone, time } = node.data
  return (
    <div className="dl dl-command">
      {typed && (
        <div className="dl-echo">
          <UserText text={typed} host={props} whole />
        </div>
      )}
      {(lines ?? text) && (
        <div className="dl-row" data-tone={tone} data-ending={is(lines?.[0], 'status.ended') || undefined}>
          <Icon name={iconFor(tone)} />
          <div>
            {!lines && text && <StoredText text={text} />}
            {tone === 'bad' && typed ? (
              <Refused {...props} typed={typed} lines={lines ?? []} />
            ) : (
              lines && <Lines lines={withFinalSpend(lines, time, view)} />
            )}
          </div>
        </div>
      )}
    </div>
  )
}

/** Hands the typed line, or one that is offered in its place, to the composer, and can give back what was there. */
function Refused({
  typed,
  lines,
  useInput,
  inputActions,
}: SessionProps & { typed: string; lines: Line[] }): ReactElement {
  const draft = useInput((input) => input.draft)
  const [replaced, setReplaced] = useState('')
  function put(text: string): void {
    // Focus that comes afterwards would put the caret back at the start.
    focusComposer()
    inputActions.setDraft(text)
  }
  function offer(line: string): void {
    setReplaced(replaced || draft.trim())
    put(line)
  }
  function giveBack(): void {
    put(replaced)
    setReplaced('')
  }
  return (
    <>
      <Lines lines={lines} offer={offer} />
      <Button label={t('reuse')} press={() => offer(typed)} />{' '}
      {replaced && <Button label={t('draft')} press={giveBack} />}
    </>
  )
}

function StoredText({ text }: { text: string }): ReactElement {
  return /^[{[]|^null$/.test(text) ? <Verbatim text={text} /> : <p>{text}</p>
}
