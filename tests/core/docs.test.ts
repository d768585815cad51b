// Keeps the docs true: their example lines parse, their links lead somewhere, and they name the whole contract.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'bun:test'
import { endReason, pauseReason } from '../../core/facts.ts'
import { parse } from '../../core/grammar/index.ts'
import { OPTION_NAMES } from '../../core/line.ts'
import { parseSetting, SETTING_KEYS } from '../../core/settings.ts'
import { HELP } from '../../core/wording/status.ts'

const ROOT = join(import.meta.dir, '../..')
const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'))
const pages = ['README.md', 'README.zh.md', ...docs.map((name) => `docs/${name}`)]
const read = (page) => readFileSync(join(ROOT, page), 'utf8')

/** Lines of their own, in backticks, or quoted for a shell. One with `|` or `[` lists alternatives. */
function examplesIn(text) {
  const found = text.matchAll(/^ *\/loop ([^,\n]+|config .+)$|`\/loop ([^`]+)`|'\/loop ([^']+)'/gm)
  return [...found].map((match) => match[1] ?? match[2] ?? match[3]).filter((line) => !/[|[]/.test(line))
}

test('every documented line is accepted', () => {
  const lines = [...pages.map(read), HELP].flatMap(examplesIn)
  expect(lines.length).toBeGreaterThan(40)
  for (const line of lines) {
    const intent = parse(line)
    expect({ line, intent }).toHaveProperty('intent.verb')
    if (intent.value) expect(parseSetting(intent.key, intent.value)).toHaveProperty('value')
  }
})

test('every link to a file leads to one', () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  )
  expect(links).not.toBeEmpty()
  expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([])
})

test.each([
  ['docs/commands.md', Object.values(OPTION_NAMES)],
  ['docs/settings.md', SETTING_KEYS],
  ['docs/unattended.md', [...pauseReason.options, ...endReason.options]],
])('%s names all that it should', (page, names) => {
  expect(names.filter((name) => !read(page).includes(`\`${name}`))).toEqual([])
})
