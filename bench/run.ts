// `npm run bench -- [section...] [--write | --quick]`: prints the figures. docs/figures.md has the method.
import { parseArgs } from 'node:util'
import { type Figure, time } from './figure.ts'
import { boot } from './sections/boot.ts'
import { bytes } from './sections/bytes.ts'
import { crowd } from './sections/crowd.ts'
import { history } from './sections/history.ts'
import { idle } from './sections/idle.ts'
import { pace } from './sections/pace.ts'
import { parse } from './sections/parse.ts'
import { snapshots } from './sections/snapshots.ts'
import { start } from './sections/start.ts'
import { verbs } from './sections/verbs.ts'
import { watch } from './sections/watch.ts'
import { writeDocs } from './write.ts'

const SECTIONS: Record<string, () => Promise<Figure[]>> = {
  bytes,
  watch,
  snapshots,
  start,
  pace,
  history,
  verbs,
  parse,
  crowd,
  idle,
  boot,
}

const { values, positionals } = parseArgs({
  options: { write: { type: 'boolean' }, quick: { type: 'boolean' } },
  allowPositionals: true,
})
if (positionals.some((name) => !Object.hasOwn(SECTIONS, name)) || (values.write && values.quick)) {
  console.error(
    `Usage: npm run bench -- [section...] [--write | --quick]\nSections: ${Object.keys(SECTIONS).join(', ')}`,
  )
  process.exit(1)
}

for (const [name, section] of Object.entries(SECTIONS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue
  console.log(name)
  const start = performance.now()
  const figures = await section()
  for (const { work, ours, others, target } of figures) {
    console.log(`  ${work}: ${ours}${others ? ` (${others})` : ''}`)
    if (target) console.log(`    ${target.met ? 'met' : 'MISSED'}: ${target.text}`)
  }
  if (values.write) await writeDocs(name, figures)
  console.log(`  took ${time(performance.now() - start)}\n`)
}
