import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { test } from 'node:test'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { findPython } from '../../js-shim/python/find.js'
import { eventually, newPage } from '../support/browser.js'

test("the Python server's page works with only Vue's runtime", async (t) => {
  const server = spawn(findPython(), ['examples/python/server.py', '0'], { cwd: PACKAGE_ROOT })
  t.after(() => server.kill())
  const [line] = await once(server.stdout, 'data')
  const page = await newPage()
  await page.goto(/http\S+/.exec(line)[0])
  await page.getByLabel('Your name').fill('<b>Vue</b>')
  await page.getByRole('button', { name: 'Sign' }).click()
  await eventually(() => page.locator('p').last().innerText(), 'Guest 2: <b>Vue</b>')
  assert.deepEqual(page.problems, [])
})
