// Has a Vite configuration compile the given files, and records its Vue plugin's output.
import { normalizePath } from '../../vite/request.js'
import { messageOf } from '../record/errors.js'
import { intercept } from '../record/intercept.js'
import { projectVite, withoutOutput } from '../record/vite.js'
import { tapPlugin, tapTexts } from './outputs.js'
import { blockRequests, requireDaemon, Tape } from './tape.js'

/** @typedef {import('./tape.js').Job} Job */
/** @typedef {{ resolve(request: string, importer: string): Promise<{ id: string } | null>, load(id: string): Promise<unknown> }} Pipeline */

const ENTRY = normalizePath(import.meta.filename)
const CUSTOM_BLOCK = /\?vue&type=(?!(?:script|template|style)&)/

/** @type {{ plugin: any, options: any }[]} */
const instances = []
/** @type {Map<string, import('./modules.js').Module>} */
const outputs = new Map()
/** @type {Map<string, string>} */
const errors = new Map()
/** @type {Function[]} Rolldown fails a build whose pending promise has been collected. */
const paused = []
/** @type {Record<string, string>} */
const texts = {}
let source = ''

/** @param {string} file @param {Pipeline} pipeline @param {import('./tape.js').Recording} recording */
async function recordComponent(file, pipeline, recording) {
  /** @param {string} name @param {string} id */
  async function take(name, id) {
    const failure = await pipeline.load(id).then(() => undefined, messageOf)
    const output = outputs.get(id)
    const isUnfinished = !output || (output.lang === 'text' && /type=(?:style|template)/.test(id))
    if (errors.has(id)) recording.error ??= errors.get(id)
    // Another plugin may answer for a custom block, as vue-router does for `<route>`.
    else if (!output && !failure && CUSTOM_BLOCK.test(name)) return
    else if (isUnfinished) recording.failure ??= failure ?? `${name} did not reach the Vue plugin.`
    else recording.modules[name] = output
  }
  await take('', file)
  for (const request of blockRequests(recording.modules['']?.code ?? '')) {
    const resolved = await pipeline.resolve(request, file)
    await take(request.replace(file, ''), resolved?.id ?? request)
  }
}

/** @param {Job} job @param {typeof import('vite')} vite @param {Pipeline} pipeline */
async function recordAll(job, vite, pipeline) {
  if (!instances.length) throw new Error('It has neither @vitejs/plugin-vue nor vuebridge.')
  await requireDaemon(job, instances[0].options)
  const filters = instances.map(({ plugin: { api }, options }) => {
    const { include, exclude } = api?.include ? api : (api?.options ?? options)
    return vite.createFilter(include ?? /\.vue$/, exclude)
  })
  const files = job.files.map(normalizePath).filter((file) => filters.some((has) => has(file)))
  const tape = new Tape()
  // One at a time, since some plugins number the components that they meet.
  for (const file of files) await recordComponent(file, pipeline, tape.of(file))
  return { recordings: tape.components, source, texts }
}

/** Keeps Vite from listening, watching and following imports. @param {Job} job @returns {import('vite').Plugin} */
const componentsOnly = (job) => ({
  name: 'vuebridge:verify',
  enforce: 'post',
  config(config) {
    config.cacheDir = job.folder
    config.experimental = { ...config.experimental, bundledDev: false }
    config.optimizeDeps = { noDiscovery: true, include: [] }
    const quiet = {
      middlewareMode: true,
      ws: /** @type {const} */ (false),
      watch: null,
      warmup: {},
    }
    config.server = { ...config.server, ...quiet, fs: { strict: false } }
    config.build = { ...config.build, ssr: job.mode === 'ssr' && ENTRY }
  },
  transform: (_, id) =>
    outputs.has(id) || errors.has(id) ? { code: '', map: { mappings: '' } } : null,
})

/** @param {Job} job @returns {Promise<import('./tape.js').Run>} */
export async function run(job) {
  intercept(
    { ...job, from: job.config },
    {
      options: job.overrides,
      onSource: (file) => (source = file),
      onPlugin(plugin, options) {
        instances.push({ plugin, options })
        tapTexts(plugin, job.texts, (key, text) => (texts[key] = text))
        tapPlugin(
          plugin,
          (id, module) => outputs.set(id, module),
          (id, error) => (errors.set(id, messageOf(error)), ''),
        )
      },
    },
  )
  const { vite, config } = await projectVite(job)
  const plugins = [componentsOnly(job), withoutOutput]

  if (job.mode === 'development') {
    // Laravel's plugin refuses to serve in CI, and this server does not listen.
    process.env.LARAVEL_BYPASS_ENV_CHECK ??= '1'
    const server = await vite.createServer({ ...config, mode: job.mode, plugins })
    const client = server.environments?.client ?? server
    await client.pluginContainer.buildStart({})
    return recordAll(job, vite, {
      resolve: (request, importer) => client.pluginContainer.resolveId(request, importer),
      load: (id) => client.transformRequest(id),
    })
  }
  return new Promise((resolve, reject) => {
    /** @type {import('vite').Plugin} */
    const drive = {
      name: 'vuebridge:verify-entry',
      enforce: 'pre',
      options: { order: 'post', handler: (options) => ({ ...options, input: ENTRY }) },
      load(id) {
        if (id !== ENTRY) return undefined
        recordAll(job, vite, {
          resolve: (request, importer) => this.resolve(request, importer),
          load: (each) => this.load({ id: each }),
        }).then(resolve, reject)
        // The build never gets past its entry.
        return new Promise((resume) => paused.push(resume))
      },
    }
    const build = { ssr: job.mode === 'ssr' && ENTRY }
    vite.build({ ...config, build, plugins: [drive, ...plugins] }).catch(reject)
  })
}
