// The host's buttons, icons and dialogs, as every piece uses them.
import * as host from '@deepseek-ai/dsh-client-ui-primitives'
import { type ComponentProps, createElement, type MouseEvent, type ReactElement, type ReactNode } from 'react'
import { orElse } from '../compat.ts'
import type { SessionProps } from '../host/types.ts'
import { t } from '../text/translate.ts'
import type { Tone } from './phase.ts'

const ICONS = {
  loop: host.IconRefreshOutlineRegular,
  pause: host.IconPauseOutlineRegular,
  stop: host.IconStopFillRegular,
  edit: host.IconEditOutlineRegular,
  close: host.IconCloseOutlineRegular,
  check: host.IconCheckOutlineRegular,
  clock: host.IconClockOutlineRegular,
  alert: host.IconWarningOutlineRegular,
  down: host.IconChevronDownOutlineRegular,
}

const Blank = (): null => null

type IconName = keyof typeof ICONS

export function iconFor(tone: Tone): IconName {
  return tone === 'good' ? 'check' : tone === 'warn' || tone === 'bad' ? 'alert' : 'loop'
}

export function Icon({ name, size = 14 }: { name: IconName; size?: number }): ReactElement {
  return createElement(orElse(ICONS[name], Blank), { size, className: 'dl-icon' })
}

export function Dot({ tone }: { tone: Tone }): ReactElement {
  return <i className="dl-dot" data-tone={tone} />
}

/** For places outside a session, where the host cannot draw a mention, and for those that take only text. */
export function plainPrompt(prompt: string): string {
  return prompt.replace(/@\[([^\]\n]+)\]\(dsh-session:[^)\s]*\)?/g, '@$1')
}

interface UserTextProps {
  text: string
  host: SessionProps
  whole?: true
}

/** A person's own words, with mentions and skills drawn as the host draws them in a message. */
export function UserText({ text, host: { renderFactorySlot }, whole }: UserTextProps): ReactNode {
  return renderFactorySlot?.('conversation.user.text', { text, facts: {}, ellipsis: !whole }) ?? plainPrompt(text)
}

interface ButtonProps extends ComponentProps<typeof host.Button> {
  label: string
  /** Shown in place of the label, which becomes the tooltip. */
  icon?: IconName | undefined
  /** Ignores presses but keeps the focus, which `disabled` would drop. */
  busy?: boolean
  /** Each click of a double click is a press. */
  repeats?: boolean
  press?: () => void
}

export function Button({ label, icon, busy, repeats, press, ...rest }: ButtonProps): ReactElement {
  // Pause turns into Resume and Stop into Dismiss under the pointer, so a double click must count once.
  const click = (event: MouseEvent): void => {
    if (!busy && (repeats || event.detail < 2)) press?.()
  }
  const look = icon && ({ variant: 'ghost', className: 'dl-tool', 'aria-label': label, title: label } as const)
  return (
    <host.Button variant="outline" size="sm" aria-disabled={busy} onClick={click} {...look} {...rest}>
      {icon ? <Icon name={icon} /> : label}
    </host.Button>
  )
}

interface DisclosureProps extends ComponentProps<'details'> {
  icon?: IconName
  label: ReactNode
}

export function Disclosure({ icon, label, children, ...rest }: DisclosureProps): ReactElement {
  return (
    <details {...rest}>
      <summary>
        {icon && <Icon name={icon} />}
        {label}
        <Icon name="down" />
      </summary>
      {children}
    </details>
  )
}

interface DialogProps {
  title: string
  wide?: boolean
  close: () => void
  actions: ReactNode
  children: ReactNode
}

export function Dialog({ title, wide, close, actions, children }: DialogProps): ReactElement {
  const className = wide ? 'dl-dialog dl-wide' : 'dl-dialog'
  const footer = <div className="dl dl-actions">{actions}</div>
  return (
    <host.Modal open title={title} closeLabel={t('close')} onClose={close} footer={footer} className={className}>
      <div className="dl dl-stack" role="group" aria-label={title} tabIndex={0}>
        {children}
      </div>
    </host.Modal>
  )
}
