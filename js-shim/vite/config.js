// What the plugin adds to Vite's configuration.

const VUE_PSEUDO_WARNING = /\[lightningcss\] '(?:deep|slotted|global)' is not recognized/

/** @param {unknown} value A `define`, which may be JavaScript in a string. */
function defined(value) {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value
  } catch {
    return value
  }
}

/**
 * @param {import('vite').UserConfig} config
 * @param {import('./index.js').Options['features']} features
 */
export function vueConfig({ define = {}, build }, features = {}) {
  /** @param {boolean | undefined} feature @param {string} name */
  const optIn = (feature, name) => ({ [name]: (feature || defined(define[name])) ?? false })
  return {
    resolve: { dedupe: build?.ssr ? [] : ['vue'] },
    define: {
      __VUE_OPTIONS_API__: features.optionsAPI ?? defined(define.__VUE_OPTIONS_API__) ?? true,
      ...optIn(features.prodDevtools, '__VUE_PROD_DEVTOOLS__'),
      ...optIn(features.prodHydrationMismatchDetails, '__VUE_PROD_HYDRATION_MISMATCH_DETAILS__'),
    },
  }
}

/**
 * Vue 2 has one build for `import` and another for `require`, and an app must not get both.
 *
 * @param {import('vite').UserConfig} config
 */
export function vue2Config({ resolve: { alias = [] } = {} }) {
  const patterns = Array.isArray(alias) ? alias.map(({ find }) => find) : Object.keys(alias)
  const isAliased = patterns.some((find) =>
    find instanceof RegExp ? find.test('vue') : find === 'vue',
  )
  const runtime = { find: /^vue$/, replacement: 'vue/dist/vue.runtime.esm.js' }
  return { resolve: { alias: isAliased ? [] : [runtime] } }
}

/** Lightning CSS sees a style before it is scoped, and does not know `:deep`. @param {import('vite').Logger} logger */
export function muteVuePseudoWarnings(logger) {
  const warn = logger.warn.bind(logger)
  logger.warn = (message, options) => {
    if (!VUE_PSEUDO_WARNING.test(message)) warn(message, options)
  }
}
