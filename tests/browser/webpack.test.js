import assert from 'node:assert/strict'
import { test } from 'node:test'
import { pathToFileURL } from 'node:url'
import { RspackDevServer } from '@rspack/dev-server'
import WebpackDevServer from 'webpack-dev-server'
import { eventually, open, styleOf } from '../support/browser.js'
import { Project } from '../support/project.js'
import { useTheApp } from '../support/tasks-app.js'
import { BUNDLERS } from '../support/webpack.js'

const FORM = 'tasks/src/components/TaskForm.vue'

for (const [name, DevServer] of Object.entries({
  webpack: WebpackDevServer,
  rspack: RspackDevServer,
})) {
  test(`the example works on ${name}, with each kind of edit`, async (t) => {
    const project = new Project(t, '.')
    const { default: config } = await import(pathToFileURL(project.path('webpack/config.js')))
    const compiler = BUNDLERS[name]({
      ...config,
      stats: 'none',
      infrastructureLogging: { level: 'none' },
    })
    const server = new DevServer({ ...config.devServer, host: '127.0.0.1', port: 0 }, compiler)
    await server.start()
    project.cleanUps.push(() => server.stop())
    const page = await open(project, {
      resolvedUrls: { local: [`http://127.0.0.1:${server.server.address().port}/`] },
    })
    const input = page.getByLabel('New task')
    await input.fill('typed')

    project.edit(FORM, '>Add<', '>Add it<')
    await eventually(() => page.locator('form button').textContent(), 'Add it')
    assert.equal(await input.inputValue(), 'typed')

    project.edit(FORM, 'gap: 8px', 'gap: 21px')
    await eventually(() => styleOf(page, 'form', 'gap'), '21px')
    assert.equal(await input.inputValue(), 'typed')

    project.edit(FORM, "ref('')", "ref('fresh')")
    await eventually(() => input.inputValue(), 'fresh')

    await useTheApp(page)
    assert.equal(page.loads, 1)
  })
}
