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

/** @type {Map<string, { manifest: string, version: string, isVue2: boolean }>} */
const installed = new Map()

/** @param {string} root */
function findVue(root) {
  try {
    const manifest = resolveFromProject(root, 'vue/package.json')
    const version = String(require(manifest).version)
    return { manifest, version, isVue2: version.startsWith('2.') }
  } catch {
    throw new Error(
      `[vuebridge] The package vue was not found from ${root}. Install vue@3.5 or vue@2.7.`,
    )
  }
}

/** @param {string} root */
export function supportedVue(root) {
  const vue = installed.get(root) ?? findVue(root)
  installed.set(root, vue)
  if (!/^(3\.5|2\.7)\./.test(vue.version)) {
    throw new Error(
      `[vuebridge] Vue ${vue.version} is installed, but vuebridge compiles for Vue 3.5 and 2.7 only.`,
    )
  }
  return vue
}
