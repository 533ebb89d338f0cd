// Gets a checkout ready. Each step is skipped while its inputs stay the same.
import { spawnSync } from 'node:child_process'
import crypto from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { PACKAGE_ROOT } from '../js-shim/package-info.js'
import { onPath, systemChromium } from './chromium.js'
import { ENVIRONMENT, npm, PYTHON, run } from './run.js'

process.chdir(PACKAGE_ROOT)

/** @param {string} stamp @param {string[]} inputs @param {() => void} step */
function whenChanged(stamp, inputs, step) {
  const hash = crypto.createHash('sha256')
  for (const file of inputs) hash.update(file).update(fs.readFileSync(file))
  const digest = hash.digest('hex')
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === digest) return
  step()
  fs.writeFileSync(stamp, digest)
}

/** @param {string} folder */
const pythonFiles = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.py'))
    .sort()
    .map((name) => path.join(folder, name))

/** @param {string[]} args */
const pipInstall = (...args) =>
  run(PYTHON, '-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', ...args)

function createEnvironment() {
  const isRecent = (/** @type {string} */ name) =>
    spawnSync(name, ['-c', 'import sys; sys.exit(sys.version_info < (3, 11))']).status === 0
  const python = ['python3', 'python', 'python3.13', 'python3.12', 'python3.11'].find(isRecent)
  if (!python) throw new Error('vuebridge needs Python 3.11 or newer on the PATH.')
  run(python, '-m', 'venv', ENVIRONMENT)
}

function installChromium() {
  if (process.getuid?.() === 0 && onPath('apt-get')) {
    run('apt-get', 'update', '-qq')
    run('apt-get', 'install', '-qq', '-y', '--no-install-recommends', 'chromium')
  } else npm('exec', '--', 'playwright-core', 'install', 'chromium')
}

whenChanged('node_modules/.installed', ['package-lock.json'], () =>
  npm('ci', '--no-audit', '--no-fund'),
)
if (!fs.existsSync(PYTHON)) createEnvironment()
const sources = ['pyproject.toml', 'setup.py', ...pythonFiles('compiler'), ...pythonFiles('bridge')]
whenChanged('.venv/built', sources, () => {
  console.log('Building the compiler with mypyc, which takes about two minutes.')
  // Files of an earlier build would end up in this one.
  fs.rmSync('build', { recursive: true, force: true })
  pipInstall('.')
})
if (process.argv.includes('--tools')) {
  whenChanged('.venv/tools', ['requirements-dev.txt'], () =>
    pipInstall('-r', 'requirements-dev.txt'),
  )
}
if (process.argv.includes('--browser') && !systemChromium()) installChromium()
