import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { eventually, newPage } from '../support/browser.js'
import { startCompanion } from '../support/companion.js'
import { Project } from '../support/project.js'

const COUNTER = `<script setup>
let count = 0 // 😀
</script>
<template>
  <div>
    <h1>fixed</h1>
    <button :class="count" @click="count++">{{ count }}</button>
  </div>
</template>`
const MARKUP = '<img src=x onerror="window.wasRun = true">'

async function inspect(t) {
  const project = new Project(t, {
    'Counter.vue': COUNTER,
    'Bad.vue': '<template><p v-else/></template>',
  })
  const companion = await startCompanion(project)
  const page = await newPage()
  project.cleanUps.push(() => page.close())
  await page.goto(companion.url)
  const [source, stage] = ['Source', 'Stage'].map((name) =>
    page.getByRole('region', { name, exact: true }),
  )
  const show = (name) => page.getByRole('tab', { name }).click()
  const pointed = (pane) => async () => (await pane.locator('.pointed').allTextContents()).join('')
  return { project, companion, page, source, stage, show, pointed }
}

test('it lists components, shows each stage, and ties the two sides together', async (t) => {
  const { page, source, stage, show, pointed } = await inspect(t)
  assert.match(
    await page.getByRole('button', { name: /^Bad/ }).innerText(),
    /1 error[^]*ms · 0 hits/,
  )
  await page.getByRole('button', { name: /^Counter/ }).click()
  await eventually(
    async () => (await source.locator('.badge').allInnerTexts()).join('; '),
    'block; cached; TEXT, CLASS; handler cached',
  )

  await stage.getByText('_createElementVNode("h1")').hover()
  await eventually(pointed(source), '<h1>fixed</h1>')

  for (const [tab, expected] of Object.entries({
    Tokens: /^namecount7:36$/,
    AST: /^SIMPLE_EXPRESSIONcount\+\+7:36$/,
    Optimiser: /^handlerhandler cached/,
    Scopes: /^read-write7:36$/,
    Dev: /^\$setup\.count$/,
    Production: /^_isRef$/,
  })) {
    await show(tab)
    await source.locator('.token-name').nth(3).hover()
    await eventually(async () => expected.test(await pointed(stage)()), true)
  }
  await show('SSR')
  await stage.getByText('_ssrInterpolate(').first().waitFor()
  await show('Dev')
  await stage.getByText('"fixed"').hover()
  await eventually(pointed(source), 'fixed')

  await page.getByRole('button', { name: 'Vue 2.7' }).click()
  await stage.getByText('_sfc_staticRenderFns').first().waitFor()
  assert.deepEqual(page.problems, [])
})

test('the timeline says why state was lost, and the source follows the file', async (t) => {
  const { project, companion, page, source } = await inspect(t)
  await page.getByRole('button', { name: /^Counter/ }).click()
  const latest = page.getByRole('region', { name: 'Hot updates' }).locator('li').first()
  project.edit('Counter.vue', 'fixed', 'edited')
  await latest.getByText('State was kept.').waitFor()
  await source.getByText('edited').waitFor()
  project.edit('Counter.vue', '= 0', '= 1')
  await latest.getByText("State was lost. The script's code changed.").waitFor()
  await companion.stop('SIGTERM')
  await page.getByRole('status').getByText('stopped').waitFor()
})

test('the playground compiles what is typed, and markup stays text', async (t) => {
  const { project, page, stage, show } = await inspect(t)
  const editor = page.getByLabel('Playground source')
  await editor.fill(`<template><p>\n${MARKUP}<b v-if/></p></template>`)
  await page.getByLabel('Problems').getByText('v-if needs an expression').waitFor()
  await editor.fill(`<template><textarea>${MARKUP}</textarea></template>`)
  for (const tab of ['Tokens', 'AST', 'Dev']) {
    await show(tab)
    await stage.getByText('<img src=x onerror').first().waitFor()
  }
  project.write('<img src=x>.vue', '<template><p/></template>')
  await page.getByRole('region', { name: 'Hot updates' }).getByText('<img src=x>.vue').waitFor()
  assert.equal(await page.locator('img').count(), 0)
  assert.equal(await page.evaluate(() => window.wasRun), undefined)
})

test('the page that is shipped is the one that inspector/ gives', (t) => {
  const built = new Project(t).path('inspector.html')
  execFileSync(process.execPath, ['scripts/inspector.js', built], { cwd: PACKAGE_ROOT })
  const shipped = path.join(PACKAGE_ROOT, 'bridge/vuebridge/companion/inspector.html')
  assert.ok(fs.readFileSync(built).equals(fs.readFileSync(shipped)), 'Run `npm run inspector`.')
})
