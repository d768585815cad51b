// What a snapshot covers, what it leaves alone, and how changes are shown.
import { expect, test } from 'bun:test'
import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { codeOf, Project, stateOf } from './project.ts'

test('changes count lines, whether they were made by an edit or by a commit', async () => {
  await using project = new Project({ 'a.txt': 'one\ntwo\n', 'gone.txt': 'x\n', 'same.txt': 'x\n' })
  project.commit()
  const first = await project.round({ 'a.txt': 'one\n2\n3\n', 'gone.txt': null, '图.png': Buffer.from([0, 1]) })
  expect(await project.snapshots.changes([first])).toEqual({
    committed: false,
    files: [
      { path: 'a.txt', status: 'modified', kind: 'text', added: 2, removed: 1 },
      { path: 'gone.txt', status: 'deleted', kind: 'text', added: 0, removed: 1 },
      { path: '图.png', status: 'added', kind: 'binary', added: 0, removed: 0 },
    ],
  })
  const second = await project.round(() => {
    project.write({ 'a.txt': 'one\n', 'gone.txt': 'x\n' })
    project.commit()
  })
  expect(await project.snapshots.changes([first, second])).toMatchObject({
    committed: true,
    files: [{ path: 'a.txt', added: 0, removed: 1 }, { path: '图.png' }],
  })
  expect(await project.snapshots.changes([])).toEqual({ committed: false, files: [] })
})

test('a patch applies, and a long one is whole only in its file', async () => {
  await using project = new Project({ 'a.txt': 'one\n' })
  const start = project.state()
  const span = await project.round({ 'a.txt': 'two\n', 'new/图.png': Buffer.from([0, 1]) })
  const { text, path } = await project.snapshots.patch([span], 10_000)
  expect(text).toContain('--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+two\n')
  expect(text).toMatch(/b\/new\/图.png\n.*\n.*\nBinary files differ\n$/)
  expect(await project.snapshots.patch([span], 50)).toMatchObject({ path, cut: true })
  expect((await project.snapshots.patch([span], 10_000, ['a.txt'])).text).toEndWith('+two\n')
  project.git('apply', '--reverse', path)
  expect(project.state()).toEqual(start)
})

test('a file can be read as a snapshot has it', async () => {
  await using project = new Project({ '[a].txt': 'one\r\n', 'b.txt': '' })
  const span = await project.round({ '[a].txt': 'two', 'c.txt': 'new' })
  const { snapshots } = project
  const read = (path) => snapshots.read(span.from, path)
  expect(await Promise.all(['[a].txt', 'b.txt', 'c.txt'].map(read))).toEqual(['one\r\n', '', undefined])
})

test('the content is the same after a commit or a change to ignored files', async () => {
  await using project = new Project({ '.gitignore': '*.log', a: '1' })
  const { content } = await project.snapshots.take()
  project.write({ 'x.log': '' })
  project.commit()
  expect((await project.snapshots.take()).content).toBe(content)
  project.write({ a: '2' })
  expect((await project.snapshots.take()).content).not.toBe(content)
})

test('an edit that keeps the size and the date is seen', async () => {
  await using project = new Project({ a: '1' })
  const date = () => fs.utimesSync(project.path('a'), 1000, 1000)
  date()
  for (const content of ['2', '3', '4']) {
    const span = await project.round(() => (project.write({ a: content }), date()))
    expect(await project.changed(span)).toEqual(['modified a'])
  }
})

test('a later loop starts from what an earlier one stored, and sees all that changed in between', async () => {
  const many = Object.fromEntries(Array.from({ length: 600 }, (_, name) => [`${name % 3}/${name}`, `${name}`]))
  await using project = new Project(many)
  const first = await project.snapshots.take()
  expect(fs.existsSync(join(project.store, 'cache'))).toBe(true)
  project.write({ '0/0': 'edited', '1/1': null, '2/new': '', '.gitignore': '2/2' })
  const second = await project.open().take()
  expect(await project.changed({ from: first.id, to: second.id })).toEqual([
    'added .gitignore',
    'modified 0/0',
    'deleted 1/1',
    'added 2/new',
  ])
  fs.rmSync(join(project.store, 'cache'))
  expect(await project.open().take()).toEqual(second)
})

test('in a tree large enough for several cores, every change is seen and like files come back', async () => {
  const text = (name) => `${'the same in each copy\n'.repeat(40)}${name}\n`
  const names = Array.from({ length: 5200 }, (_, index) => `${index % 13}/${Math.floor(index / 13)}.js`)
  await using project = new Project(Object.fromEntries(names.map((name) => [name, text(name)])))
  const start = project.state()
  const edited = names.filter((_, index) => index % 400 < 13)
  // The second round finds the helpers started.
  for (const content of ['one', 'two']) {
    const span = await project.round(Object.fromEntries(edited.map((name) => [name, content])))
    expect(await project.changed(span)).toEqual(edited.map((name) => `modified ${name}`).toSorted())
    await project.undo(span)
  }
  expect(project.state()).toEqual(start)
})

test('it covers what git would, in nested repositories by their own rules', async () => {
  await using project = new Project({ '.gitignore': '*.log\ndist/\n', 'dist/kept.js': '', 'inner/.gitignore': '*.tmp' })
  project.commit('inner')
  project.commit()
  project.git('add', '-f', 'dist/kept.js')
  project.write({ '.git/info/exclude': 'mine\n' })
  const names = ['a.log', 'a.tmp', 'mine', 'dist/kept.js', 'dist/other.js', 'inner/a.log', 'inner/a.tmp']
  const span = await project.round(Object.fromEntries(names.map((name) => [name, 'x'])))
  expect(await project.changed(span)).toEqual(['added a.tmp', 'modified dist/kept.js', 'added inner/a.log'])
})

test('the files of a submodule are covered', async () => {
  await using library = new Project({ 'lib.js': 'one' })
  library.commit()
  await using project = new Project()
  project.commit()
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.directory, 'sub')
  const span = await project.round(() => (project.write({ 'sub/lib.js': 'two' }), project.commit('sub')))
  expect(await project.undo(span)).toMatchObject({ files: [{ path: 'sub/lib.js' }], committed: true })
  expect(project.read('sub/lib.js')).toBe('one')
})

test('a folder inside a repository follows its rules, unless they ignore the whole folder', async () => {
  await using project = new Project({ '.gitignore': '*.log\n/scratch\n/app/out\n', 'app/a': '', 'scratch/a': '' })
  project.commit()
  project.snapshots = project.open({ directory: project.path('app') })
  expect(await project.changed(await project.round({ 'app/b': '', 'app/b.log': '', 'app/out': '' }))).toEqual([
    'added b',
  ])
  project.snapshots = project.open({ directory: project.path('scratch') })
  expect(await project.changed(await project.round({ 'scratch/b': '' }))).toEqual(['added b'])
})

test('a repository that git cannot read still has its files covered', async () => {
  await using project = new Project({ '.gitignore': '*.log' })
  project.commit()
  const span = await project.round({ '.git/config': '[broken', a: '', 'a.log': '' })
  expect(await project.changed(span)).toEqual(['added a'])
})

test('no program named in the repository runs, and nothing in .git is written or needed', async () => {
  await using project = new Project({ 'a.txt': 'one\r\n', '.gitattributes': '* text=auto filter=x diff=x ident\n' })
  project.commit()
  const marker = join(project.outside, 'ran')
  const program = join(project.outside, 'program')
  fs.writeFileSync(program, `#!/bin/sh\ntouch ${marker}\n`, { mode: 0o755 })
  let repository
  const span = await project.round(() => {
    for (const key of [
      'core.fsmonitor',
      'filter.x.clean',
      'filter.x.smudge',
      'diff.x.textconv',
      'diff.external',
      'core.pager',
    ]) {
      project.git('config', key, program)
    }
    project.write({ 'a.txt': 'two\n', 'b.txt': '' })
    repository = stateOf(project.path('.git'))
  })
  await project.snapshots.patch([span], 1000)
  const undo = await project.undo(span)
  expect(project.read('a.txt')).toBe('one\r\n')
  expect(fs.existsSync(marker)).toBe(false)
  expect(stateOf(project.path('.git'))).toEqual(repository)
  project.write({ '.git': null })
  await project.undo(undo.span)
  expect(project.read('a.txt')).toBe('two\n')
})

test("the store is private, and the host's own files inside the workspace are not covered", async () => {
  await using project = new Project({ 'home/log': '1' })
  const root = project.path('stores')
  project.snapshots = project.open({ root, exclude: [project.path('home')] })
  const span = await project.round(() => {
    project.write({ 'home/log': '2', a: '' })
    execFileSync('mkfifo', [project.path('pipe')])
  })
  expect(await project.changed(span)).toEqual(['added a'])
  expect(fs.statSync(join(root, fs.readdirSync(root)[0])).mode & 0o777).toBe(0o700)
})

test('a workspace past a limit is refused before anything is stored', async () => {
  await using project = new Project({ a: '12345', b: '12345', '.gitignore': 'c', c: '12345' })
  const outcome = (options) => codeOf(project.open(options).take())
  expect(await outcome({ limits: { files: 2 } })).toBe('too-many-files')
  expect(await outcome({ limits: { bytes: 10 } })).toBe('too-large')
  expect(fs.readdirSync(join(project.store, 'objects/pack'))).toEqual([])
  expect(await outcome({ limits: { files: 3, bytes: 11 } })).toBe('no error')
  expect(await outcome({ directory: homedir() })).toBe('home')
  expect(await outcome({ directory: '/' })).toBe('home')
  expect(await outcome({ directory: project.path('missing') })).toBe('no-directory')
})

test('a probe finds a limit as a snapshot would, and stores nothing', async () => {
  await using project = new Project({ a: '1', b: '2' })
  expect(await codeOf(project.open({ limits: { files: 1 } }).probe())).toBe('too-many-files')
  await project.snapshots.probe()
  expect(fs.readdirSync(join(project.store, 'objects/pack'))).toEqual([])
})

test('the limits count what earlier snapshots stored, but not what has gone or moved', async () => {
  await using project = new Project({ 'old/a': '1234', 'old/b': '1234' }, { limits: { files: 3, bytes: 10 } })
  await project.undo(await project.round(() => fs.renameSync(project.path('old'), project.path('new'))))
  await project.round({ 'old/a': null, c: '12345' })
  expect(await codeOf(project.round({ d: '12' }))).toBe('too-large')
  project.write({ d: '' })
  expect(await codeOf(project.round({ e: '' }))).toBe('too-many-files')
})

test('a folder that becomes a link to itself is seen, and comes back', async () => {
  await using project = new Project({ 'folder/file': '1' })
  const start = project.state()
  const span = await project.round(() => {
    project.write({ folder: null })
    fs.symlinkSync('folder', project.path('folder'))
  })
  await project.undo(span)
  expect(project.state()).toEqual(start)
})

test('changes are seen while a workspace grows large enough for several cores, and shrinks again', async () => {
  await using project = new Project({ a: '1' })
  const many = Object.fromEntries(Array.from({ length: 5200 }, (_, name) => [`many/${name}`, '']))
  await project.round(many)
  expect(await project.changed(await project.round({ a: '2', 'many/7': '2' }))).toEqual([
    'modified a',
    'modified many/7',
  ])
  await project.round({ many: null, b: '1' })
  expect(await project.changed(await project.round({ a: '3', b: '3' }))).toEqual(['modified a', 'modified b'])
})
