// The project's own Vue.
import { createRequire } from 'node:module'
import path from 'node:path'

const require = createRequire(import.meta.url)
const loadedCompiler = Object.keys(require.cache).find((file) =>
  /compiler-core\.cjs[.\w]*$/.test(file),
)

/**
 * Vue has a development compiler, which keeps comments and makes more checks, and a production one.
 * A process gets the one that NODE_ENV names when Vue is first loaded; we follow the same choice.
 */
export const IS_DEBUG = loadedCompiler
  ? !loadedCompiler.endsWith('.prod.js')
  : process.env.NODE_ENV !== 'production'

/** @param {string} root @param {string} id */
export function requireFromProject(root, id) {
  return require(require.resolve(id, { paths: [path.resolve(root), import.meta.dirname] }))
}

/** @param {string} root */
export function supportedVueVersion(root) {
  /** @type {string} */
  let version
  try {
    version = requireFromProject(root, 'vue/package.json').version
  } catch {
    throw new Error(`[vuebridge] The package vue was not found from ${root}. Install vue@3.5.`)
  }
  if (!version.startsWith('3.5.')) {
    throw new Error(
      `[vuebridge] Vue ${version} is installed, but vuebridge compiles for Vue 3.5 only.`,
    )
  }
  return version
}
