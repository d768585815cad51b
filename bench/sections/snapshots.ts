// Snapshots of real trees, against git on the same trees: projects that are named, and software that is installed.
import { cpSync, existsSync, lstatSync, readdirSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { basename, delimiter, join } from 'node:path'
import { execa } from 'execa'
import { scratchDirectory } from '../../harness/cleanup.ts'
import { ROOT } from '../../harness/paths.ts'
import { LIMITS } from '../../host/snapshots/index.ts'
import { count, type Figure, middle, size, time } from '../figure.ts'
import type { FirstTimings } from '../node/first-snapshot.ts'
import type { RoundTimings } from '../node/snapshots.ts'
import { scaled } from '../scale.ts'

const PROJECTS = (process.env.BENCH_PROJECTS ?? '').split(delimiter).filter(Boolean)
const SIZES = (process.env.BENCH_FILES ?? scaled('10000,100000', '200')).split(',').filter(Boolean).map(Number)
const SOURCES = process.env.BENCH_TREES?.split(delimiter) ?? [
  join(ROOT, 'node_modules'),
  '/usr/include',
  '/usr/share',
  '/usr/local',
  '/usr/lib',
]
/** One short run says little, so the first snapshot is taken this often, or until that has taken so long. */
const [REPEATS, REPEATS_MS] = [scaled(5, 1), 60_000]

interface Cost {
  ms: number
  cpuMs: number
  bytes: number
}

export async function snapshots(): Promise<Figure[]> {
  // Bundled, as the plugin is. From source, each thread would load a TypeScript compiler.
  const built = scratchDirectory()
  const build = (entry: string, name: string) =>
    execa(process.execPath, ['build', join(ROOT, entry), '--target=node', '--outfile', join(built, name)])
  await Promise.all([
    build('bench/node/first-snapshot.ts', 'first.mjs'),
    build('bench/node/snapshots.ts', 'rounds.mjs'),
    build('host/snapshots/worker.ts', 'snapshots.js'),
  ])
  const figures: Figure[] = []
  for (const project of PROJECTS) figures.push(...(await measure(built, basename(project), copyOf(project))))
  for (const files of SIZES) figures.push(...(await measure(built, 'Installed software', treeOf(files))))
  return figures
}

async function measure(built: string, name: string, tree: string): Promise<Figure[]> {
  const [firsts, adds]: [(Cost & FirstTimings)[], Cost[]] = [[], []]
  let [stores, repository] = ['', '']
  const start = performance.now()
  while (firsts.length < REPEATS && performance.now() - start < REPEATS_MS) {
    stores = scratchDirectory()
    repository = scratchDirectory()
    rmSync(join(tree, '.git'), { force: true })
    const { stdout, ...cost } = await costOf(tree, stores, ['node', join(built, 'first.mjs'), tree, stores])
    firsts.push({ ...cost, ...JSON.parse(stdout) })
    await execa({ cwd: tree })`git init -q --separate-git-dir ${repository}`
    adds.push(await costOf(tree, repository, ['git', 'add', '-A']))
  }
  const settings = ['user.name=bench', 'user.email=bench@example.invalid', 'gc.auto=0'].flatMap((one) => ['-c', one])
  await execa({ cwd: tree })`git ${settings} commit -qm Start --allow-empty`
  const { stdout } = await execa('node', [join(built, 'rounds.mjs'), tree, stores])
  rmSync(join(tree, '.git'))

  const { files, rounds, statuses }: RoundTimings = JSON.parse(stdout)
  const [round, status, first, add] = [middle(rounds), middle(statuses), typical(firsts), typical(adds)]
  const times = ({ ms, cpuMs }: Cost): string => `${time(ms)} (CPU ${time(cpuMs)})`
  return [
    {
      work: `${name}, ${count(files)} files: a round's snapshot`,
      ours: time(round),
      others: `\`git status\` ${time(status)}`,
      target: within(1.5, round, status),
    },
    {
      work: 'The first snapshot',
      ours: times(first),
      others: `\`git add -A\` ${times(add)}`,
      target: within(1, first.ms, add.ms),
    },
    {
      work: 'Its disk use',
      ours: size(first.bytes),
      others: `\`git add -A\` ${size(add.bytes)}`,
      target: within(0.5, first.bytes, add.bytes),
    },
    {
      work: 'The longest that it holds the event loop',
      ours: time(Math.max(...firsts.map(({ stallMs }) => stallMs))),
      minor: true,
    },
  ]
}

/** Runs a command that stores the tree in `folder`. The tree is read just before, so that it is in the page cache. */
async function costOf(tree: string, folder: string, command: string[]): Promise<Cost & { stdout: string }> {
  await execa('sync')
  await execa('find', [tree, '-type', 'f', '-exec', 'cat', '{}', '+'], { stdout: 'ignore' })
  const { stdout, stderr, durationMs } = await execa('sh', ['-c', '"$@" && times >&2', 'sh', ...command], { cwd: tree })
  // The last two are the user and system time of the shell's children.
  const cpu = [...stderr.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2)
  const cpuMs = cpu.reduce((sum, [, minutes, seconds]) => sum + Number(minutes) * 60_000 + Number(seconds) * 1000, 0)
  const { stdout: kibibytes } = await execa('du', ['-sk', folder])
  return { stdout, ms: durationMs, cpuMs, bytes: parseInt(kibibytes) * 1024 }
}

function typical(costs: Cost[]): Cost {
  const of = (field: keyof Cost): number => middle(costs.map((cost) => cost[field]))
  return { ms: of('ms'), cpuMs: of('cpuMs'), bytes: of('bytes') }
}

function within(limit: number, ours: number, theirs: number): Figure['target'] {
  return { text: `≤ ${limit}× (is ${(ours / theirs).toFixed(2)}×)`, met: ours <= limit * theirs }
}

/** Leaves out files that only git would store, which would flatter us. */
function isFair(path: string): boolean {
  return basename(path) !== '.git' && lstatSync(path).size <= LIMITS.fileBytes
}

/** The rounds write to their tree, so they never get the project itself. */
function copyOf(project: string): string {
  const tree = join(scratchDirectory(), 'project')
  cpSync(realpathSync(project), tree, { recursive: true, verbatimSymlinks: true, filter: isFair })
  return tree
}

/** Copying takes longer than measuring, so trees can be kept in the folder that BENCH_KEEP names. */
export function treeOf(files: number): string {
  const tree = join(process.env.BENCH_KEEP ?? scratchDirectory(), `${files}`)
  if (!existsSync(tree)) {
    copyTree(`${tree}.part`, files)
    renameSync(`${tree}.part`, tree)
  }
  return tree
}

function copyTree(tree: string, wanted: number): void {
  let copied = 0
  const copy = (from: string, to: string): void => {
    for (const entry of readdirSync(from, { withFileTypes: true })) {
      const [source, target] = [join(from, entry.name), join(to, entry.name)]
      if (copied === wanted) return
      if (!isFair(source)) continue
      if (entry.isDirectory()) copy(source, target)
      if (!entry.isFile()) continue
      cpSync(source, target)
      copied++
    }
  }
  for (const [index, source] of SOURCES.filter(existsSync).entries()) copy(source, join(tree, `${index}`))
  if (copied < wanted) throw new Error(`found only ${copied} of ${wanted} files; name more folders in BENCH_TREES`)
}
