// Plays one sequence on the stage, checks the promise after each step, and then sees every loop through to its end.
import assert from 'node:assert/strict'
import { setImmediate } from 'node:timers/promises'
import { createUserMessage, freezeMessage } from '@deepseek-ai/dsh-llm'
import type { LoopView } from '../../core/view.ts'
import { RigSession } from '../support/rig-session.ts'
import { isOpener } from './ledger.ts'
import { assertSound, assertTruthful } from './promise.ts'
import type { Sequence } from './sequences.ts'
import { type Outage, Stage } from './stage.ts'

const HOUR = 3_600_000
const MOST_SESSIONS = 3
/** Then the loop is started again, since little more can go wrong with one that has ended. */
const STEPS_AFTER_END = 3
/** Only a failing run waits this long. */
const PATIENCE_MS = Number(process.env.PROOF_PATIENCE_MS ?? 10_000)

class Actor extends RigSession {
  /** The facts behind every command that was answered. */
  promised: string[] = []
  answer: Promise<void> | undefined
  refused = ''
  compacting = 0
  cancels = 0
  restarts = 0

  /** The play decides when to wait. */
  override async settle() {
    return null
  }
}

class Play {
  stage: Stage
  actor: Actor

  constructor(stage: Stage) {
    this.stage = stage
  }

  async open(seed = undefined, meta = {}) {
    const { stage } = this
    const id = `session-${stage.sessions.length}`
    this.actor = new Actor(stage, id)
    stage.sessions.push(this.actor)
    await stage.create(id, seed, meta)
  }

  async wait(moment: Sequence['steps'][number]['at']) {
    if (moment === 'rest') return this.rest()
    if (moment === 'answer') return this.actor.answer
    if (moment.row !== undefined) {
      const { promise, resolve } = Promise.withResolvers<void>()
      let seen = false
      const off = this.stage.ctx.on(
        'session/event',
        (_, { type }) => type === moment.row && resolve(void (seen = true)),
      )
      await Promise.race([promise, this.rest(() => seen)]).finally(off)
    }
    for (let tick = 0; tick < moment.ticks; tick++) await Promise.resolve()
  }

  /** Waits for every session to come to rest with the truth on show. One that never does is stuck. */
  async rest(abandoned = () => false) {
    const { stage } = this
    const deadline = performance.now() + PATIENCE_MS
    const position = () => stage.sessions.map(({ agent }) => agent.session.seq).join()
    for (let before = '', quiet = 0; ; before = position()) {
      const idle = new Set<Actor>()
      for (const actor of stage.sessions) void actor.agent.whenIdle().then(() => idle.add(actor))
      await Promise.all(stage.sessions.map(({ agent }) => stage.ctx.sessions.flush(agent.session)))
      await setImmediate()
      if (abandoned()) return
      quiet = before === position() ? quiet + 1 : 0
      const late = performance.now() > deadline
      if (quiet < 2 && !late) continue
      this.check()
      try {
        for (const actor of stage.sessions) this.#assertAtRest(actor, idle.has(actor))
        return
      } catch (error) {
        if (late) throw error
        if (quiet > 5) await Bun.sleep(1)
      }
    }
  }

  #assertAtRest(actor: Actor, idle: boolean) {
    const { stage } = this
    const holds = [...stage.holds].filter(({ session }) => session === actor.id)
    assert.ok(
      idle || holds.some(({ kind }) => kind !== 'command' && kind !== 'subagent'),
      'the agent never came to rest',
    )
    assert.equal(actor.answer, undefined, 'a command was never answered')
    const { view } = actor
    if (view === null) return
    const excuses = stage.excuses.get(actor.id) ?? new Set()
    assertTruthful(actor, view, {
      ledger: stage.ledger(actor.id),
      idle,
      holds,
      excuses,
      personCompacts: actor.compacting > 0,
    })
    if (view.phase === 'running' || view.phase === 'waiting') excuses.clear()
  }

  check() {
    const { stage } = this
    assert.deepEqual(stage.breaches, [])
    assert.deepEqual(
      stage.warnings.filter((warning) => /^loop:|invariant/i.test(warning) && !/without compaction/.test(warning)),
      [],
    )
    for (const actor of stage.sessions) {
      const ledger = stage.ledger(actor.id)
      assertSound(actor, ledger)
      assert.ok(ledger.cancelledPersons <= actor.cancels, "the loop cancelled a person's turn")
    }
  }

  async type(line: string) {
    const { actor, stage } = this
    await actor.answer
    const { ctx } = stage
    const { session } = actor.agent
    const from = session.seq
    const answered = ({ kind, text }) => {
      actor.refused = kind === 'error' ? text : ''
      if (stage.ctx !== ctx || stage.dying === 'kill' || kind !== 'success') return
      const facts = session.events.slice(from).filter(({ data }) => data.commandId?.startsWith('loop-') && data.args)
      actor.promised.push(
        ...facts.filter(({ data }) => JSON.parse(data.args).by === 'human').map(({ data }) => data.commandId),
      )
    }
    const threw = (error) => void (stage.ctx === ctx && !stage.dying && stage.breaches.push(`${line}: ${error.stack}`))
    const answer = actor
      .type(line)
      .then(answered, threw)
      .finally(() => {
        if (actor.answer === answer) actor.answer = undefined
      })
    actor.answer = answer
  }

  release() {
    for (const hold of this.stage.holds) if (hold.session === this.actor.id) hold.release()
  }

  compact() {
    const { actor } = this
    actor.compacting++
    // A chained /compact fails while this one runs.
    this.stage.excuse(actor.id, 'error')
    void actor
      .type('/compact')
      .catch(() => {})
      .finally(() => actor.compacting--)
  }

  say(how: 'queue' | 'steer') {
    this.actor.agent[how === 'queue' ? 'followup' : 'steer'](personsMessage())
  }

  /** As a cancel or a kill leaves a person's message: in the inbox, with the agent asleep. */
  park() {
    this.actor.agent.inbox.append('next-turn', personsMessage())
  }

  /** Gets a round into the inbox, behind a person's turn that takes its time. */
  async jam() {
    this.cancel()
    await this.type('/loop pause')
    await this.rest()
    this.park()
    this.stage.holdNextRequest()
    await this.type('/loop resume')
  }

  cancel() {
    this.actor.cancels++
    this.stage.excuse(this.actor.id, 'interrupted')
    this.actor.agent.cancel({ kind: 'user' }, { keepInbox: true })
  }

  /** What the web host does for the queue's buttons, on the loop's round if one is there. */
  editQueue(how: 'remove' | 'edit' | 'steer') {
    const { agent, id } = this.actor
    const message = agent.inbox.nextTurn.find((queued) => isOpener(queued.id)) ?? agent.inbox.nextTurn[0]
    if (message === undefined || (how === 'steer' && agent.status !== 'running')) return
    if (how === 'edit') {
      agent.inbox.replace(message.id, freezeMessage({ ...message, content: [{ type: 'text', text: 'Edited' }] }))
      return
    }
    agent.inbox.remove(message.id)
    if (how === 'steer') agent.steer(message)
    else if (isOpener(message.id)) this.stage.excuse(id, 'interrupted')
  }

  advance(ms: number) {
    this.stage.clock.advance(ms)
  }

  /** Branches after the last finished turn, as the web host does, and goes on in the fork. */
  async fork() {
    const { rows, id, cancels } = this.actor
    const end = rows.findLastIndex(({ type }) => type === 'turn/end')
    if (end === -1 || this.stage.sessions.length === MOST_SESSIONS) return
    const next = rows.findIndex(({ type }, index) => index > end && type === 'turn/start')
    const seed = rows.slice(0, next === -1 ? rows.length : next)
    await this.open(seed, { parentSession: id, seedLength: seed.length })
    this.actor.cancels = cancels
    this.stage.excuse(this.actor.id, 'forked')
  }

  switch() {
    const { sessions } = this.stage
    this.actor = sessions[(sessions.indexOf(this.actor) + 1) % sessions.length]
  }

  async reload() {
    this.stage.reloads++
    await this.stage.unload()
    await this.stage.load()
  }

  async restart(how: Outage) {
    const { stage } = this
    await stage.reboot(how)
    for (const actor of stage.sessions) {
      actor.answer = undefined
      const kept = new Set(actor.rows.map(({ data }) => data.commandId))
      assert.ok(
        actor.promised.every((id) => kept.has(id)),
        'an answered command was forgotten',
      )
      if (++actor.restarts >= 3 || actor.view?.onRestart !== 'continue') stage.excuse(actor.id, 'restart')
    }
  }

  /** Does what each pause says, and nothing else. */
  async finish() {
    const { stage } = this
    stage.calm = true
    for (const hold of stage.holds) hold.release()
    for (const actor of stage.sessions) {
      this.actor = actor
      for (let tries = 0; ; tries++) {
        await this.rest()
        const { view } = actor
        if (view === null || view.phase === 'ended') break
        assert.ok(tries < 20, 'the loop never ended')
        if (view.phase === 'waiting') this.advance(HOUR)
        else for (const line of remedy(view, actor.refused)) await this.type(line)
      }
      const { reason, completed, rounds } = actor.view ?? {}
      if (reason !== 'completed' && reason !== 'exhausted') continue
      const extra = stage.ledger(actor.id).loop.cutShort && completed === rounds + 1
      assert.ok(completed === rounds || extra, `ended with ${completed} of ${rounds} rounds`)
    }
  }

  /** Gives an endless loop an end, before the model stops holding it back. */
  async limit() {
    for (const actor of this.stage.sessions) {
      this.actor = actor
      const { view } = actor
      if (view?.rounds === 0 && view.phase !== 'ended') await this.type(`/loop edit --rounds ${view.completed + 2}`)
      await actor.answer
    }
  }
}

function remedy({ reason, why }: LoopView, refused: string): string[] {
  if (reason === 'budget' || refused.includes('budget of'))
    return ['/loop edit --max-tokens 1m --max-cost 1000 --for 0', '/loop resume']
  return why.key === 'why.command' ? ['/loop edit Task', '/loop resume'] : ['/loop resume']
}

function personsMessage() {
  return createUserMessage({ content: [{ type: 'text', text: 'A word from a person' }], source: { kind: 'user' } })
}

function describeLog({ id, rows, view }: Actor): string {
  const quiet = /^(assistant\/chunk|request\/|step\/end|command\/done)/
  const lines = rows
    .filter(({ type }) => !quiet.test(type))
    .map(({ seq, type, data }) => {
      const { plan: _plan, policy: _policy, ...fact } = data.commandId?.startsWith('loop-') ? JSON.parse(data.args) : {}
      const brief = {
        ...data,
        inserted: data.inserted?.map((message) => message.id),
        content: undefined,
        message: undefined,
      }
      return `${seq} ${type} ${JSON.stringify(fact.type ? fact : brief).slice(0, 150)}`
    })
  return [`${id}: ${view?.phase} ${view?.reason} ${view?.detail}`, ...lines.slice(-40)].join('\n')
}

export async function play({ parked, start, steps, ...script }: Sequence): Promise<void> {
  await using stage = new Stage(script)
  await stage.boot()
  const game = new Play(stage)
  await game.open()
  try {
    if (parked) game.park()
    await game.type(start)
    let stepsSinceEnd = 0
    for (const { at, deed } of steps) {
      stepsSinceEnd = game.actor.view?.phase === 'ended' ? stepsSinceEnd + 1 : 0
      if (stepsSinceEnd > STEPS_AFTER_END) await game.type(start)
      await game.wait(at)
      const done = game[deed.do](deed.how)
      if (done !== undefined) await done
      game.check()
    }
    await game.rest()
    await game.limit()
    await game.finish()
  } catch (error) {
    const logs = stage.sessions.filter(({ agent }) => agent !== undefined).map(describeLog)
    throw new Error([error.message, ...logs].join('\n\n'), { cause: error })
  }
}
