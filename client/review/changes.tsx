// The files that a round or a whole loop changed, each with its diff.
import { type ReactElement, useMemo, useState } from 'react'
import type { FileChange } from '../../core/features/snapshots/state.ts'
import { Refusal } from '../host/calls.ts'
import { useLoaded } from '../host/hooks.ts'
import type { Call } from '../host/types.ts'
import { t } from '../text/translate.ts'
import { Failure, Lines, Verbatim } from '../ui/answer.tsx'
import { Hunks } from '../ui/blocks.tsx'
import { Button, Disclosure } from '../ui/controls.tsx'
import { piecesFor, piecesOf } from './hunks.ts'

const LINES_AT_ONCE = 400
const FILES_AT_ONCE = 50
const FILES_OPEN = 3

interface ChangesProps {
  /** Without a round, the whole loop. */
  of: { id: string; round?: number }
  /** Changes whenever the answer may have. */
  revision: unknown
  call: Call
}

export function LineCounts({ files }: { files: Partial<FileChange>[] }): ReactElement {
  const sum = (key: 'added' | 'removed'): number => files.reduce((total, file) => total + (file[key] ?? 0), 0)
  return (
    <span className="dl-lines">
      <ins>+{sum('added')}</ins> <del>−{sum('removed')}</del>
    </span>
  )
}

export function Paths({ title, paths }: { title: string; paths: string[] }): ReactElement | null {
  if (paths.length === 0) return null
  return (
    <section>
      <h3>{title}</h3>
      <Verbatim text={paths.join('\n')} />
    </section>
  )
}

function Patch({ of, revision, path, call }: ChangesProps & { path: string }): ReactElement {
  const { value: patch, error } = useLoaded(() => call('patch', { ...of, path }), revision)
  const [lines, setLines] = useState(LINES_AT_ONCE)
  const pieces = useMemo(() => piecesOf(path, patch?.text ?? ''), [path, patch])
  const shown = useMemo(() => pieces.slice(0, piecesFor(pieces, lines)), [pieces, lines])
  const count = pieces.slice(shown.length).reduce((total, piece) => total + piece.lines, 0)
  if (!patch) return error ? <Failure error={error} /> : <p>{t('loading')}</p>
  return (
    <>
      {pieces.length > 0 ? <Hunks diffs={shown} /> : <p>{t('file.same')}</p>}
      {count > 0 && <Button label={t('more.lines', { count })} press={() => setLines(2 * lines)} />}
      {count === 0 && patch.cut && <p>{t('file.cut')}</p>}
    </>
  )
}

function File({ file, startsOpen, ...props }: ChangesProps & { file: FileChange; startsOpen: boolean }): ReactElement {
  const [open, setOpen] = useState(startsOpen)
  const label = (
    <>
      <code>{file.path}</code>
      {file.status !== 'modified' && <small>{t(`file.${file.status}`)}</small>}
      {file.kind === 'text' && <LineCounts files={[file]} />}
    </>
  )
  return (
    <Disclosure label={label} open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      {open && (file.kind === 'text' ? <Patch {...props} path={file.path} /> : <p>{t(`file.${file.kind}`)}</p>)}
    </Disclosure>
  )
}

interface ListProps extends ChangesProps {
  /** What is known without snapshots. */
  written?: string[]
  /** Written, but ignored or outside the directory. */
  uncovered: string[]
}

export function Changes({ written = [], uncovered, ...props }: ListProps): ReactElement {
  const { of, revision, call } = props
  const { value: changes, error } = useLoaded(() => call('changes', of), revision)
  const [most, setMost] = useState(FILES_AT_ONCE)
  if (error instanceof Refusal) {
    return (
      <div className="dl-stack">
        <Lines lines={error.lines} />
        {written.length > 0 && <Verbatim text={written.join('\n')} />}
      </div>
    )
  }
  if (!changes) return error ? <Failure error={error} /> : <p>{t('loading')}</p>
  const { files, committed } = changes
  return (
    <div className="dl-files">
      {files.length + uncovered.length === 0 && <p>{t('files.none')}</p>}
      {committed && <p>{t('files.committed')}</p>}
      {files.slice(0, most).map((file, index) => (
        <File key={file.path} {...props} file={file} startsOpen={of.round !== undefined && index < FILES_OPEN} />
      ))}
      {files.length > most && (
        <Button label={t('more.files', { count: files.length - most })} press={() => setMost(4 * most)} />
      )}
      <Paths title={t('files.uncovered')} paths={uncovered} />
    </div>
  )
}
