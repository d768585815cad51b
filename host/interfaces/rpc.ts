// Serves the page's typed calls.
import type { Context } from '@deepseek-ai/cordis'
import type { Agent } from '@deepseek-ai/dsh-agent'
import { TypertRemoteService } from '@deepseek-ai/dsh-typert-protocol'
import type { TypertRegistry } from '@deepseek-ai/dsh-typert-registry'
import { parse } from '../../core/command/grammar/index.ts'
import { editArguments } from '../../core/command/requests.ts'
import { DESCRIPTORS, type Input, type Method, NAMESPACE, type Output, PACKAGE } from '../../core/command/rpc.ts'
import { statusOf } from '../../core/command/status.ts'
import { reportOf, summariesOf, viewOf } from '../../core/loop/report.ts'
import { isAnswer } from '../../core/text/answer.ts'
import type { Host } from '../host.ts'
import type { Caller } from '../verbs/call.ts'
import type { Operations } from '../verbs/operations.ts'
import { changesOf, patchOf, previewOf } from '../verbs/snapshots.ts'

type Methods = { [Name in Method]: (agent: Agent, request: Input<Name>) => Output<Name> | Promise<Output<Name>> }

const PATCH_BYTES = 2e6

function methodsOf(host: Host, operations: Operations): Methods {
  const { log, clock, recorders } = host
  return {
    act(agent, action) {
      const caller: Caller = { agent, by: 'human', via: 'page', signal: new AbortController().signal }
      const intent = action.verb === 'edit' ? parse(editArguments(action.fields)) : action
      return isAnswer(intent) ? intent : operations.run(caller, intent)
    },
    status: (agent) => statusOf(log.read(agent.session), agent.id, clock.now()),
    async report(agent, { id }) {
      const history = log.historyOf(agent.session, id)
      await recorders.complete(agent, history)
      return {
        ...reportOf(history),
        view: history ? viewOf(history) : null,
        endedAt: history?.endedAt ?? null,
        redoes: history?.ledger.target({ kind: 'redo', force: false }).rounds ?? [],
      }
    },
    changes: (agent, subject) => changesOf(host, agent, subject),
    patch: (agent, { path, ...subject }) => patchOf(host, agent, subject, PATCH_BYTES, [path]),
    undoPreview: (agent, { to }) => previewOf(host, agent, { verb: 'undo', to }),
    history: ({ session }) => summariesOf(log.history(session)),
    round(agent, { id, round }) {
      const tally = log.historyOf(agent.session, id)?.rounds.find((each) => each.round === round)
      return tally ? { reply: tally.reply } : null
    },
  }
}

export function serveRpc(host: Host, operations: Operations): void {
  class LoopService extends TypertRemoteService {
    constructor(ctx: Context) {
      super(ctx, NAMESPACE)
      Object.assign(this, methodsOf(host, operations))
    }
  }
  host.ctx.inject(['typert'], async (scope) => {
    await scope.plugin(LoopService)
    const model = { services: [], events: [], objects: [] }
    const registry = scope.typert as TypertRegistry
    registry.register({ package: PACKAGE, face: 'host', schemas: [], model, invocations: DESCRIPTORS as never })
  })
}
