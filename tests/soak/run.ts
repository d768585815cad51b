// `npm run soak`: kills the real host under several loops at once. SOAK_KILLS and SOAK_SEED vary it.
import * as fc from 'fast-check'
import { type KillSignal, scratchDirectory, startWeb, SUMMARY } from '../../harness/web.ts'
import { startJudging, startTrials } from './judging.ts'
import { type Kind, KINDS, Lane, type Verb } from './lane.ts'
import { startSnapshotting } from './snapshotting.ts'
import { isPacking, unfinishedIn } from './stores.ts'
import { startUndoing } from './undoing.ts'

const FULL_SIZE = 200
const PLACES = ['a snapshot', 'a judgement', 'a trial', 'an undo'] as const
/** In turn. Waiting for a place lets the other loops run on, so every other kill comes at a random moment instead. */
const AIMS = PLACES.flatMap((place) => [undefined, place])

type Place = (typeof PLACES)[number]

const kills = Number(process.env.SOAK_KILLS ?? FULL_SIZE)
const seed = Number(process.env.SOAK_SEED ?? Date.now() % 2 ** 31)
const kinds = Object.keys(KINDS) as Kind[]

const kill = fc.record({
  signal: fc.constantFrom<KillSignal>('SIGKILL', 'SIGTERM'),
  /** How far into the place that it is aimed at, or into 400 ms. */
  percent: fc.nat(100),
  /** A command whose answer the signal follows at once. */
  verb: fc.constantFrom<Verb | 'start' | undefined>('pause', 'stop', 'edit', 'start', undefined, undefined),
  target: fc.constantFrom(...kinds),
  continues: fc.array(fc.boolean(), { minLength: kinds.length, maxLength: kinds.length }),
})

await using web = await startWeb()
const workspaces = new Map(kinds.map((kind) => [kind, scratchDirectory()]))
const lanes = new Map<Kind, Lane>()
const undoing = await startUndoing(web)
const [judging, trials] = [await startJudging(web), await startTrials(web)]
const snapshotting = await startSnapshotting(web)
/** How to wait for each place, and about how long the host stays there. */
const targets = {
  'a snapshot': { lane: snapshotting, lastsMs: 100 },
  'a judgement': { lane: judging, lastsMs: 250 },
  'a trial': { lane: trials, lastsMs: 300 },
  'an undo': { lane: undoing, lastsMs: 80 },
}
const tally: Record<string, number> = {}
const landed = new Map<Place, string[]>(PLACES.map((place) => [place, []]))

web.model.compaction = ({ sessionId }) =>
  [...lanes.values()].find(({ session }) => session?.id === sessionId)?.summarise() ?? SUMMARY

function count(what: string) {
  tally[what] = (tally[what] ?? 0) + 1
}

async function start(kind: Kind, continues: boolean[]) {
  const lane = new Lane(web, kind, continues[kinds.indexOf(kind)])
  lanes.set(kind, lane)
  await lane.start(workspaces.get(kind))
}

async function follow(lane: Lane, rebooted: boolean) {
  try {
    if (rebooted) await lane.recover()
    if (!(await lane.advance())) return
    lanes.delete(lane.kind)
    count('loops audited')
  } catch (error) {
    const rows = (await lane.session.rows()).slice(-40)
    for (const { seq, type, data } of rows) console.error(seq, type, JSON.stringify(data).slice(0, 200))
    throw new Error(`The ${lane.kind} loop failed (continues: ${lane.continues}, seed ${seed})`, { cause: error })
  }
}

console.log(`${kills} kills, seed ${seed}`)
const steps = await fc.sample(fc.noBias(kill), { numRuns: kills, seed })
for (const [index, step] of steps.entries()) {
  const { signal, percent, verb, target, continues } = step
  const vacant = kinds.filter((kind) => !lanes.has(kind))
  const last = verb === 'start' ? vacant.pop() : undefined
  await Promise.all(vacant.map((kind) => start(kind, continues)))
  const aim = AIMS[index % AIMS.length]
  if (aim === undefined) {
    void undoing.begin()
    await Bun.sleep(4 * percent)
  }
  if (last !== undefined) await start(last, continues).then(() => count('answered start'))
  else if (verb !== undefined && verb !== 'start' && (await lanes.get(target).tell(verb))) count(`answered ${verb}`)
  if (aim !== undefined) {
    await targets[aim].lane.aim()
    await Bun.sleep((targets[aim].lastsMs * percent) / 100)
  }

  const dead = web.host.kill(signal)
  count(signal)
  for (const lane of lanes.values()) count(`${signal} in ${lane.activity}${lane.continues ? ', continuing' : ''}`)
  await dead
  const diedAt = Date.now()
  const places = new Set<Place>([undoing, judging, trials].flatMap(({ store }) => unfinishedIn(store) ?? []))
  if (isPacking(snapshotting.store)) places.add('a snapshot')
  if (undoing.isTorn()) count(`${signal} with some files of an undo restored and some not`)
  // Lets a request that was already on the wire arrive.
  await Bun.sleep(20)
  for (const lane of lanes.values()) lane.killed()
  web.model.requests.length = web.model.compactions.length = web.model.titles.length = 0

  await web.host.boot()
  await Promise.all([...lanes.values()].map((lane) => follow(lane, true)))
  await undoing.audit()
  await judging.audit()
  if (aim === 'a trial') await trials.audit()
  if (aim === 'a snapshot') await snapshotting.audit()
  if (await judging.wasJudgingAt(diedAt)) places.add('a judgement')
  for (const place of places) landed.get(place).push(signal)
  if ((index + 1) % 10 === 0) console.log(`${index + 1} kills`)
}
await judging.finish()
while (lanes.size > 0) await Promise.all([...lanes.values()].map((lane) => follow(lane, false)))

for (const what of Object.keys(tally).toSorted()) console.log(`${String(tally[what]).padStart(5)}  ${what}`)
for (const [place, signals] of landed) {
  const hard = signals.filter((signal) => signal === 'SIGKILL').length
  console.log(`${String(signals.length).padStart(5)}  landed in ${place}, ${hard} of them SIGKILL`)
}
const missed = PLACES.filter((place) => !landed.get(place).includes('SIGKILL'))
if (kills >= FULL_SIZE && missed.length > 0) throw new Error(`No SIGKILL landed in ${missed.join(' or ')}`)
console.log(`${kills} kills: none stuck, none lost, no answered command forgotten`)
