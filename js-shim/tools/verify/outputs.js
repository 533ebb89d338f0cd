// Takes the output of a Vue plugin or loader, in the form in which it is compared.
import path from 'node:path'
import { slotOf } from '../record/vite.js'
import { blockRequests } from './tape.js'

/** @typedef {import('./modules.js').Module} Module */

/** Vite's placeholder for a URL in a style, which differs from build to build. */
const ASSET_TOKEN = /__VITE_ASSET__[\w$-]+?__(?![\w-])/g

/** These change only the form of requests, or are documented as having no effect in vuebridge. */
export const PLAIN_LOADER_OPTIONS = {
  experimentalInlineMatchResource: false,
  optimizeSSR: false,
  prettify: false,
}

/** Once the plugin has transformed them, styles are CSS and all else is a script. @param {string} id @param {string} hook */
function langOf(id, hook) {
  const type = /[?&]vue&type=(\w+)/.exec(id)?.[1]
  if (type === 'script') return /\blang\.(\w+)/.exec(id)?.[1] ?? path.extname(id).slice(1)
  if (hook === 'load') return 'text'
  return type === 'style' ? 'css' : 'ts'
}

/**
 * @param {any} plugin A Vite plugin.
 * @param {(id: string, module: Module, isServer: boolean) => void} onOutput The last call for an id has the final output.
 * @param {(id: string, error: unknown) => string} [onError] Gives code for the build to go on with.
 */
export function tapPlugin(plugin, onOutput, onError) {
  for (const hook of ['load', 'transform']) {
    const [holder, key] = slotOf(plugin, hook)
    const original = holder[key]
    holder[key] = async function (/** @type {any[]} */ ...args) {
      const [id, options] = args.slice(hook === 'load' ? 0 : 1)
      try {
        const result = await original.apply(this, args)
        const code = result?.code ?? result
        // The plugins' own helpers are neither components nor compared.
        if (typeof code === 'string' && !id.startsWith('\0')) {
          const module = {
            code: code.replace(ASSET_TOKEN, '__VITE_ASSET__'),
            lang: langOf(id, hook),
          }
          onOutput(id, module, Boolean(options?.ssr))
        }
        return result
      } catch (error) {
        if (onError) return onError(id, error)
        throw error
      }
    }
  }
}

/**
 * Tells what text reaches a Vite plugin for each component, and gives it those in `given` instead.
 *
 * @param {any} plugin @param {Record<string, string> | undefined} given
 * @param {(key: string, text: string) => void} onText
 */
export function tapTexts(plugin, given, onText) {
  const [holder, hook] = slotOf(plugin, 'transform')
  const original = holder[hook]
  holder[hook] = async function (/** @type {any[]} */ ...[text, id, options]) {
    const key = `${options?.ssr ? 'server' : 'client'} ${id}`
    const result = await original.call(this, given?.[key] ?? text, id, options)
    if (result && !id.includes('?vue')) onText(key, text)
    return result
  }
}

/** Before 15.11, vue-loader ends each query with `&`. @param {string} request */
export const plainRequest = (request) => request.replace(/&$/, '')

/** A main module, reduced to the imports of its blocks. @param {string} code */
export const importsOf = (code) =>
  blockRequests(code)
    .map((request) => `import ${JSON.stringify(plainRequest(request))}`)
    .join('\n')

/** @param {string} code From a webpack loader. @param {URLSearchParams} query @param {{ isVue2: boolean }} vue @returns {Module} */
export function loadedModule(code, query, { isVue2 }) {
  const type = query.get('type')
  if (type === 'style') return { code, lang: query.has('inline') ? 'js' : 'css' }
  if (type === 'custom') return { code, lang: 'text' }
  if (type) return { code, lang: type === 'script' ? (query.get('lang') ?? 'js') : 'ts' }
  // Each loader has its own run-time helpers. For Vue 2, all of the main module is calls to them.
  const own = isVue2
    ? importsOf(code)
    : code.replace(/(import exportComponent from )".*"/, '$1"helper"')
  return { code: own, lang: 'js' }
}
