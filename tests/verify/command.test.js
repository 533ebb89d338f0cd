import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { Project } from '../support/project.js'
import { vue2Project } from '../support/vue2-project.js'
import { VUE2_ROOT } from '../vue2/tools/index.js'

function verify(project, ...args) {
  const { NODE_ENV: _, ...env } = process.env
  const bin = path.join(PACKAGE_ROOT, 'js-shim/bin.js')
  const options = { cwd: project.root, env, encoding: 'utf8' }
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, 'verify', ...args], options)
  return { status, text: stdout + stderr }
}

const COMPONENTS = {
  'src/A.vue': `<script setup lang="ts">const a: number = 1</script>
<template><p>{{ a }} [[ a ]]</p></template><style scoped>p { top: calc(1px + 2px) }</style>`,
  'src/B.vue': '<template src="./b.html"/><style src="./b.css" scoped/>',
  'src/b.html': '<b>b</b>',
  'src/b.css': 'b { top: 0 }',
}
const viteConfig = (name, more = '') =>
  `import vue from '${name}'\nexport default { plugins: [vue(), ${more}] }`
const webpackConfig = (name) => `const { VueLoaderPlugin } = require('${name}')
module.exports = { plugins: [new VueLoaderPlugin()], module: { rules: [{ test: /vue$/, loader: '${name}' }] } }`
/** Only vuebridge reads this file. */
const PLANTED = { 'vuebridge.yaml': 'template: { delimiters: ["[[", "]]"] }' }

for (const [file, config] of [
  [
    'vite.config.mjs',
    viteConfig(
      '@vitejs/plugin-vue',
      "{ name: 'deploy', closeBundle() { throw new Error('ran') } }",
    ),
  ],
  ['webpack.config.cjs', webpackConfig('vue-loader')],
]) {
  test(`${file}, with the official package: the same in each mode, and nothing is written`, (t) => {
    const project = new Project(t, { ...COMPONENTS, [file]: config })
    const { status, text } = verify(project)
    assert.deepEqual(
      [status, text.match(/^\w+(?=: 2 the same, 0 )/gm)],
      [0, ['development', 'production', 'ssr']],
      text,
    )
    assert.deepEqual(fs.readdirSync(project.root).sort(), ['src', file])
  })
}

for (const [file, config] of [
  ['vite.config.cjs', "module.exports = { plugins: [require('vuebridge/vite')()] }"],
  ['vite.config.mjs', viteConfig('vuebridge/vite')],
  ['webpack.config.cjs', webpackConfig('vuebridge/webpack')],
]) {
  test(`${file}, with vuebridge: a planted difference is found`, (t) => {
    const project = new Project(t, { ...COMPONENTS, ...PLANTED, [file]: config })
    const { status, text } = verify(project, '--only', '--mode', 'production')
    assert.equal(status, 1, text)
    assert.match(text, /src.A\.vue \[production\]: NOT LISTED[^]*\+ .*\{\{ a \}\}/)
    assert.match(text, /production: 1 the same, 1 with differences that are not listed/)
  })
}

test('an official plugin that fails on everything is not a list of known differences', (t) => {
  const project = new Project(t, {
    ...COMPONENTS,
    'node_modules/broken/package.json': '{ "name": "@vitejs/plugin-vue", "version": "6.1.0" }',
    'node_modules/broken/index.js': `module.exports = () => ({ name: 'vite:vue', api: {}, configResolved() {}, load() {},
      transform(_, id) { if (id.endsWith('.vue')) throw new Error('out of order') } })`,
    'vite.config.mjs': viteConfig('vuebridge/vite'),
  })
  const { status, text } = verify(project, '--only', '--official', 'broken')
  assert.deepEqual([status, /fails on every component:\nout of order/.test(text)], [2, true], text)
})

test('a component is compared though another plugin answers for its custom block', (t) => {
  const routes =
    "{ name: 'routes', enforce: 'pre', resolveId: (id) => id.includes('type=route') ? '\\0none' : null, load: (id) => id === '\\0none' ? 'export default {}' : null }"
  const project = new Project(t, {
    'A.vue': '<template><p/></template><route lang="yaml">a: 1</route>',
    'vite.config.mjs': viteConfig('vuebridge/vite', routes),
  })
  const { status, text } = verify(project, '--only')
  assert.deepEqual([status, text.match(/: 1 the same/g)?.length], [0, 3], text)
})

for (const command of [[], ['--', 'vite', 'build']]) {
  test(`random text from another plugin is no difference, and hides none: verify ${command}`, (t) => {
    const random =
      "{ name: 'ids', enforce: 'pre', transform: (code) => code.replace('ANY_ID', Math.random()) }"
    const project = new Project(t, {
      ...PLANTED,
      'index.html': '<script type="module">import "./A.vue"; import "./B.vue"</script>',
      'A.vue': '<template><p id="ANY_ID">[[ a ]]</p></template>',
      'B.vue': '<template><p id="ANY_ID"/></template>',
      'vite.config.mjs': viteConfig('vuebridge/vite', random),
    })
    const { text } = verify(project, '--mode', 'production', ...command)
    assert.deepEqual(text.match(/\w\.vue(?=.*NOT LISTED)/g), ['A.vue'], text)
    assert.match(text, /production: 1 the same, 1 with differences that are not listed/)
  })
}

for (const [file, config] of [
  ['vite.config.mjs', viteConfig('vuebridge/vite')],
  ['webpack.config.cjs', webpackConfig('vuebridge/webpack')],
]) {
  test(`${file}: a fix excuses no other difference in its component, and each is shown`, (t) => {
    const select = '<select v-model="a"><option>b</option></select>'
    const planted = [1, 2, 3, 4, 5].map((n) => `<A>{{ n${n} }}</A>`).join('')
    const project = new Project(t, {
      ...PLANTED,
      [file]: config,
      'Fixed.vue': `<template>${select}</template>`,
      'Both.vue': `<template>${select}${planted}</template>`,
    })
    const { status, text } = verify(project, '--only', '--mode', 'ssr')
    assert.match(text, /Fixed\.vue \[ssr\]: listed \(option-text\)/)
    assert.match(text, /Both\.vue \[ssr\]: NOT LISTED[^]*\+ .*\{\{ n5 \}\}/)
    assert.equal(status, 1)
  })
}

test('a style that its preprocessor refuses is not counted as the same', (t) => {
  const project = new Project(t, {
    ...COMPONENTS,
    'Bad.vue': '<template><p/></template><style lang="scss">@use "nope";</style>',
    'Good.vue': '<template><p/></template><style lang="scss">p { b { top: 0 } }</style>',
    'vite.config.mjs': viteConfig('vuebridge/vite'),
  })
  const { text } = verify(project, '--only', '--mode', 'production', '--mode', 'ssr')
  assert.equal(text.match(/^\w+: 3 the same, 1 not compared, 0 /gm)?.length, 2, text)
})

test("a fix is listed by its name, and a style is compared after the project's own plugins", (t) => {
  const project = new Project(t, {
    'A.vue': '<template><select v-model="a"><option>b</option></select></template>',
    'B.vue': '<template><p/></template><style scoped>p { top: calc(1px + 2px) }</style>',
    'vite.config.mjs': viteConfig(
      'vuebridge/vite',
      `{ name: 'plant', enforce: 'pre', configResolved({ plugins }) { globalThis.isOurs = !Object.keys(plugins.find((each) => each.name === 'vite:vue').api.options).includes('compiler') },
        transform: (code, id) => (id.includes('type=style') && isOurs ? code.replace(' + ', '+') : null) }`,
    ),
  })
  const { status, text } = verify(project, '--only', '--mode', 'ssr')
  assert.match(text, /A\.vue \[ssr\]: listed \(option-text\)/)
  assert.match(
    text,
    /B\.vue \[ssr\]: NOT LISTED\n.*type=style.*\n +- top: calc\(1px \+ 2px\)\n +\+ top: calc\(1px\+2px\)/,
  )
  assert.equal(status, 1)
})

for (const [file, config, name] of [
  ['vite.config.mjs', viteConfig('vuebridge/vite'), '@vitejs/plugin-vue2'],
  ['webpack.config.cjs', webpackConfig('vuebridge/webpack'), 'vue-loader'],
]) {
  test(`Vue 2 is compared with ${name}`, (t) => {
    const project = vue2Project(t, {
      ...COMPONENTS,
      [file]: config,
      'node_modules/@vitejs/.keep': '',
    })
    const official = path.join(VUE2_ROOT, 'node_modules', name)
    fs.symlinkSync(official, project.path(`node_modules/${name}`), 'junction')
    const { status, text } = verify(project, '--only', '--mode', 'development')
    assert.deepEqual([status, /: 2 the same/.test(text)], [0, true], text)
  })
}

test('what keeps it from comparing is named', (t) => {
  const project = new Project(t, {
    ...COMPONENTS,
    'bare.mjs': 'export default {}',
    'lost.mjs': viteConfig('vuebridge/vite').replace('vue()', "vue({ python: '/absent' })"),
  })
  for (const [args, message] of [
    [[], /no Vite or webpack configuration/],
    [['--config', 'bare.mjs', '--official', 'absent'], /There is no absent to compare with/],
    [['--config', 'bare.mjs', 'nowhere'], /nowhere does not exist/],
    [['--', 'node', '-e', '0'], /ran no Vue plugin or loader/],
    [['--mode', 'fast'], /--mode: invalid choice/],
    [['--only', '--config', 'bare.mjs'], /neither @vitejs\/plugin-vue nor vuebridge/],
    [['--only', '--config', 'lost.mjs'], /Cannot use the daemon/],
  ]) {
    const { status, text } = verify(project, ...args)
    assert.deepEqual([status, message.test(text)], [2, true], text)
  }
})

test("the project's Vite runs both plugins, in a fixed order, though another is beside vuebridge", (t) => {
  const numbering = `{ name: 'number', enforce: 'pre', transform: (code) => code.replace('NUMBER', globalThis.count = (globalThis.count ?? 0) + code.includes('NUMBER')) }`
  const numbered = Array.from({ length: 20 }, (_, index) => [
    `src/N${index}.vue`,
    `<template>NUMBER</template>${' '.repeat((index % 2) * 200_000)}`,
  ])
  const project = new Project(t, {
    ...COMPONENTS,
    ...Object.fromEntries(numbered),
    'vite.config.mjs': viteConfig('vuebridge/vite', numbering),
    'node_modules/@vitejs/.keep': '',
  })
  fs.symlinkSync(
    path.join(PACKAGE_ROOT, 'tests/vite/tools/node_modules/vite'),
    project.path('node_modules/vite'),
    'junction',
  )
  const official = '@vitejs/plugin-vue'
  fs.cpSync(
    path.join(PACKAGE_ROOT, 'node_modules', official),
    project.path(`node_modules/${official}`),
    { recursive: true },
  )
  const { status, text } = verify(project, '--only', '--mode', 'production')
  assert.deepEqual([status, /: 22 the same/.test(text)], [0, true], text)
})

test('a vue-loader from before Vue 2.7 is not compared, and the way out is named', (t) => {
  const project = new Project(t, {
    ...COMPONENTS,
    'node_modules/vue-loader/package.json':
      '{ "name": "vue-loader", "version": "15.9.8", "main": "lib/index.js" }',
    'node_modules/vue-loader/lib/index.js': 'exports.VueLoaderPlugin = class { apply() {} }',
    'webpack.config.cjs': `const { VueLoaderPlugin } = require('vue-loader')
      module.exports = { mode: 'none', entry: {}, plugins: [new VueLoaderPlugin()] }`,
    'package.json': '{}',
  })
  const { status, text } = verify(project, '--', 'webpack')
  assert.deepEqual(
    [status, /15\.9\.8 compiles with Vue 2\.6[^]*--official/.test(text)],
    [2, true],
    text,
  )
})

test('an override is named, although the framework hides why its import failed', (t) => {
  const project = new Project(t, {
    ...COMPONENTS,
    'node_modules/@vitejs/.keep': '',
    'framework.mjs': "await import('@vitejs/plugin-vue').catch(() => process.exit(1))",
    'package.json': '{}',
  })
  fs.symlinkSync(PACKAGE_ROOT, project.path('node_modules/@vitejs/plugin-vue'))
  const { status, text } = verify(project, '--', 'node', 'framework.mjs')
  assert.deepEqual([status, /is installed as[^]*--official/.test(text)], [2, true], text)
})
