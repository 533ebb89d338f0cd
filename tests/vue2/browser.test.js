import assert from 'node:assert/strict'
import { test } from 'node:test'
import { preview } from 'vite'
import { eventually, open, styleOf } from '../support/browser.js'
import { serveWith } from '../support/dev-servers.js'
import { vue2Project } from '../support/vue2-project.js'

const FORM = 'src/ItemForm.vue'

async function useTheApp(page) {
  await page.getByLabel('New item').fill(' Milk ')
  await eventually(() => styleOf(page, 'form button', 'color'), 'rgb(0, 128, 0)')
  await page.locator('form button').click()
  await page.locator('li button').last().click()
  await page.getByRole('checkbox', { name: 'Bread' }).check()
  await page.getByText(/: 2\.00/).waitFor()
  assert.equal(await styleOf(page, 'ul', 'paddingLeft'), '0px')
  assert.equal(await styleOf(page, 'li', 'display'), 'flex')
  assert.ok(await page.locator('h1 img').evaluate((image) => image.naturalWidth > 0))
  assert.deepEqual(page.problems, [])
}

for (const [name, serve] of Object.entries({
  Vite: (project) => project.serve(),
  webpack: (project) => serveWith('webpack', project, 'webpack.config.js'),
  Rspack: (project) => serveWith('rspack', project, 'webpack.config.js'),
})) {
  test(`the Vue 2 example works on ${name}, with each kind of edit`, async (t) => {
    const project = vue2Project(t, 'vue2')
    const page = await open(project, await serve(project))
    const input = page.getByLabel('New item')
    const textOf = (selector) => () => page.locator(selector).first().innerText()
    await input.fill('typed')

    project.edit(FORM, '>Add<', '>Add it<')
    await eventually(textOf('form button'), 'Add it')
    project.edit(FORM, 'gap: 8px', 'gap: 21px')
    await eventually(() => styleOf(page, 'form', 'gap'), '21px')
    project.edit('src/App.vue', '{{ item.name }}', 'slot {{ item.name }}')
    await eventually(async () => (await textOf('li label')()).trim(), 'slot Bread')
    project.edit('src/TotalLine.vue', 'To pay', 'Due')
    await eventually(textOf('main > p'), 'Due: 2.50')
    project.edit('src/ItemList.vue', 'space-between', 'center')
    await eventually(() => styleOf(page, 'li', 'justifyContent'), 'center')
    project.edit('src/AmountPicker.vue', '{ props', "{ mounted() { this.$el.title = 'new' }, props")
    await eventually(() => page.locator('li button').getAttribute('title'), 'new')
    project.edit('src/AmountPicker.vue', '×', 'times')
    await eventually(textOf('li button'), 'times 1')
    assert.equal(await input.inputValue(), 'typed')

    project.edit(FORM, "ref('')", "ref('fresh')")
    await eventually(() => input.inputValue(), 'fresh')
    project.edit(FORM, '>Add it<', '>Add more<')
    await eventually(textOf('form button'), 'Add more')

    await useTheApp(page)
    assert.equal(page.loads, 1)
  })
}

test('the Vue 2 example works when it is built for production', async (t) => {
  const project = vue2Project(t, 'vue2')
  await project.build()
  const server = await preview(project.config({ preview: { host: '127.0.0.1', port: 0 } }))
  project.cleanUps.push(() => server.close())
  await useTheApp(await open(project, server))
})
