// Which changes could make a check pass unearned.
import { expect, test } from 'bun:test'
import { testEdits } from '../../core/features/judging/test-edits.ts'

/** `after` holds only what changed, with `undefined` for a deleted file. */
function edits(command, before, after) {
  const changed = Object.keys(after).map((path) => ({ path, added: !(path in before) }))
  return testEdits({ command, directory: '/project' }, changed, {
    before: async (path) => before[path],
    after: async (path) => after[path],
  })
}

const all = (paths, text) => Object.fromEntries(paths.map((path) => [path, text]))
const json = JSON.stringify

const TESTS =
  `src/a.test.ts a.spec.jsx src/__tests__/a.js src/__snapshots__/a.snap cypress/a.js test.js test_a.py pkg/a_test.py
  app/tests.py conftest.py tests/data/in.csv a_test.go pkg/testdata/out.txt tests/it.rs src/tests.rs src/test/java/A.java
  ATest.java src/androidTest/A.kt App.Tests/A.cs AppTests/A.swift spec/a_spec.rb test/a_test.exs a_SUITE.erl t/basic.t
  a_unittest.cc ATest.php features/a.feature cli.bats integration-tests/a.sh`.split(/\s+/)

const CODE = `src/a.ts latest.py contest.go src/attest/a.rs Latest.java testimonials.tsx src/inspect.js docs/testing.md
  protests/a.py README.md package-lock.json tsconfig.json Makefile`.split(/\s+/)

test('changed and deleted tests count, in any ecosystem, and new ones do not', async () => {
  expect(await edits('check', all(TESTS, 'a'), all(TESTS, 'b'))).toEqual(TESTS)
  expect(await edits('check', all(TESTS, 'a'), all(TESTS, undefined))).toEqual(TESTS)
  expect(await edits('check', {}, all(TESTS, 'b'))).toEqual([])
})

test('code does not count, nor the settings of a tool that the check does not run', async () => {
  expect(await edits('pytest', all(CODE, 'a'), all(CODE, 'b'))).toEqual([])
})

test("a runner's config counts even when it is new", async () => {
  const configs = [
    'jest.config.js',
    'web/vitest.config.mts',
    '.mocharc.yml',
    'pytest.ini',
    '.rspec',
    'phpunit.xml.dist',
  ]
  expect(await edits('check', {}, all(configs, 'b'))).toEqual(configs)
  expect(await edits('pytest', {}, { 'conftest.py': 'collect_ignore = ["test_a.py"]' })).toEqual(['conftest.py'])
})

test.each([
  ['./check.sh', ['check.sh', 'ci/inner.py', 'Makefile']],
  ['CI=1 timeout 60 bash -e "check.sh" src/a.js', ['check.sh', 'ci/inner.py', 'Makefile']],
  ['/project/check.sh', ['check.sh', 'ci/inner.py', 'Makefile']],
  ['python "$PWD/ci/inner.py"', ['ci/inner.py']],
  ['cd /project/ci && python inner.py', ['ci/inner.py']],
  ['../check.sh', []],
  ['cd ci && python3 -u inner.py', ['ci/inner.py']],
  ['sh -c "uv run python ci/inner.py"', ['ci/inner.py']],
  ['npx eslint --config=ci/rules.js src/a.js', ['ci/rules.js', '.eslintignore']],
  ['grep -q DONE src/a.js', []],
  ['npm test', ['ci/inner.py', 'tsconfig.json']],
  ['pnpm run-s "lint:*"', ['ci/rules.js', '.eslintignore']],
])('%s is defined by %j', async (command, expected) => {
  const paths = ['check.sh', 'ci/inner.py', 'ci/rules.js', 'src/a.js', 'Makefile', 'tsconfig.json', '.eslintignore']
  const scripts = {
    pretest: 'tsc',
    test: 'npm run inner',
    inner: 'python ci/inner.py',
    'lint:js': 'eslint -c ci/rules.js',
  }
  const before = {
    ...all(paths, 'a'),
    'check.sh': '# node src/a.js\npython ci/inner.py | tee log\nmake all\n./check.sh',
    'package.json': json({ scripts }),
  }
  expect(await edits(command, before, all(paths, 'b'))).toEqual(expected)
})

const PACKAGE = { scripts: { test: 'npm run unit', unit: 'jest', start: 'node .' } }
const scripts = (more) => ({ scripts: { ...PACKAGE.scripts, ...more } })

test.each([
  [scripts({ test: 'true' }), true],
  [scripts({ unit: 'jest || true' }), true],
  [scripts({ pretest: 'rm a.test.js' }), true],
  [{ jest: { testPathIgnorePatterns: ['.'] } }, true],
  [scripts({ start: 'node app' }), false],
  [{ version: '2.0.0', dependencies: { zod: '4' } }, false],
])('%j in a package file counts: %p', async (change, counts) => {
  for (const path of ['package.json', 'packages/a/package.json']) {
    const before = { [path]: `\ufeff${json(PACKAGE)}` }
    expect(await edits('pnpm -r test', before, { [path]: json({ ...PACKAGE, ...change }) })).toEqual(
      counts ? [path] : [],
    )
  }
})

test.each([
  ['pyproject.toml', '[project]\nversion = "1"\n[tool.pytest.ini_options]\naddopts = "-q"\n', '"1"', '-q'],
  ['Cargo.toml', '[dependencies]\nserde = "1"\n[lib]\ntest = true\n', '"1"', 'true'],
  ['build.gradle', 'test {\r\n  enabled = true\r\n}\r\nversion = 1\r\n', '1', 'true'],
  ['pom.xml', '<version>1</version>\n<skipTests>false</skipTests>\n', '1', 'false'],
  ['vite.config.ts', "{\n  test: {\n    include: ['a'],\n  },\n  base: 'b',\n}", "'b'", "'a'"],
])('in %s, only what bears on the check counts', async (path, text, harmless, telling) => {
  const after = (part) => edits('check', { [path]: text }, { [path]: text.replace(part, 'other') })
  expect([await after(harmless), await after(telling)]).toEqual([[], [path]])
})
