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
const resolveFromProject = (root, id) =>
  require.resolve(id, { paths: [path.resolve(root), import.meta.dirname] })

/** @param {string} root @param {string} id */
export const requireFromProject = (root, id) => require(resolveFromProject(root, id))

/** @type {Map<string, { manifest: string, version: string }>} */
const installed = new Map()

/** @param {string} root */
function findVue(root) {
  try {
    const manifest = resolveFromProject(root, 'vue/package.json')
    return { manifest, version: String(require(manifest).version) }
  } catch {
    throw new Error(`[vuebridge] The package vue was not found from ${root}. Install vue@3.5.`)
  }
}

/** @param {string} root */
export function supportedVue(root) {
  const vue = installed.get(root) ?? findVue(root)
  installed.set(root, vue)
  if (!vue.version.startsWith('3.5.')) {
    throw new Error(
      `[vuebridge] Vue ${vue.version} is installed, but vuebridge compiles for Vue 3.5 only.`,
    )
  }
  return vue
}
