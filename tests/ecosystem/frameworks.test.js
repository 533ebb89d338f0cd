// These import the official plugin themselves, so docs/migrating.md's override puts vuebridge in its place.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { examplesOf } from '../support/manual.js'
import { component, PLAIN } from './apps.js'
import { hotEdit, visit } from './pages.js'
import { TARBALL, Workspace } from './workspace.js'

const documented = examplesOf('docs/migrating.md').find(({ title }) => title === 'package.json')
const SWITCH = JSON.parse(documented.text.replace(/file:[^"]*/, () => TARBALL))

const FRAMEWORKS = {
  VitePress: {
    packages: { vitepress: '1.6.4' },
    command: 'vitepress',
    root: '.vp-doc',
    edited: 'Probe.vue',
    files: {
      'index.md': `<script setup>import Probe from './Probe.vue'</script>\n\n# Title\n\n<Probe/>\n\n${'Static *text*.\n\n'.repeat(20)}{{ 6 * 7 }}`,
      'Probe.vue': component(),
    },
    shows: /Title.*before edit.*Static <em>text.*42/s,
  },
  Nuxt: {
    packages: { nuxt: '4.7.1' },
    command: 'nuxt',
    root: '#__nuxt',
    edited: 'app/pages/index.vue',
    files: {
      'nuxt.config.ts':
        "export default defineNuxtConfig({ compatibilityDate: '2026-01-01', devtools: { enabled: false } })",
      'app/pages/index.vue': component({
        script:
          "definePageMeta({ word: 'from meta' })\nconst { data } = await useAsyncData('a', async () => 'fetched')",
        extra: '<AutoFound/><i>{{ $route.meta.word }} {{ data }}</i>',
      }),
      'app/components/AutoFound.vue': '<template><b>found</b></template>',
    },
    shows: /found.*from meta fetched/,
  },
}

for (const [name, given] of Object.entries(FRAMEWORKS)) {
  test(name, async () => {
    const app = { ...PLAIN, ...given }
    const results = []
    for (const isOurs of [false, true]) {
      const workspace = await new Workspace().write(app.files).install({
        devDependencies: {
          vue: '3.5.48',
          ...app.packages,
          ...(isOurs && SWITCH.devDependencies),
        },
        overrides: isOurs ? SWITCH.overrides : {},
      })
      const lock = workspace.read('package-lock.json')
      assert.equal(lock.match(/node_modules\/@vitejs\/plugin-vue"/g).length, 1)
      assert.equal(
        workspace.read('node_modules/@vitejs/plugin-vue/package.json').includes('vuebridge'),
        isOurs,
      )
      await workspace.run(app.command, 'build')
      const built = await workspace.serving(app.command, ['preview'], async (url) => {
        assert.match(await (await fetch(url)).text(), /waiting.*before edit/s)
        return visit(url, app)
      })
      const served = await workspace.serving(app.command, ['dev'], (url) =>
        visit(url, app, hotEdit(workspace, app.edited)),
      )
      results.push({ built, served })
    }
    assert.deepEqual(results[1], results[0])
  })
}
