// Throwaway projects. They live inside the checkout, so that they find its packages.
import fs from 'node:fs'
import path from 'node:path'
import { build, createServer } from 'vite'
import vue from 'vuebridge/vite'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'

export class Project {
  /** `files` are texts by path, or the name of an example to copy. */
  constructor(t, files = {}) {
    const parent = path.join(PACKAGE_ROOT, '.cache/projects')
    fs.mkdirSync(parent, { recursive: true })
    this.root = fs.mkdtempSync(path.join(parent, 'my project é-'))
    this.cleanUps = [() => fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 })]
    t.after(async () => {
      for (const cleanUp of this.cleanUps.toReversed()) await cleanUp()
    })
    if (typeof files === 'string')
      fs.cpSync(path.join(PACKAGE_ROOT, 'examples', files), this.root, {
        recursive: true,
        filter: (source) => path.basename(source) !== 'node_modules',
      })
    else for (const [name, text] of Object.entries(files)) this.write(name, text)
  }

  path(name) {
    return path.join(this.root, name)
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8')
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true })
    fs.writeFileSync(this.path(name), text)
  }

  edit(name, before, after) {
    const text = this.read(name)
    if (!text.includes(before)) throw new Error(`${name} does not have ${before}`)
    this.write(
      name,
      text.replace(before, () => after),
    )
  }

  config(overrides) {
    const own = overrides.configFile ? {} : { root: this.root, configFile: false, plugins: [vue()] }
    return { logLevel: 'silent', cacheDir: this.path('node_modules/.vite'), ...own, ...overrides }
  }

  async serve(overrides = {}) {
    process.env.NODE_ENV = 'development'
    const server = await createServer(
      this.config({ ...overrides, server: { host: '127.0.0.1', port: 0, ...overrides.server } }),
    )
    this.cleanUps.push(() => server.close())
    return server.listen()
  }

  build(overrides = {}) {
    process.env.NODE_ENV = 'production'
    return build(this.config(overrides))
  }

  /** The bundled code and CSS of `entry`, with Vue left out. */
  async bundle(entry, plugins = [vue()]) {
    const rolldownOptions = {
      input: this.path(entry),
      external: ['vue'],
      preserveEntrySignatures: 'strict',
    }
    const { output } = await this.build({
      plugins,
      build: { write: false, minify: false, rolldownOptions },
    })
    return output.map((file) => file.code ?? file.source).join('\n')
  }
}

export const PAGE =
  '<link rel="icon" href="data:,"><div id="app"></div><script type="module" src="/main.js"></script>'
export const MAIN =
  "import { createApp } from 'vue'\nimport App from './App.vue'\ncreateApp(App).mount('#app')"
