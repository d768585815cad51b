// A loop's view and a session list, for tests that need no host.
import type { SessionList, SessionRow } from '../../client/host/types.ts'
import { addWords } from '../../client/text/translate.ts'
import { WORDS } from '../../client/text/words.ts'
import { present } from '../../core/loop/present.ts'
import type { LoopView } from '../../core/loop/view.ts'
import { foldAll, started } from '../core/rows.ts'

addWords({
  register() {},
  bind: () => (word, params) => WORDS[word][0].replace(/\{(\w+)\}/g, (_, name) => params[name]),
})

export function view(fields: Partial<LoopView> = {}): LoopView {
  return { ...present(foldAll([started({ rounds: 5 })])), id: 'one', startedAt: 1000, activeSince: 1000, ...fields }
}

export function sessionList(loop: LoopView | null, fields?: Partial<SessionRow>): SessionList {
  return { ids: ['s'], byId: { s: { displayTitle: 'Title', projectionValues: { loop }, ...fields } } }
}
