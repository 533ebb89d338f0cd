// The packed npm package in a project of its own. No C compiler is offered, to keep this quick.
import assert from 'node:assert/strict'
import { execFile, execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { after, before, test } from 'node:test'
import { promisify } from 'node:util'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { APP_FILES } from '../support/installed-app.js'

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'my app é-'))
const inRoot = (name) => path.join(root, name)
const BIN = inRoot('node_modules/.bin/vuebridge')
const { VUEBRIDGE_PYTHON: _, VIRTUAL_ENV: __, ...inherited } = process.env
const env = { ...inherited, XDG_CACHE_HOME: inRoot('caches'), CC: 'no-such-compiler' }
const node = (args, extra) =>
  promisify(execFile)(process.execPath, args, { cwd: root, env: { ...env, ...extra } })

before(() => {
  for (const [name, text] of Object.entries(APP_FILES)) fs.writeFileSync(inRoot(name), text)
  const npm = (...args) =>
    execFileSync('npm', [...args, '--loglevel=error'], { cwd: root, encoding: 'utf8' })
  const { devDependencies } = JSON.parse(fs.readFileSync(path.join(PACKAGE_ROOT, 'package.json')))
  const peers = ['vue', 'vite', 'webpack'].map((name) => `${name}@${devDependencies[name]}`)
  npm('install', '-D', '--ignore-scripts', '--no-audit', npm('pack', PACKAGE_ROOT).trim(), ...peers)
})
after(() => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }))

test('no Python, or an old one, gets a message that says what to install', async () => {
  const PATH = inRoot('bin')
  await assert.rejects(
    node([BIN, 'setup'], { PATH }),
    /3\.11 or newer is needed, but the PATH has no Python\. Install/,
  )
  fs.mkdirSync(PATH)
  fs.writeFileSync(inRoot('bin/python3'), '#!/bin/sh\necho Python 3.9.2', { mode: 0o755 })
  await assert.rejects(node([BIN, 'setup'], { PATH }), /only Python 3\.9\./)
})

test('after an interrupted set-up, two builds that start at once both work', async () => {
  const interrupted = spawn(process.execPath, [BIN, 'setup'], { cwd: root, env, detached: true })
  await once(interrupted.stderr, 'data')
  process.kill(-interrupted.pid, 'SIGKILL')

  const builds = await Promise.all([
    node(['node_modules/vite/bin/vite.js', 'build']),
    node(['webpack.cjs']),
  ])
  for (const { stderr } of builds) assert.match(stderr, /Setting up Python[^]*runs interpreted/)
  const [asset] = fs.readdirSync(inRoot('dist/assets'))
  assert.match(fs.readFileSync(inRoot(`dist/assets/${asset}`), 'utf8'), /null,.From the template/)
  assert.match(fs.readFileSync(inRoot('packed/main.js'), 'utf8'), /null, .{1,2}From the template/)
})

test('later commands use that environment', async () => {
  const { stdout, stderr } = await node([BIN, 'doctor'])
  assert.equal(stderr, '')
  assert.match(stdout, /caches.vuebridge[^]*\(interpreted\)[^]*Vue +3\.5\.\d+\nCache .* 1 entries/)
  await assert.rejects(node([BIN, 'compile', 'None.vue', '--out-dir', 'out']), { code: 2 })
})
