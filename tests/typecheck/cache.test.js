// Results are cached by default. watch.test.js shows, with random changes, that they are never stale.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import test from 'node:test'
import { config, project, setup, typecheck } from './support.js'

/** The files whose types a run asked TypeScript about, by `--verbose`'s count. */
async function checkedCount(app) {
  const { stdout } = await typecheck(app, '--verbose')
  return Number(/Checked (\d+) of \d+ files/.exec(stdout)[1])
}

const SMALL = {
  'tsconfig.json': config({ lib: ['es2015'] }),
  'package-lock.json': '{}',
  'Child.vue': setup('defineProps<{ n: number }>()', '{{ n }}'),
  'App.vue': setup("import Child from './Child.vue'", '<Child n="1" />'),
  'other.ts': "export * from 'hoisted'",
}

test('a run checks only what an edit can have changed', async (t) => {
  const app = project(t, { ...SMALL, 'App.vue': SMALL['App.vue'].replace('n=', ':n=') })
  assert.ok((await checkedCount(app)) > 10)
  app.write('notes.md', 'No source.')
  assert.equal(await checkedCount(app), 0)
  app.edit('Child.vue', '{{ n }}', '{{ n + 1 }}')
  assert.equal(await checkedCount(app), 1)
  app.edit('Child.vue', 'number', 'string')
  assert.equal(await checkedCount(app), 2)
})

test('a project that has moved keeps its result, unless it finds other files there', async (t) => {
  const inside = (folder, files) =>
    Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])
  const app = project(t, {
    ...Object.fromEntries(inside('a/one', SMALL)),
    'c/node_modules/hoisted/index.d.ts': 'export const hoisted: 1',
  })
  let root = app.path('a/one')
  function moveTo(folder) {
    fs.mkdirSync(path.dirname(app.path(folder)), { recursive: true })
    fs.renameSync(root, (root = app.path(folder)))
    return { root }
  }
  const first = await typecheck({ root })
  assert.deepEqual(first.errors, ['App.vue:5:8:TS2322', 'other.ts:1:15:TS2307'])
  assert.equal(await checkedCount(moveTo('b/two')), 0)
  assert.deepEqual(await typecheck({ root }), first)
  assert.deepEqual((await typecheck(moveTo('c/three'))).errors, ['App.vue:5:8:TS2322'])
})

test('projects that were loaded together keep their results when they move', async (t) => {
  const files = {
    ...SMALL,
    'tsconfig.json': '{ "files": [], "references": [{ "path": "a.json" }, { "path": "b.json" }] }',
    'a.json': config({ lib: ['es2015'] }, { files: ['App.vue'] }),
    'b.json': config({ lib: ['es2015'] }, { files: ['other.ts'] }),
  }
  const app = project(t, {
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`one/${name}`, text])),
    'c/node_modules/hoisted/index.d.ts': 'export const hoisted: 1',
  })
  const build = (folder) => typecheck({ root: app.path(folder) }, '--build', '--verbose')
  const first = await build('one')
  assert.deepEqual(first.errors, ['App.vue:5:8:TS2322', 'other.ts:1:15:TS2307'])
  fs.renameSync(app.path('one'), app.path('two'))
  const moved = await build('two')
  assert.deepEqual([moved.errors, moved.stdout.match(/Checked 0 /g).length], [first.errors, 2])
  fs.renameSync(app.path('two'), app.path('c/three'))
  assert.deepEqual((await build('c/three')).errors, ['App.vue:5:8:TS2322'])
})

test('an output that was deleted or changed is written again', async (t) => {
  const app = project(t, {
    'tsconfig.json': config({ lib: ['es5'], noEmit: false, outDir: 'dist' }, { files: ['a.ts'] }),
    'a.ts': 'export const a = 1',
  })
  for (const damage of [
    () => {},
    () => app.write('dist/a.js', ''),
    () => fs.rmSync(app.path('dist/a.js')),
  ]) {
    damage()
    await typecheck(app)
    assert.match(app.read('dist/a.js'), /a = 1/)
  }
})

test('an edit that needs a global type which the libraries lack is reported', async (t) => {
  for (const [lib, text] of [
    ['es2016', 'export async function* rows() { yield 1 }'],
    ['es2020', 'export function read() { using file = null }'],
  ]) {
    const app = project(t, {
      'tsconfig.json': config({ lib: [lib] }),
      'App.vue': setup('', '<p />'),
      'a.ts': 'export {}',
    })
    assert.equal((await typecheck(app)).status, 0)
    app.write('a.ts', text)
    const fresh = await typecheck(app, '--no-cache')
    assert.match(fresh.stdout, /^error TS2318/)
    assert.deepEqual(await typecheck(app), fresh)
  }
})

test('several checkers report what one does', async (t) => {
  const names = Array.from({ length: 40 }, (_, index) => `C${index}.vue`)
  const app = project(t, Object.fromEntries(names.map((name) => [name, setup('', '{{ absent }}')])))
  const alone = await typecheck(app, '--no-cache', '--checkers', '1')
  assert.equal(alone.errors.length, names.length)
  assert.deepEqual(await typecheck(app, '--no-cache', '--checkers', '3'), alone)
})
