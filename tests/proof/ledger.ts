// The oracle: walks a log without the fold, and throws at a round that is lost, doubled, unpaid for or run unasked.
import assert from 'node:assert/strict'
import type { Plan } from '../../core/loop/plan.ts'

/** What the proofs' prices make of one unit of money. */
export const TOKENS_PER_COIN = 1000

const OPENER = /^loop:([\w-]+):(\d+):(\d+):\d+:(?:task|again|continue)$/

export function isOpener(id: string): boolean {
  return OPENER.test(id)
}

interface Account {
  id: string
  owner: string
  plan: Plan
  /** Which rounds may open: any, only the one that a pause found running, or none. */
  leave: 'any' | number | 'paused' | 'restarted' | 'ended'
  activeSince: number
  opened: number
  /** The last round with a turn that must count, and the last with one that may. */
  surely: number
  perhaps: number
  finishedParts: Map<string, 'surely' | 'perhaps'>
  commands: number
  chained: boolean
  reworded: boolean
  ranOut?: boolean
  /** Since the last round began, a watched command has changed or a person has asked for a round. */
  woken?: boolean
  seen?: string
  /** The latest round has finished its last part, or has failed. */
  roundOver?: boolean
  /** Steps that may still begin over budget, because they were on their way when it changed. */
  grace: number
}

interface Turn {
  persons: boolean
  /** Steps begun since the model itself paused or ended the loop, unless someone else has halted it since. */
  stepsSinceOwnHalt?: number
  stepAt: number
  /** The loop broke the round off, to send it again. */
  triedAgain?: boolean
  round?: { account: Account; number: number; part: number; steered: boolean }
  /** The loop was paused or ended during this turn. A model that did so itself may go on to explain. */
  halted?: 'by the model' | 'from outside'
}

export class Ledger {
  loop: Account | undefined
  turn: Turn | undefined
  /** People's own turns that were cancelled. */
  cancelledPersons = 0
  #steered = new Set<string>()
  #commands = new Set<string>()
  #reloads: number
  /** The loop that a person's command has halted, until that command is answered. */
  #halting: Account | undefined

  /** Budgets cannot bind while the plugin is not loaded, so each of the `reloads` excuses one step. */
  constructor(rows, header: { id: string; seedLength?: number }, reloads = 0) {
    this.#reloads = reloads
    for (const row of rows) {
      try {
        this.#read(row, row.seq < (header.seedLength ?? 0) ? undefined : header.id)
      } catch (error) {
        throw new Error(`Row ${row.seq}, ${row.type}: ${error.message}`, { cause: error })
      }
    }
  }

  get mayWork(): boolean {
    return this.loop?.leave === 'any' || typeof this.loop?.leave === 'number'
  }

  /** Unlike `mayWork`, this is false once a pause has seen its round out. */
  get going(): boolean {
    return this.loop?.leave === 'any' || (this.mayWork && !this.loop.roundOver)
  }

  /** The least and the most that the loop may claim to have completed. */
  get completed(): [number, number] {
    const { surely, perhaps, opened, chained } = this.loop
    return [Math.max(surely - (chained ? 1 : 0), opened - 1), Math.max(surely, perhaps)]
  }

  #read({ type, data, time }, session: string | undefined) {
    const { loop, turn } = this
    switch (type) {
      case 'command/run':
        if (data.commandId.startsWith('loop-')) this.#fact(JSON.parse(data.args), time, session)
        else if (data.name !== 'loop') this.#commands.add(data.commandId)
        break
      case 'command/done':
        if (!data.commandId.startsWith('loop-') && !this.#commands.has(data.commandId)) this.#halting = undefined
        if (loop && data.kind === 'success' && this.#commands.has(data.commandId)) loop.commands++
        break
      case 'compaction/end':
        if (loop && data.sourceCommandId && data.error?.includes('not smaller')) loop.commands++
        break
      case 'agent/inbox/spliced':
        if (data.target === 'next-step') for (const { id } of data.inserted) this.#steered.add(id)
        break
      case 'turn/start':
        this.turn = { persons: false, stepAt: time }
        break
      case 'step/start':
        turn.stepAt = time
        if (turn.stepsSinceOwnHalt !== undefined) turn.stepsSinceOwnHalt++
        break
      case 'user/message':
        if (isOpener(data.id)) this.#open(data.id)
        else if (turn && data.source.kind === 'user') turn.persons = true
        break
      case 'assistant/message':
        if (turn?.round && data.usage) this.#checkTime(turn)
        break
      case 'turn/end':
        this.#close(data.reason)
        break
      case 'session/end-seed':
        this.turn = undefined
        if (this.mayWork) loop.leave = loop.leave === 'any' ? 'restarted' : 'paused'
        break
    }
  }

  #fact(fact, time: number, session: string | undefined) {
    if (fact.type === 'started') {
      assert.ok(this.loop === undefined || this.loop.leave === 'ended', 'a loop started over a live one')
      this.loop = account(fact, time)
      return
    }
    const { loop, turn } = this
    const running = turn?.round?.account === loop ? turn.round : undefined
    if (fact.type === 'extended') this.#extend(fact, time)
    if (loop.leave === 'ended') return
    if (fact.type === 'skipped' || fact.type === 'edited') loop.woken = true
    if (turn && ['paused', 'ended', 'resumed'].includes(fact.type)) {
      turn.stepsSinceOwnHalt = fact.by === 'model' ? (turn.stepsSinceOwnHalt ?? 0) : undefined
    }
    if (fact.type === 'edited') {
      loop.reworded ||= fact.plan.prompt !== loop.plan.prompt
      if (loop.chained && fact.plan.prompt !== loop.plan.prompt) loop.finishedParts.clear()
      loop.chained ||= fact.plan.parts.length > 1
      Object.assign(loop, { plan: fact.plan, grace: 1 })
    } else if (fact.type === 'dropped' && turn) {
      turn.triedAgain = true
    } else if (fact.type === 'watched') {
      const sight = `${fact.result.exitCode} ${fact.result.output}`
      Object.assign(loop, { woken: loop.woken || sight !== loop.seen, seen: sight })
    } else if (fact.type === 'jumped') {
      loop.activeSince += fact.ms
    } else if (fact.type === 'ran') {
      loop.roundOver = fact.part >= loop.plan.parts.length - 1
    } else if (fact.type === 'resumed') {
      if (fact.by === 'driver') {
        assert.equal(loop.leave, 'restarted', 'the loop resumed by itself')
        assert.equal(loop.plan.onRestart, 'continue', 'the loop continued unasked')
        assert.equal(loop.owner, session ?? loop.owner, 'a fork ran by itself')
      }
      if (running && turn.halted === 'by the model') turn.halted = undefined
      Object.assign(loop, { leave: 'any', owner: fact.session, activeSince: time })
    } else if (fact.type === 'suspended') {
      if (this.mayWork) loop.leave = loop.leave === 'any' ? 'restarted' : 'paused'
      if (running) turn.halted = 'from outside'
    } else if (fact.type === 'paused' && fact.reason === 'user' && running && turn.halted === undefined) {
      loop.leave = running.number
    } else if (fact.type === 'paused' || fact.type === 'ended') {
      if (fact.type === 'ended' && ['completed', 'exhausted'].includes(fact.reason)) {
        assertFinished(loop, limitOf(loop.plan))
      }
      loop.leave = fact.type
      loop.ranOut = ['completed', 'exhausted'].includes(fact.reason)
      if (fact.by === 'human') this.#halting = loop
      if (running) turn.halted = fact.by === 'model' ? (turn.halted ?? 'by the model') : 'from outside'
      if (running && fact.type === 'ended' && fact.by === 'model') loop.perhaps = running.number
    }
  }

  #extend({ rounds: more, session }, time: number) {
    const { loop } = this
    const { rounds, maxRounds } = loop.plan
    loop.plan = { ...loop.plan, rounds: rounds && rounds + more, maxRounds: maxRounds && maxRounds + more }
    if (loop.leave !== 'ended') return
    assert.ok(loop.ranOut, 'a loop that had not run out was extended')
    Object.assign(loop, { leave: 'any', owner: session, activeSince: time })
  }

  #open(id: string) {
    const { loop, turn } = this
    const [, owner, ...numbers] = OPENER.exec(id)
    const [round, part] = numbers.map(Number)
    // The host logs a step some microtasks after any plugin can change it. A command that lands in between is
    // answered later, and finds what it would have found a moment on: a person's turn with the round in it.
    if (this.#steered.has(id) && this.#halting?.id === owner) {
      turn.round = { account: this.#halting, number: round, part, steered: true }
      turn.halted = 'from outside'
      return
    }
    assert.equal(owner, loop.id, 'a round of an earlier loop ran')
    assert.ok(loop.leave === 'any' || loop.leave === round, `round ${round} ran in a loop that was ${loop.leave}`)
    assert.equal(turn.round, undefined, 'two rounds ran in one turn')
    assert.ok(round >= loop.opened, `round ${round} ran after round ${loop.opened}`)
    assert.notEqual(loop.finishedParts.get(`${round}:${part}`), 'surely', `round ${round} was doubled`)
    assert.ok(round <= (limitOf(loop.plan) || Infinity), `round ${round} was one too many`)
    if (round > loop.opened) {
      assertFinished(loop, round - 1)
      assert.ok(loop.woken || !loop.plan.watch, `round ${round} ran with nothing new to see`)
      loop.woken = false
    }
    Object.assign(loop, { opened: round, roundOver: false })
    turn.round = { account: loop, number: round, part, steered: this.#steered.has(id) }
  }

  /** Tokens and money are for the provider to check. */
  #checkTime({ round: { account: loop, steered }, stepAt }: Turn) {
    // Not the loop's to cancel: a turn that the round was steered into, and one that outlasts the next loop's start.
    if (stepAt - loop.activeSince < (loop.plan.forMs || Infinity) || steered || loop !== this.loop || !this.mayWork)
      return
    assert.ok(loop.grace-- > 0 || this.#reloads-- > 0, 'a step began with the budget of time spent')
  }

  #close(reason) {
    const { round, halted, persons, triedAgain } = this.turn
    this.turn = undefined
    if (round === undefined && persons && reason.kind === 'aborted' && reason.reason.kind === 'user') {
      this.cancelledPersons++
    }
    if (round === undefined) return
    // After a new prompt, the open turn may stand for another part than the one that it was sent for.
    const { plan, reworded } = round.account
    const hasMore = plan.parts.length > (reworded ? 0 : round.part) + 1
    const goesOn = reason.kind === 'max-tokens' || (reason.kind === 'completed' && hasMore)
    round.account.roundOver = !goesOn && !triedAgain
    if (reason.kind !== 'completed') return
    const certainty = halted === undefined ? 'surely' : 'perhaps'
    round.account[certainty] = round.number
    round.account.finishedParts.set(`${round.number}:${round.part}`, certainty)
  }
}

function limitOf({ rounds, maxRounds }: Plan): number {
  return rounds && maxRounds ? Math.min(rounds, maxRounds) : rounds || maxRounds
}

function account({ loop, session, plan }, time: number): Account {
  return {
    id: loop,
    owner: session,
    plan,
    leave: 'any',
    activeSince: time,
    opened: 0,
    surely: 0,
    perhaps: 0,
    finishedParts: new Map(),
    commands: 0,
    chained: plan.parts.length > 1,
    reworded: false,
    grace: 1,
  }
}

function assertFinished(loop: Account, round: number) {
  assert.ok(Math.max(loop.surely, loop.perhaps) >= round, `round ${round} was lost`)
  if (round === 0 || loop.reworded) return
  const { parts } = loop.plan
  for (const [part, { command }] of parts.entries()) {
    assert.ok(command || loop.finishedParts.has(`${round}:${part}`), `part ${part} of round ${round} was lost`)
  }
  assert.ok(loop.commands >= round * parts.filter(({ command }) => command).length, 'a chained command was lost')
}
