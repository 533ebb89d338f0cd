// Adds the rules that route each block, and gives the loaders what they share in one compilation.
import crypto from 'node:crypto'
import path from 'node:path'
import { addProjectRoot } from '../rpc/companion.js'
import { daemonFor } from '../rpc/daemon.js'
import {
  blockQuery,
  languageRules,
  loadersOf,
  mayUseCssLoader,
  renderRules,
  withNamedOptions,
} from './rules.js'

/** @typedef {import('webpack').RuleSetRule} Rule */

const NAME = 'vuebridge'
const MISSING_RULE = `[vuebridge] VueLoaderPlugin found no rule that uses the loader. Add this to module.rules:

  { test: /\\.vue$/, loader: 'vuebridge/webpack' }`

/** @param {string} name */
const own = (name) => path.join(import.meta.dirname, name)
/** @param {{ loader?: string }} item */
const isOurs = ({ loader = '' }) =>
  [`${NAME}/webpack`, own('index.js')].includes(loader.split('?')[0])

/** With `experiments.css`, webpack's own rules would take a `.css` file, but not a block. @type {Rule[]} */
const NATIVE_CSS = [
  { resourceQuery: blockQuery('lang=css'), type: 'css' },
  {
    resourceQuery: { and: [blockQuery('lang=css'), blockQuery('module=[^&]*')] },
    type: 'css/module',
    parser: { namedExports: false },
  },
]

export class VueLoaderPlugin {
  /** @param {import('webpack').Compiler} compiler */
  apply(compiler) {
    const given = compiler.options.module.rules
    const rules = withNamedOptions(given)
    const used = rules.flatMap(loadersOf).find(isOurs)
    if (!used) throw new Error(MISSING_RULE)
    const options = typeof used.options === 'object' ? used.options : {}
    addProjectRoot(compiler.context)
    // Python starts up while webpack is still getting ready.
    daemonFor(options).start()

    /** @param {string} file @param {Rule['resourceQuery']} resourceQuery @returns {Rule} */
    const route = (file, resourceQuery) => ({
      resourceQuery,
      use: [{ loader: own(file), options, ident: `${NAME}-options` }],
    })
    const others = rules.filter(
      (rule) => !(Array.isArray(rule.use) && rule.use.some((item) => isOurs(Object(item)))),
    )
    const isStyle = blockQuery('type=style')
    const takesCss = rules.some(mayUseCssLoader)
    compiler.options.module.rules = [
      { resourceQuery: /^\?vue&type=/, loader: own('pitcher.js') },
      route('style-loader.js', isStyle),
      // A style is there for its effect, even in a package that says it has none.
      { resourceQuery: isStyle, sideEffects: true, rules: takesCss ? [] : NATIVE_CSS },
      ...renderRules(others),
      route('template-loader.js', {
        and: [blockQuery('type=template'), blockQuery('(?:lang=[^&]*|external)')],
      }),
      ...languageRules(others),
      ...given.filter((rule) => rule === '...'),
      ...rules,
      { resourceQuery: { and: [isStyle, blockQuery('inline')] }, type: 'javascript/auto' },
    ]

    /** @type {import('./compile.js').Shared | undefined} */
    let shared
    compiler.hooks.thisCompilation.tap(NAME, () => {
      shared = {
        snapshot: crypto.randomUUID(),
        results: new Map(),
        served: compiler.watchMode ? (shared?.served ?? new Map()) : undefined,
        changed: [...(compiler.modifiedFiles ?? []), ...(compiler.removedFiles ?? [])],
      }
    })
    compiler.hooks.compilation.tap(NAME, (compilation) => {
      compiler.webpack.NormalModule.getCompilationHooks(compilation).loader.tap(NAME, (context) => {
        Object.assign(context, { vuebridge: shared })
      })
    })
  }
}
