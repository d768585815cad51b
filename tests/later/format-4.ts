// A stand-in for the later hosts' log migration, written from its specification: format 0 rows in format 4 shapes.

const RENAMED_PLUGINS = { compact: 'compact-checkpoint' }

function laterSource(source) {
  if (source.kind === 'subagent-report') return { ...source, kind: 'agent-message' }
  if (source.kind !== 'plugin') return source
  const { plugin, ...rest } = source
  return { ...rest, kind: RENAMED_PLUGINS[plugin] ?? `plugin:${plugin}` }
}

function laterMessage(message) {
  return { ...message, source: laterSource(message.source) }
}

function laterData({ type, data }) {
  switch (type) {
    case 'user/message':
      return laterMessage(data)
    case 'agent/inbox/spliced':
      return { ...data, inserted: data.inserted.map(laterMessage) }
    case 'assistant/message':
      return { ...data, stream: [] }
    case 'tool/result': {
      const { type: _wrapper, ...result } = data.message.content[0]
      return { ...data, message: { ...data.message, role: 'tool', ...result } }
    }
    case 'request/header': {
      const { system: _nowARow, ...header } = data.header
      return { ...data, header }
    }
    default:
      return data
  }
}

export function laterRow(row) {
  const { start: startSeq, end: endSeq } = row.surfaceOp ?? {}
  return {
    ...row,
    type: row.type.replace('tool/code-dispatch', 'tool/ptc-dispatch'),
    data: laterData(row),
    ...(startSeq !== undefined && { surfaceOp: { op: 'replace', startSeq, endSeq } }),
  }
}

/** Chunks go, the system prompt and the model's selection get rows of their own, and every row is numbered anew. */
export function laterLog(rows) {
  const migrated = rows.flatMap((row) => {
    if (row.type === 'assistant/chunk') return []
    if (row.type !== 'request/header') return [laterRow(row)]
    const { system = '', config } = row.data.header
    const message = { id: `system-${row.seq}`, role: 'system', content: [{ type: 'text', text: system }] }
    return [
      { type: 'model/selection', time: row.time, data: config },
      { type: 'system/message', time: row.time, data: { message: { ...message, source: { kind: 'system-prompt' } } } },
      laterRow(row),
    ]
  })
  return migrated.map((row, seq) => ({ ...row, seq }))
}
