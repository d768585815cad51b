// Other people's text in the host's own blocks: a command's output, a reply in Markdown, and a diff.
import {
  type Diff,
  DiffBlock,
  extractMarkdownPlainText,
  MarkdownText,
  TerminalBlock,
} from '@deepseek-ai/dsh-client-ui-primitives'
import type { ReactElement } from 'react'
import { orElse } from '../compat.ts'
import { t } from '../text/translate.ts'
import { Verbatim } from './answer.tsx'

const Terminal = orElse(TerminalBlock, ({ output }) => <Verbatim text={output} />)
const Markdown = orElse(MarkdownText, ({ text }) => <Verbatim text={text} />)
const Differences = orElse(DiffBlock, ({ diffs }) => <Verbatim text={diffs.map((diff) => diff.newText).join('\n')} />)

export const plainText = orElse(extractMarkdownPlainText, (markdown) => markdown)

/** Made once for each language, since new labels would have a reply parsed again. */
const labels: Record<string, object> = {}

function labelsOf(): object {
  const expand = (count: number): string => t('block.expand', { count })
  const toolbarLabels = { codeLabel: t('block.code'), wrapLabel: t('block.wrap'), unwrapLabel: t('block.unwrap') }
  return (labels[t('language')] ??= {
    ...toolbarLabels,
    code: { copyLabel: t('block.copy'), copiedLabel: t('block.copied'), toolbarLabels },
    footnotes: t('block.footnotes'),
    copy: t('block.copy'),
    copied: t('block.copied'),
    collapse: t('block.collapse'),
    collapseAria: t('block.collapse'),
    expand,
    expandAria: expand,
    commandLine: (line: number) => t('block.line', { line }),
    exitCode: (code: number) => t('block.exit', { code }),
    noExitCode: t('block.killed'),
    failed: t('failed'),
    done: t('passed'),
    noOutput: t('block.silent'),
  })
}

/** A block's body scrolls sideways, and not every browser lets the keyboard reach it unasked. */
function letKeyboardScroll(box: HTMLElement | null): void {
  box?.firstElementChild?.lastElementChild?.setAttribute('tabindex', '0')
}

interface OutputProps {
  command: string
  output: string
  exitCode?: number | null
}

export function Output(run: OutputProps): ReactElement {
  return (
    <div className="dl-host" ref={letKeyboardScroll}>
      <Terminal labels={labelsOf()} runStateDot={false} {...run} />
    </div>
  )
}

export function Reply({ text }: { text: string }): ReactElement {
  return (
    <div className="dl-host">
      <Markdown text={text} labels={labelsOf()} variant="compact" />
    </div>
  )
}

export function Hunks({ diffs }: { diffs: Diff[] }): ReactElement {
  return (
    <div className="dl-host" ref={letKeyboardScroll}>
      <Differences diffs={diffs} labels={labelsOf()} maxLines={Infinity} />
    </div>
  )
}
