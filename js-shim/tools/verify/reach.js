// Runs a project's real production build, without output, to learn which components it compiles.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { messageOf } from '../record/errors.js'
import { intercept } from '../record/intercept.js'
import { projectVite, withoutOutput } from '../record/vite.js'
import { tapPlugin } from './outputs.js'
import { switchedConfig } from './webpack-config.js'

/**
 * @typedef {import('./tape.js').Variant & import('../record/vite.js').ViteJob & { bundler: string, isWhole: boolean }} ReachJob
 * Unless `isWhole` is set, the build stops as soon as it has every module.
 * @typedef {{ hasEntry: boolean, failure?: string, hasOthers?: true }} Outcome
 */

const BLOCK = /[?&]vue&type=/

/** @param {ReachJob} job @param {(id: string) => void} note @returns {Promise<Outcome>} */
async function buildWithVite(job, note) {
  intercept({ ...job, from: job.config }, { onPlugin: (plugin) => tapPlugin(plugin, note) })
  const { vite, config } = await projectVite(job)
  let hasEntry = true
  return new Promise((resolve) => {
    /** @type {import('vite').Plugin} */
    const observer = {
      name: 'vuebridge:verify-reach',
      options: {
        order: 'post',
        handler({ input }) {
          hasEntry = !String(input).endsWith('index.html') || fs.existsSync(String(input))
        },
      },
      renderStart: { order: 'pre', handler: () => void (job.isWhole || resolve({ hasEntry })) },
    }
    vite.build({ ...config, plugins: [observer, withoutOutput] }).then(
      () => resolve({ hasEntry }),
      (error) => resolve({ hasEntry, failure: messageOf(error) }),
    )
  })
}

/** @param {ReachJob} job @param {(id: string) => void} note @returns {Promise<Outcome>} */
async function buildWithWebpack(job, note) {
  const { config, loader, hasOthers } = await switchedConfig({ ...job, mode: 'production' })
  if (hasOthers) return { hasEntry: true, hasOthers }
  /** @type {import('webpack').Compiler} */
  const compiler = createRequire(job.config)('webpack')({ ...config, cache: false, watch: false })
  return new Promise((resolve) => {
    /** @param {Error | null | undefined} error */
    const finish = (error) =>
      resolve({ hasEntry: true, failure: error ? messageOf(error) : undefined })
    compiler.hooks.thisCompilation.tap('vuebridge:verify', (compilation) => {
      compilation.hooks.finishModules.tap({ name: 'vuebridge:verify', stage: -Infinity }, (all) => {
        const modules = /** @type {import('webpack').NormalModule[]} */ ([...all])
        for (const { loaders, resource } of modules)
          if (loaders?.some((each) => each.loader === loader)) note(resource)
        const [error] = [
          ...compilation.errors,
          ...modules.flatMap((each) => [...(each.getErrors() ?? [])]),
        ]
        if (!modules.length && !config.entry) resolve({ hasEntry: false })
        else if (error || !job.isWhole) finish(error)
      })
    })
    // Unlike `run`, this emits nothing and never reaches the hooks that follow a build.
    compiler.compile((error, compilation) => finish(error ?? compilation?.errors[0]))
  })
}

/** @param {ReachJob} job */
export async function run(job) {
  /** @type {Set<string>} */
  const files = new Set()
  /** @param {string} id */
  const note = (id) => void (BLOCK.test(id) || files.add(path.normalize(id.split('?')[0])))
  const outcome = await (job.bundler === 'vite' ? buildWithVite : buildWithWebpack)(job, note)
  return { ...outcome, files: [...files], seconds: performance.now() / 1000 }
}
