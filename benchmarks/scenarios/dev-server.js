// Vite's dev server with our plugin, beside the official one.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { chromium } from 'playwright-core'
import { findPython } from '../../js-shim/python/find.js'
import { systemChromium } from '../../scripts/chromium.js'
import { app, FIRST_COMPONENT, newCache } from '../inputs.js'
import { percentile, race, script, timeScript } from '../measure.js'

const PAGE_COMPONENTS = 1000

export async function viteDev() {
  const { folder } = app(PAGE_COMPONENTS)
  const browser = await chromium.launch({ executablePath: systemChromium() })
  const cache = newCache()
  async function load(role, isCold) {
    if (isCold) fs.rmSync(path.join(cache, 'vuebridge'), { recursive: true, force: true })
    const page = await browser.newPage()
    const start = performance.now()
    const server = spawn(process.execPath, [script('vite-dev.js'), role, folder, cache])
    const [url] = await once(server.stdout, 'data')
    await page.goto(String(url).trim(), { timeout: 0 })
    await page.waitForFunction(
      (count) => document.querySelectorAll('.component').length === count,
      PAGE_COMPONENTS,
      { timeout: 120_000 },
    )
    const seconds = (performance.now() - start) / 1000
    await page.close()
    server.kill()
    await once(server, 'exit')
    return seconds
  }
  // This first start also lets Vite bundle Vue itself.
  await load('record')
  await race(`dev server start to a rendered page of ${PAGE_COMPONENTS} components`, {
    official: () => load('official'),
    cold: () => load('vuebridge', true),
    warm: () => load('vuebridge'),
    floor: () => load('floor'),
  })
  await browser.close()
}

export async function hotUpdate() {
  const { folder, files } = app(1, 60)
  function measure(label, role) {
    const times = JSON.parse(
      timeScript('vite-dev.js', [role, folder, newCache(), FIRST_COMPONENT]).stdout,
    )
    return `${label} median ${percentile(times, 0.5).toFixed(1)} ms, p95 ${percentile(times, 0.95).toFixed(1)} ms`
  }
  const cells = [measure('official', 'official'), measure('vuebridge', 'vuebridge')]
  const companion = spawn(findPython(), ['-m', 'vuebridge', 'dev', folder])
  await once(companion.stdout, 'data')
  cells.push(measure('with the companion', 'vuebridge'))
  companion.kill()
  await once(companion, 'exit')
  console.log(
    `HMR, a template edit in a ${Math.round(fs.statSync(files[0]).size / 1000)} KB component: ${cells.join('; ')}`,
  )
}
