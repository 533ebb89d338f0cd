import assert from 'node:assert/strict'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import webpack from 'webpack'
import { vue2Project } from '../support/vue2-project.js'
import { build, config, load } from '../support/webpack.js'
import { requireTool } from './tools/index.js'

const Vue = requireTool('vue')
const renderer = requireTool('vue-server-renderer').createRenderer()

const FILES = {
  'A.vue': `<template>
  <p :class="{ on: true }" style="top: 0"><B v-for="n in 2" :key="n" #default="{ word }">{{ word | shout }}</B><input v-model="text"></p>
</template>
<script>
import B from './B.vue'
export default { components: { B }, filters: { shout: (text) => text + '!' }, data: () => ({ text: '<a>' }) }
</script>`,
  'B.vue': `<script setup>\nconst word = 'hi'\n</script><template lang="pug">\n  b\n    slot(:word="word")\n</template>`,
}
const HTML =
  '<p data-server-rendered="true" class="on" style="top:0;"><b>hi!</b><b>hi!</b><input value="&lt;a&gt;"></p>'
const render = (component, context) =>
  renderer.renderToString(new Vue({ render: (h) => h(component) }), context)

test("a server renders Vite's build", async (t) => {
  const project = vue2Project(t, FILES)
  const output = { entryFileNames: 'server.mjs' }
  await project.build({ build: { ssr: 'A.vue', rolldownOptions: { output } } })
  const { default: component } = await import(pathToFileURL(project.path('dist/server.mjs')))
  assert.equal(await render(component), HTML)
})

test("a server renders webpack's build, and learns which components it used", async (t) => {
  const project = vue2Project(t, FILES)
  const rules = [{ test: /\.pug$/, loader: 'pug-plain-loader' }]
  const ClientPlugin = requireTool('vue-server-renderer/client-plugin')
  for (const options of [{ plugins: [new ClientPlugin()] }, { target: 'node' }])
    assert.deepEqual((await build(webpack, config(project, { rules, ...options }))).errors, [])
  const context = { _registeredComponents: new Set() }
  assert.equal(await render(load(project), context), HTML)
  const { modules } = JSON.parse(project.read('dist/vue-ssr-client-manifest.json'))
  assert.deepEqual(
    [...context._registeredComponents].map((id) => id in modules),
    [true, true],
  )
})
