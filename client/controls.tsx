// The icons and the two kinds of button that every piece shares.
import type { ButtonHTMLAttributes, MouseEvent, ReactElement } from 'react'
import type { Tone } from './standing.ts'

const ICONS = {
  loop: 'M2 8V7a3.5 3.5 0 0 1 3.5-3.5H13M11 1.2l2.3 2.3L11 5.8M14 8v1a3.5 3.5 0 0 1-3.5 3.5H3M5 14.8l-2.3-2.3L5 10.2',
  pause: 'M5.5 3v10M10.5 3v10',
  stop: 'M4 4h8v8H4z',
  edit: 'M2.5 13.5l.7-3.2 7.9-7.9 2.5 2.5-7.9 7.9zM9 14h5',
  close: 'M3.5 3.5l9 9M12.5 3.5l-9 9',
  check: 'M2.5 8.5l3.7 3.7 7.3-8',
  clock: 'M8 1.5a6.5 6.5 0 1 0 .01 0M8 4.5V8l2.5 1.5',
  alert: 'M8 1.5a6.5 6.5 0 1 0 .01 0M8 4.8v3.7M8 11v.1',
  down: 'M4 6l4 4 4-4',
}

export type IconName = keyof typeof ICONS

export function iconFor(tone: Tone): IconName {
  return tone === 'good' ? 'check' : tone === 'warn' || tone === 'bad' ? 'alert' : 'loop'
}

export function Icon({ name }: { name: IconName }): ReactElement {
  return (
    <svg className="dl-icon" viewBox="0 0 16 16" aria-hidden>
      <path d={ICONS[name]} fill={name === 'stop' ? 'currentColor' : 'none'} />
    </svg>
  )
}

interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  label: string
  /** Shown in place of the label, which becomes the tooltip. */
  icon?: IconName | undefined
  /** Ignores presses but keeps the focus, which `disabled` would drop. */
  busy?: boolean
  press: () => void
}

export function Button({ label, icon, busy, press, ...rest }: ButtonProps): ReactElement {
  // Pause turns into Resume and Stop into Dismiss under the pointer, so a double click must count once.
  const click = (event: MouseEvent): void => {
    if (!busy && event.detail < 2) press()
  }
  const name = icon ? { 'aria-label': label, title: label } : {}
  return (
    <button
      type="button"
      className={icon ? 'dl-tool' : 'dl-button'}
      aria-disabled={busy}
      onClick={click}
      {...name}
      {...rest}
    >
      {icon ? <Icon name={icon} /> : label}
    </button>
  )
}
