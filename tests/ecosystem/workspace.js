// A folder outside the checkout, with packages from npm and the packed vuebridge.
import { execFile, spawn } from 'node:child_process'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import { after } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { findPython } from '../../js-shim/python/find.js'

const START_SECONDS = 120
const parent = fs.mkdtempSync(path.join(os.tmpdir(), 'vuebridge-ecosystem-'))
after(() => fs.rmSync(parent, { recursive: true, force: true, maxRetries: 5 }))

const { NODE_TEST_CONTEXT: _, ...inherited } = process.env
const env = {
  ...inherited,
  VUEBRIDGE_PYTHON: findPython(),
  NO_COLOR: '1',
  NUXT_TELEMETRY_DISABLED: '1',
}
export const execWith =
  (variables) =>
  async (cwd, command, ...args) =>
    (
      await promisify(execFile)(command, args, {
        cwd,
        env: { ...env, ...variables },
        maxBuffer: 2 ** 26,
      })
    ).stdout
const exec = execWith({})

const packed = await exec(parent, 'npm', 'pack', '--loglevel=error', PACKAGE_ROOT)
export const TARBALL = `file:${path.join(parent, packed.trim().split('\n').at(-1))}`

export const newFolder = (name) => fs.mkdtempSync(path.join(parent, name))

function freePort() {
  return new Promise((resolve) => {
    const server = net.createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address()
      server.close(() => resolve(port))
    })
  })
}

export class Workspace {
  constructor(root = newFolder('app-'), packages = root) {
    this.root = root
    this.packages = packages
  }

  async install(manifest) {
    this.write({ 'package.json': JSON.stringify({ type: 'module', ...manifest }) })
    await exec(this.root, 'npm', 'install', '--no-audit', '--no-fund', '--ignore-scripts')
    return this
  }

  /** A project inside this one, which uses its packages. */
  inner(files) {
    const inner = new Workspace(fs.mkdtempSync(path.join(this.root, 'inner-')), this.root)
    return inner.write({ 'package.json': '{ "type": "module" }', ...files })
  }

  write(files) {
    for (const [name, text] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(this.root, name)), { recursive: true })
      fs.writeFileSync(path.join(this.root, name), text)
    }
    return this
  }

  read(name) {
    return fs.readFileSync(path.join(this.root, name), 'utf8')
  }

  #command(name) {
    return path.join(this.packages, 'node_modules/.bin', name)
  }

  run(name, ...args) {
    return exec(this.root, this.#command(name), ...args)
  }

  /** Runs `use` with the address of a server, which `name` starts on a port that is added to `args`. */
  async serving(name, args, use) {
    const port = await freePort()
    const child = spawn(this.#command(name), [...args, '--port', port], {
      cwd: this.root,
      env,
      detached: true,
    })
    let log = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (log += text))
    const url = `http://localhost:${port}/`
    const isUp = () =>
      fetch(url, { headers: { accept: 'text/html' } }).then(
        ({ ok }) => ok,
        () => false,
      )
    try {
      for (let tries = 0; !(await isUp()); tries++) {
        if (child.exitCode !== null || tries > 5 * START_SECONDS)
          throw new Error(`${name} did not start:\n${log}`)
        await sleep(200)
      }
      return await use(url)
    } finally {
      if (child.exitCode === null) process.kill(-child.pid, 'SIGKILL')
    }
  }
}
