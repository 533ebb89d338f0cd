// More projects, or fewer files: `--workspace`, `--changed` and named files.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import test from 'node:test'
import { config, project, setup, typecheck } from './support.js'

const WRONG = 'export const wrong: string = 1'
const small = (options, more) => config({ lib: ['es2015'], ...options }, more)
const filesOf = ({ errors }) => errors.map((error) => error.split(':')[0])

function workspace(t, manifests) {
  const app = project(t, {
    ...manifests,
    'tsconfig.json': small(),
    'packages/ui/package.json': '{ "name": "ui", "types": "src/index.ts" }',
    'packages/ui/tsconfig.json': small({ noEmit: false }, { include: ['src'] }),
    'packages/ui/src/index.ts': "export { default as Tag } from './Tag.vue'",
    'packages/ui/src/Tag.vue': setup('defineProps<{ n: number }>()', '{{ absent }}'),
    'packages/ui/unlisted.ts': WRONG,
    'packages/skipped/package.json': '{}',
    'packages/skipped/tsconfig.json': small(),
    'packages/skipped/a.ts': WRONG,
    'apps/deep/one/package.json': '{}',
    'apps/deep/one/tsconfig.json':
      '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    'apps/deep/one/tsconfig.app.json': small(),
    'apps/deep/one/App.vue': setup("import { Tag } from 'ui'", '<Tag n="1" />'),
    'apps/two/package.json': '{}',
    'apps/two/tsconfig.json': small(),
    'apps/two/main.ts': "import 'ui'\nimport 'ui/unlisted'",
  })
  fs.symlinkSync(app.path('packages/ui'), app.path('node_modules/ui'), 'junction')
  return app
}

const GLOBS = ['packages/*', './apps/**', '!packages/skipped']
for (const [name, text] of Object.entries({
  'package.json': JSON.stringify({ workspaces: GLOBS }),
  'pnpm-workspace.yaml': `packages:\n${GLOBS.map((glob) => `  - '${glob}'`).join('\n')}`,
}))
  test(`--workspace reports each error of the packages in ${name} once`, async (t) => {
    const app = workspace(t, { [name]: text })
    const all = ['apps/deep/one/App.vue', 'packages/ui/src/Tag.vue', 'packages/ui/unlisted.ts']
    assert.deepEqual(filesOf(await typecheck(app, '--workspace')), all)
    assert.ok(!fs.existsSync(app.path('packages/ui/src/index.js')))
    const named = await typecheck(app, '--workspace', 'packages/ui/src/Tag.vue')
    assert.deepEqual(filesOf(named), all.slice(0, 2))
  })

test('projects that are loaded together are never stale, and most changes recheck only their own', async (t) => {
  const app = workspace(t, { 'package.json': JSON.stringify({ workspaces: GLOBS }) })
  const [one, two, ui] = ['apps/deep/one', 'apps/two', 'packages/ui']
  async function rechecked() {
    const { stdout, errors } = await typecheck(app, '--workspace', '--verbose')
    assert.deepEqual(errors, (await typecheck(app, '--workspace', '--no-cache')).errors)
    return [...new Set(stdout.match(/(?<=Checked [1-9]\d* of \d+ files of ').*(?=\/)/g))].sort()
  }
  for (const [change, expected] of [
    [() => {}, [one, two, ui]],
    [() => {}, []],
    [() => app.edit(`${one}/App.vue`, 'n=', ':n='), [one]],
    [() => app.edit(`${ui}/src/Tag.vue`, 'number', 'string'), [one, two, ui]],
    [() => app.write(`${one}/added.ts`, "export * from 'later'"), [one]],
    [() => app.write(`${ui}/src/added.ts`, 'export {}'), [ui]],
    [() => app.write(`${two}/main.ts`, "export * from 'later'"), [two]],
    [() => app.edit(`${ui}/package.json`, 'src/index', 'unlisted'), [one, two, ui]],
    [() => app.write('node_modules/later/index.d.ts', 'export const a: 1'), [one, two, ui]],
  ]) {
    change()
    assert.deepEqual(await rechecked(), expected, String(change))
  }
})

const APP = {
  'tsconfig.json': JSON.stringify({
    files: [],
    references: [{ path: './tsconfig.app.json' }, { path: './tsconfig.node.json' }],
  }),
  'tsconfig.app.json': small({}, { include: ['src'] }),
  'tsconfig.node.json': small({ strict: false }, { include: ['tools'] }),
  'src/globals.d.ts': 'declare const ambient: number',
  'src/count.ts': 'export const count = ambient',
  'src/middle.ts': "export * from './count'",
  'src/user.ts': "import { count } from './middle'\nexport const text: string = count",
  'src/unrelated.ts': WRONG,
  'tools/loose.ts': 'export const loose = (a) => a',
  'stray.ts': 'export const stray: string = ambient',
  'notes.md': '',
}

test('named files report what they affect, each under its own project', async (t) => {
  const app = project(t, APP)
  const affected = async (...files) => filesOf(await typecheck(app, ...files))
  assert.deepEqual(await affected('src/count.ts', 'tools/loose.ts', 'notes.md'), ['src/user.ts'])
  assert.deepEqual(await affected('tsconfig.node.json'), [])
  assert.deepEqual(await affected('src/globals.d.ts'), ['src/unrelated.ts', 'src/user.ts'])
  assert.deepEqual((await typecheck(app, 'stray.ts')).errors, ['stray.ts:1:14:TS2322'])
})

test('a run that writes nothing has no errors about what it would write', async (t) => {
  const emitting = { noEmit: false, allowJs: true, composite: true }
  const app = project(t, {
    'tsconfig.json': small(emitting, {
      include: ['*.ts', '*.js'],
      references: [{ path: './lib' }],
    }),
    'lib/tsconfig.json': small({ ...emitting, emitDeclarationOnly: true, outDir: 'dist' }),
    'lib/count.ts': 'export const count = 1',
    'old.js': 'export {}',
    'main.ts': "import { count } from './lib/count'\nexport const text: string = count",
  })
  assert.match((await typecheck(app, 'lib/count.ts', '-p', '.')).stdout, /^main.ts\(2,14\).*\n$/)
})

test('--changed reports what differs from a revision, and what that affects', async (t) => {
  const app = project(t, APP)
  const user = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
  const git = (...words) => execFileSync('git', [...user, ...words], { cwd: app.root })
  git('init', '--quiet')
  git('add', '.')
  git('commit', '--quiet', '--no-gpg-sign', '--message', 'First')
  git('branch', 'start')
  app.write('src/count.ts', 'export const count = 1')
  git('commit', '--quiet', '--no-gpg-sign', '--all', '--message', 'Second')
  app.write('src/new é.ts', WRONG)
  const affected = async (...ref) => filesOf(await typecheck(app, '--changed', ...ref))
  assert.deepEqual(await affected(), ['src/new é.ts'])
  assert.deepEqual(await affected('start'), ['src/new é.ts', 'src/user.ts'])
  fs.rmSync(app.path('src/middle.ts'))
  assert.ok((await affected()).includes('src/user.ts'))
  assert.match((await typecheck(app, '--changed', 'absent')).stderr, /--changed: .*absent/)
})
