// What one plugin made of a project's components, in one mode.
import { subscribe } from 'node:diagnostics_channel'
import path from 'node:path'
import { parseExpression } from '@babel/parser'
import { daemonFor } from '../../rpc/daemon.js'

/**
 * @typedef {object} Recording
 * @property {Record<string, import('./modules.js').Module>} modules By query; the main one has none.
 * @property {string[]} fixes The names of the fixes that vuebridge makes to Vue's output here.
 * @property {string} [error] The Vue plugin refused the component.
 * @property {string} [failure] Another part of the build, such as Sass, failed on it.
 *
 * @typedef {Record<string, Recording>} Recordings By file.
 * @typedef {{ recordings: Recordings, source: string, texts?: Record<string, string> }} Run `source` is the file of the plugin or loader.
 * @typedef {'development' | 'production' | 'ssr'} Mode
 *
 * @typedef {object} Variant What compiles the components in one run.
 * @property {'official' | 'vuebridge'} use
 * @property {boolean} isVue2
 * @property {string} [official] The name that the official package is installed under.
 * @property {{ keepState?: false, withoutFixes?: true }} [overrides] For vuebridge's options.
 * @property {Record<string, string>} [texts] What to compile in place of some components' texts.
 *
 * @typedef {Variant & import('../record/vite.js').ViteJob & { mode: Mode, files: string[], folder: string }} Job
 * `files` are candidates, and the configuration says which are components. `folder` is for temporary files.
 */

const BLOCK_REQUEST = /\b(?:import|from|require\()\s*("[^"\n]+\?vue&type=[^"\n]*")/g

/** @param {string} code @returns {string[]} */
export const blockRequests = (code) => [
  ...new Set(
    [...code.matchAll(BLOCK_REQUEST)].map(
      ([, literal]) => /** @type {{ value: string }} */ (parseExpression(literal)).value,
    ),
  ),
]

/** Without this check, a missing daemon would show as a difference in every component. @param {Variant} variant @param {object} options */
export async function requireDaemon({ use }, options) {
  if (use === 'vuebridge') await daemonFor(options).call('status', {})
}

/** @param {(file: string, fixes: string[]) => void} listener Called whenever vuebridge compiles a component. */
export function onFixes(listener) {
  subscribe('vuebridge:compiled', (/** @type {any} */ { filename, compiled }) => {
    const styles = (compiled.styles ?? []).map((/** @type {any} */ each) => each.rewritten)
    const fixes = [compiled, ...styles].flatMap((part) => part?.mends ?? [])
    listener(path.normalize(filename), fixes)
  })
}

export class Tape {
  /** @type {Recordings} */
  components = {}

  constructor() {
    onFixes((file, fixes) => this.components[file]?.fixes.push(...fixes))
  }

  /** @param {string} file */
  of(file) {
    return (this.components[path.normalize(file)] ??= { modules: {}, fixes: [] })
  }
}
