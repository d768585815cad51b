// Puts Bun, pnpm, a Node that can run the host and the locked dependencies in place, then runs `bun <arguments>`.
// Plain JavaScript, because it starts on whichever Node the machine has.
import { spawn, spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { constants } from 'node:os'
import { delimiter, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const PINNED = { bun: '1.5.0', pnpm: '10.34.11' }
const ROOT = fileURLToPath(new URL('..', import.meta.url))
const TOOLS = join(ROOT, '.tools')

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(message)
  process.exit(1)
}

/** Its output goes to stderr, which leaves stdout to the script. @param {string} program @param {string[]} args */
function run(program, ...args) {
  const { status } = spawnSync(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2] })
  if (status !== 0) fail(`Set-up failed at: ${program} ${args.join(' ')}`)
}

/** Empty when the program does not run. @param {string} program */
function versionOf(program) {
  return spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout?.trim() ?? ''
}

/** @param {string} directory */
function putOnPath(directory) {
  process.env.PATH = `${directory}${delimiter}${process.env.PATH}`
}

// Bun's program is taken straight from its platform package, so that no install script has to be allowed.
function findBun() {
  const scope = join(TOOLS, 'node_modules/@oven')
  const directories = existsSync(scope) ? readdirSync(scope).map((name) => join(scope, name, 'bin')) : []
  return directories.find((directory) => versionOf(join(directory, 'bun')) === PINNED.bun)
}

function setUpNode() {
  const [major = 0, minor = 0] = versionOf('node').slice(1).split('.').map(Number)
  if (major >= 24 || (major === 22 && minor >= 19)) return
  const prefix = join(TOOLS, 'node')
  if (!versionOf(join(prefix, 'bin/node'))) {
    if (!versionOf('micromamba')) {
      fail(`DeepSeek Harness needs Node 22.19+ or 24+, and this is ${process.version}. Install one, or micromamba.`)
    }
    console.error('Installing Node 24 from conda-forge into .tools/')
    run('micromamba', 'create', '-qy', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', 'nodejs=24')
  }
  putOnPath(join(prefix, 'bin'))
}

function setUpBunAndPnpm() {
  const programs = join(TOOLS, 'node_modules/.bin')
  if (!findBun() || versionOf(join(programs, 'pnpm')) !== PINNED.pnpm) {
    console.error(`Installing Bun ${PINNED.bun} and pnpm ${PINNED.pnpm} into .tools/`)
    mkdirSync(TOOLS, { recursive: true })
    writeFileSync(join(TOOLS, 'package.json'), JSON.stringify({ private: true, dependencies: PINNED }))
    run('npm', 'install', '--prefix', TOOLS, '--include=optional', '--ignore-scripts', '--no-audit', '--no-fund')
  }
  putOnPath(programs)
  putOnPath(findBun() ?? fail(`Bun ${PINNED.bun} has no build that runs on this machine.`))
}

setUpNode()
setUpBunAndPnpm()
if (!existsSync(join(ROOT, 'node_modules'))) console.error('Installing DeepSeek Harness and the other dependencies')
run('bun', 'install', '--frozen-lockfile', '--silent')
putOnPath(join(ROOT, 'node_modules/.bin'))

const child = spawn('bun', process.argv.slice(2), { cwd: ROOT, stdio: 'inherit' })
process.on('SIGINT', () => child.kill('SIGINT'))
process.on('SIGTERM', () => child.kill('SIGTERM'))
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code))
