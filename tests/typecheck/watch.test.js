import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import readline from 'node:readline'
import test from 'node:test'
import { randomChanges, START } from './changes.js'
import { BIN, config, errorsIn, project, setup, typecheck } from './support.js'

function reports(app, ...words) {
  const child = spawn(process.execPath, [BIN, 'typecheck', '--watch', ...words], { cwd: app.root })
  const exit = once(child, 'exit')
  app.cleanUps.push(() => (child.kill(), exit))
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]()
  /** Waits for a report that passes the test, and gives its text. */
  async function report(isWanted) {
    for (let text = '', line; (line = (await lines.next()).value) !== undefined;) {
      if (/Starting/.test(line)) text = ''
      else if (!/Found \d+ error/.test(line)) text += line && line + '\n'
      else if (isWanted(text)) return text
    }
    assert.fail('The watcher has ended.')
  }
  return Object.assign(report, { stop: () => child.kill() })
}

/** Returns a function that waits for a report with errors in exactly these files. */
function watch(app) {
  const report = reports(app)
  const filesIn = (text) => errorsIn(text).map((error) => error.split(':')[0])
  return (...files) => report((text) => String(filesIn(text)) === String(files))
}

// TYPECHECK_CHANGES=300 makes more of them, and TYPECHECK_SEED other ones.
test('a watcher and a cached run equal a fresh run after each random change', async (t) => {
  // Only a large project is checked in an excerpt after an edit.
  const bulk = Array.from({ length: 1000 }, (_, index) => [`src/bulk/${index}.ts`, 'export {}'])
  const app = project(t, { ...START, ...Object.fromEntries(bulk) })
  const change = randomChanges(app, process.env.TYPECHECK_SEED ?? 'watch')
  const report = reports(app)
  const results = new Set()
  await Promise.all([report(() => true), typecheck(app)])
  for (let step = 0; step < Number(process.env.TYPECHECK_CHANGES ?? 6); step++) {
    const done = change()
    // This error tells the reports of this step from older ones, and changes no declaration.
    const isBroken = app.read('src/broken.ts') === 'const ='
    app.write('src/marker.ts', `export {}\n${'\n'.repeat(step)}${isBroken ? '(' : 'absent'}`)
    const fresh = await typecheck(app, '--no-cache')
    const { stdout } = fresh
    assert.deepEqual(await typecheck(app), fresh, `cached, ${step}: ${done}`)
    let last
    const giveUp = setTimeout(report.stop, 60_000)
    await report((text) => (last = text) === stdout).catch(() => {})
    clearTimeout(giveUp)
    assert.equal(last, stdout, `watched, ${step}: ${done}`)
    if (process.env.VERBOSE) console.log(step, done)
    results.add(stdout.replace(/^src\/marker.*/m, ''))
  }
  assert.ok(results.size > 2)
})

test('each kind of change reaches the files that it affects', { timeout: 200_000 }, async (t) => {
  const app = project(t, {
    'tsconfig.json': config({}, { include: ['src'] }),
    'node_modules/lib/index.d.ts': 'export const value: number',
    'outside.ts': 'export type Count = number',
    'src/globals.d.ts': 'declare const ambient: number',
    'src/index.ts': "export { default as Child } from /* here */ './Child.vue'",
    'src/Child.vue': setup(
      "import type { Count } from '../outside'\ndefineProps<{ n: Count }>()",
      '<slot :label="\'a\'" />',
    ),
    'src/App.vue': setup(
      "import { value } from 'lib'\nimport { Child } from '.'\nconst sum = ambient + value",
      '<Child :n="sum" v-slot="{ label }">{{ label.length }}</Child>',
    ),
  })
  const until = watch(app)
  await until()
  for (const [name, before, after, ...files] of [
    ['src/Child.vue', '<slot', '{{ absent }}<slot', 'src/Child.vue'],
    ['src/Child.vue', '<slot', '{{ ( }}<slot', 'src/Child.vue'],
    ['src/Child.vue', "'a'", '1', 'src/App.vue'],
    ['outside.ts', 'number', 'string', 'src/App.vue'],
    ['src/globals.d.ts', 'number', 'string', 'src/App.vue'],
    ['node_modules/lib/index.d.ts', 'number', 'string', 'src/App.vue'],
    ['src/Child.vue', "'../outside'", "'../absent'", 'src/Child.vue'],
  ]) {
    app.edit(name, before, after)
    await until(...files)
    app.edit(name, after, before)
    await until()
  }

  app.write('src/new/deep/Extra.vue', setup("import { n } from '../later'\nn.toFixed()"))
  await until('src/new/deep/Extra.vue')
  app.write('src/new/later.ts', 'export const n = 1')
  await until()
  app.write('src/new/draft', 'export const n: { a: 1 } = { a: 2 }')
  fs.renameSync(app.path('src/new/draft'), app.path('src/new/later.ts'))
  assert.equal(
    await until('src/new/deep/Extra.vue', 'src/new/later.ts'),
    (await typecheck(app)).stdout,
  )
  fs.rmSync(app.path('src/new'), { recursive: true })
  await until()
  fs.rmSync(app.path('src/globals.d.ts'))
  await until('src/App.vue')
  app.edit('tsconfig.json', '"src"', '"outside.ts"')
  await until()
})

test('a watcher that emits writes declarations again', { timeout: 100_000 }, async (t) => {
  const app = project(t, {
    'tsconfig.json': config(
      { noEmit: false, declaration: true, emitDeclarationOnly: true, outDir: 'dist' },
      { include: ['src'] },
    ),
    'src/A.vue': setup('defineProps<{ first: 1 }>()'),
  })
  const until = watch(app)
  await until()
  app.write('src/A.vue', setup('defineProps<{ second: 1 }>()', '{{ first }}'))
  await until('src/A.vue')
  assert.match(app.read('dist/A.vue.d.ts'), /second/)
})
