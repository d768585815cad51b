// Knows tests and their runners' settings by their paths, across ecosystems.
import { basename } from 'node:path'

function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'))
}

const TEST_FOLDER = anyOf(
  /^(?:[Tt]ests?|spec|e2e|cypress|t|testdata|test[-_]?(?:data|fixtures|utils|helpers|support)|testFixtures)$/,
  /^__(?:tests|mocks|snapshots|fixtures)__$/,
  /[a-z\d.]Tests?$|[-_]tests?$/,
)

const TEST_FILE = anyOf(
  /[._-](?:tests?|spec|unittest|cy|e2e|test-d|tftest)\.\w+$/,
  /^tests?(?:[_-].*)?\.\w+$|^conftest\.py$/,
  /(?:\w(?:Tests?|Spec|Suite|TestCase)|[a-z]IT|^Test[A-Z]\w*)\.(?:java|kt|scala|groovy|cs|fs|vb|swift|php|hs|m|cpp)$/,
  /_SUITE\.erl$|\.(?:bats|feature|snap|golden|robot|phpt|t)$/,
)

const RUNNER_CONFIG = anyOf(
  /^(?:jest|vitest|playwright|cypress|ava|karma|wdio|web-test-runner)\.(?:config|conf|setup|workspace)\./,
  /^\.(?:mocharc|nycrc|c8rc|taprc|coveragerc|rspec|simplecov|proverc)\b|^setupTests\.|^jasmine\.json$/,
  /^(?:\.?pytest\.(?:ini|toml)|tox\.ini|noxfile\.py|nextest\.toml|testng\.xml|junit-platform\.properties)$/,
  /^phpunit\.(?:dist\.)?xml|^dart_test\.yaml$|\.(?:runsettings|xctestplan)$/,
)

/** Files that hold a runner's settings among much else. */
const MANIFEST = anyOf(
  /^(?:pyproject\.toml|setup\.cfg|Cargo\.toml|bunfig\.toml|deno\.jsonc?|vite\.config\.\w+)$/,
  /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?|build\.sbt|CMakeLists\.txt|meson\.build|mix\.exs|Package\.swift)$/,
  /\.(?:csproj|fsproj|cabal)$/,
)

/** The settings of other tools, which define a check only if it runs that tool. */
const TOOL_CONFIGS: readonly (readonly [tool: RegExp, file: RegExp])[] = [
  [/^g?make$/, /^(?:GNUm|[Mm])akefile$|\.mk$/],
  [/^just$/, /^\.?[Jj]ustfile$/],
  [/^task$/, /^Taskfile\./],
  [/^rake$/, /^Rakefile$|\.rake$/],
  [/^(?:npm|pnpm|yarn)$/, /^(?:\.npmrc|\.yarnrc.*|pnpm-workspace\.yaml)$/],
  [/^(?:turbo|nx)$/, /^(?:turbo|nx)\.json$/],
  [/^(?:vue-)?tsc$/, /^tsconfig.*\.json$/],
  [/^eslint$/, /^\.eslint(?:rc|ignore)|^eslint\.config\./],
  [/^(?:oxlint|oxfmt|biome|prettier|stylelint)$/, /^\.?(?:oxlint|oxfmt|biome|prettier|stylelint)(?:rc|ignore|\.)/],
  [/^(?:ruff|mypy|flake8|pylint|pyright)$/, /^\.?(?:ruff\.toml|mypy\.ini|flake8|pylintrc|pyrightconfig\.json)$/],
  [/^(?:golangci-lint|rubocop|pre-commit|shellcheck)$/, /^\.(?:golangci|rubocop|pre-commit-config|shellcheckrc)\b/],
  [/^(?:clippy|phpstan)$/, /^\.?clippy\.toml$|^phpstan.*\.neon/],
]

export function isTest(path: string): boolean {
  const folders = path.split('/').slice(0, -1)
  return TEST_FILE.test(basename(path)) || folders.some((folder) => TEST_FOLDER.test(folder))
}

/** `tools` are the words of the commands that the check runs. */
export function isCheckConfig(path: string, tools: readonly string[]): boolean {
  const name = basename(path)
  const configures = ([tool, file]: (typeof TOOL_CONFIGS)[number]): boolean =>
    file.test(name) && tools.some((word) => tool.test(basename(word)))
  return RUNNER_CONFIG.test(name) || TOOL_CONFIGS.some(configures)
}

export function isManifest(path: string): boolean {
  return MANIFEST.test(basename(path))
}

const ABOUT_CHECKS = /test(?<!latest)|skip|ignore|exclude|coverage|surefire|lint|ruff|mypy|pyright|members/i

/** The lines of a manifest that bear on a check: those that say so, and those in a section or block that does. */
export function checkSettings(manifest: string): string {
  let inSection = false
  let blockIndent = Infinity
  const bears = (line: string): boolean => {
    const indent = line.search(/\S/)
    const says = ABOUT_CHECKS.test(line)
    if (/^\[.*\]\s*$/.test(line)) inSection = says
    if (indent <= blockIndent) blockIndent = says ? indent : Infinity
    return inSection || blockIndent <= indent
  }
  return (manifest.match(/^.*\S/gm) ?? []).filter(bears).join('\n')
}
