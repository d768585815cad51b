// One loop's review: its headline, charts and rounds, and the dialogs that they open.
import { type ReactElement, useState } from 'react'
import type { Output } from '../../core/command/rpc.ts'
import type { LoopView } from '../../core/loop/view.ts'
import type { Key, Line } from '../../core/text/answer.ts'
import { act } from '../host/calls.ts'
import { useTask } from '../host/hooks.ts'
import type { SessionProps } from '../host/types.ts'
import { t } from '../text/translate.ts'
import { Failure, Lines } from '../ui/answer.tsx'
import { Button, Dialog } from '../ui/controls.tsx'
import { Changes } from './changes.tsx'
import { Charts } from './chart.tsx'
import { Headline } from './headline.tsx'
import { Round } from './round.tsx'
import { RoundTable } from './table.tsx'
import { UndoDialog } from './undo.tsx'

export interface TabProps extends SessionProps {
  openView: (view: string, focus: string) => void
  /** Scrolls the transcript, once it is on screen, to the turn that the row `seq` opens. */
  showTurn: (turn: number, seq: number) => Promise<void>
}

interface ReviewProps extends TabProps {
  view: LoopView
  report: Output<'report'>
  /** Only the latest loop can be undone. */
  isLatest: boolean
  reload: () => void
}

/** The headline and the Redo button say these, and only for as long as they are true. */
const SHOWN_ANYWAY = new Set<Key>(['undo.paused', 'undo.redo'])

export function Review(props: ReviewProps): ReactElement {
  const { view, report, isLatest, reload, call } = props
  const { rounds } = report
  const [opened, open] = useState<number | 'changes'>()
  const [undoTo, askToUndo] = useState<number>()
  const [said, setSaid] = useState<Line[]>([])
  const { busy, error, run } = useTask()
  const at = rounds.findIndex(({ round }) => round === opened)
  const [previous, record, next] = [rounds[at - 1], rounds[at], rounds[at + 1]]
  const canUndo = isLatest && view.snapshots !== 'off'
  // A round that the loop itself undid is not one click from coming back.
  const canRedo = canUndo && rounds.some(({ round, verdict }) => verdict !== 'undone' && report.redoes.includes(round))
  const lastChange = rounds.findLast(({ undone, filesChanged }) => !undone && filesChanged > 0)?.round ?? 0

  /** Of undone rounds too, since no undo takes these back. */
  function uncoveredAfter(last: number): string[] {
    return [...new Set(rounds.flatMap(({ round, uncovered }) => (round > last ? uncovered : [])))]
  }
  function restored(lines: Line[]): void {
    setSaid(lines.filter((line) => !('key' in line && SHOWN_ANYWAY.has(line.key))))
    askToUndo(undefined)
    open(undefined)
    reload()
  }
  function showInTranscript(turn: number, seq: number): void {
    props.openView('chat', '')
    void props.showTurn(turn, seq)
  }

  return (
    <>
      <Headline {...props}>
        {view.snapshots !== 'off' && <Button label={t('changes.show')} press={() => open('changes')} />}
      </Headline>
      <div role="status" className="dl-stack">
        <Lines lines={said} />
        {canRedo && (
          <Button label={t('redo')} busy={busy} press={() => run(() => act(call, { verb: 'redo' }).then(restored))} />
        )}
      </div>
      <Failure error={error} />
      {rounds.length === 0 ? (
        <p>{t('empty')}</p>
      ) : (
        <>
          <Charts records={rounds} measure={view.measure} open={open} />
          <RoundTable records={rounds} open={open} />
        </>
      )}
      {opened === 'changes' && (
        <Dialog
          wide
          title={t('changes.all')}
          close={() => open(undefined)}
          actions={canUndo && lastChange > 0 && <Button label={t('undo.all')} press={() => askToUndo(0)} />}
        >
          <Changes of={{ id: view.id }} revision={view.revision} uncovered={uncoveredAfter(0)} call={call} />
        </Dialog>
      )}
      {record && (
        <Dialog
          wide
          title={t('round', { round: record.round })}
          close={() => open(undefined)}
          actions={
            <>
              <Button label={t('previous')} busy={!previous} repeats press={() => open(previous?.round)} />
              <Button label={t('following')} busy={!next} repeats press={() => open(next?.round)} />
              {record.turn !== null && (
                <Button
                  label={t('transcript')}
                  press={() => showInTranscript(record.turn as number, record.seq as number)}
                />
              )}
              {canUndo && lastChange > record.round && (
                <Button label={t('undo.here')} press={() => askToUndo(record.round)} />
              )}
              {canUndo && lastChange === record.round && (
                <Button label={t('undo.this')} press={() => askToUndo(record.round - 1)} />
              )}
            </>
          }
        >
          <Round key={record.round} view={view} record={record} call={call} />
        </Dialog>
      )}
      {undoTo !== undefined && (
        <UndoDialog
          to={undoTo}
          view={view}
          uncovered={uncoveredAfter(undoTo)}
          cancel={() => askToUndo(undefined)}
          done={restored}
          call={call}
        />
      )}
    </>
  )
}
