// Runs in each process of the user's build command, and appends the Vue plugin's output to a log.
import fs from 'node:fs'
import path from 'node:path'
import { threadId } from 'node:worker_threads'
import { isVueLoader } from '../../webpack/official.js'
import { loadersOf, withNamedOptions } from '../../webpack/rules.js'
import { intercept } from '../record/intercept.js'
import { loadedModule, PLAIN_LOADER_OPTIONS, plainRequest, tapPlugin, tapTexts } from './outputs.js'
import { onFixes } from './tape.js'

/**
 * @typedef {{ id: string, mode: import('./tape.js').Mode, module: import('./modules.js').Module }
 *   | { file: string, fixes: string[] } | { key: string, text: string } | { source: string }} Entry
 * `source` is the file of the plugin or loader that ran.
 */

/** @param {import('./tape.js').Variant & { from: string, folder: string }} job */
export function observe(job) {
  const log = path.join(job.folder, `${process.pid}-${threadId}`)
  /** @param {Entry} entry */
  const write = (entry) => fs.appendFileSync(log, `${JSON.stringify(entry)}\n`)
  onFixes((file, fixes) => fixes.length && write({ file, fixes }))
  intercept(job, {
    options: job.overrides,
    onSource: (source) => write({ source }),
    onPlugin(plugin) {
      tapTexts(plugin, job.texts, (key, text) => write({ key, text }))
      tapPlugin(plugin, (id, module, isServer) => {
        const client = process.env.NODE_ENV === 'production' ? 'production' : 'development'
        write({ id, mode: isServer ? 'ssr' : client, module })
      })
    },
    onCompiler({ options }) {
      // A module from webpack's own cache would never reach the loader.
      options.cache = false
      if (options.experiments && 'cache' in options.experiments) options.experiments.cache = false
      const inherited = options.module.rules.filter((rule) => rule === '...')
      const rules = withNamedOptions(options.module.rules)
      for (const use of rules.flatMap(loadersOf).filter(({ loader }) => isVueLoader(loader ?? '')))
        use.options = { ...use.options, ...PLAIN_LOADER_OPTIONS, ...job.overrides }
      options.module.rules = [...inherited, ...rules]
    },
    onLoaded({ resource, resourceQuery, target, mode }, code) {
      const client = mode === 'production' ? mode : 'development'
      const module = loadedModule(code, new URLSearchParams(resourceQuery), job)
      write({
        id: plainRequest(resource),
        mode: String(target).includes('node') ? 'ssr' : client,
        module,
      })
    },
  })
}
