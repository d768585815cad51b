// The Loop tab: loads the session's latest loop, or an earlier one, for review.
import { type ReactElement, useMemo, useState } from 'react'
import { useConnected, useLoaded, useView } from '../host/hooks.ts'
import { t } from '../text/translate.ts'
import { Failure } from '../ui/answer.tsx'
import { Button, plainPrompt } from '../ui/controls.tsx'
import { formatMoment } from './figures.ts'
import { Review, type TabProps } from './review.tsx'

/** The tabs share one scroller, which the chat leaves at its end. */
function showTop(element: HTMLElement | null): void {
  element?.scrollIntoView()
}

export function LoopTab(props: TabProps): ReactElement {
  const { call } = props
  const live = useView(props)
  const connected = useConnected(props.connection)
  const [chosen, choose] = useState<string>()
  const id = chosen ?? live?.id
  const revision = useMemo(() => [id, live, connected], [id, live, connected])
  const { value, error, reload } = useLoaded(() => Promise.all([call('report', { id }), call('history', {})]), revision)
  const [report, loops = []] = value ?? []
  const isLatest = report?.view?.id === live?.id
  const view = isLatest ? live : report?.view
  function pick(loop: string): void {
    choose(loop === live?.id ? undefined : loop)
    reload()
  }
  if (!connected) {
    return (
      <div className="dl dl-report" role="status">
        <h2>{t('offline')}</h2>
        <p>{t('offline.hint')}</p>
      </div>
    )
  }
  return (
    <div className="dl dl-report" ref={showTop}>
      {loops.length > 1 && (
        <select aria-label={t('history')} value={id} onChange={({ target }) => pick(target.value)}>
          {loops.toReversed().map((loop) => (
            <option key={loop.id} value={loop.id}>
              {t('history.entry', {
                loop: loop.loop,
                time: formatMoment(loop.startedAt, t('language')),
                prompt: plainPrompt(loop.prompt),
              })}
            </option>
          ))}
        </select>
      )}
      <Failure error={error} />
      {error && <Button label={t('reload')} press={reload} />}
      {view && report ? (
        <Review key={view.id} {...props} view={view} report={report} isLatest={isLatest} reload={reload} />
      ) : (
        !error && <p>{t('loading')}</p>
      )}
    </div>
  )
}
