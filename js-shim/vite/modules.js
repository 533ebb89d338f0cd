// What the `load` and `transform` hooks give for a component and for each of its blocks.
import * as vite from 'vite'
import { asLog, replay } from '../compiler/diagnostics.js'
import { sourceMap } from '../compiler/source-map.js'

/** @typedef {import('./components.js').Target} Target */
/** @typedef {import('./index.js').VueQuery} VueQuery */
/** @typedef {import('../compiler/results.js').Compiled} Compiled */
/** @typedef {import('vite').Rollup.PluginContext} Context */

export class Modules {
  /**
   * @param {import('./components.js').Components} components
   * @param {import('./hot-update.js').HotUpdates} updates
   */
  constructor(components, updates) {
    this.components = components
    this.updates = updates
    this.settings = components.settings
  }

  /** @param {Context} context @param {string} id @param {string} filename @param {string} source @param {Target} target */
  async main(context, id, filename, source, target) {
    if (this.settings.options.devServer) this.updates.noteRequest(filename, source, target)
    const compiled = await this.components.compileMain(id, filename, source, target)
    this.updates.watchTypes(context, filename, compiled)
    this.#report(context, compiled.diagnostics)
    await this.#linkSources(context, filename, compiled)
    const main = /** @type {import('../compiler/results.js').Module} */ (compiled.main)
    const module = { code: main.code, map: sourceMap(main, filename, source) }
    return {
      ...(compiled.mainHasTypes ? await this.#stripTypes(module, filename) : module),
      meta: { vite: { lang: compiled.lang } },
    }
  }

  /** @param {Context} context @param {string} filename @param {VueQuery} query @param {Target} target */
  async load(context, filename, query, target) {
    if (query.src) return this.#loadSource(context, filename, query.src, target)
    if (query.type === undefined && query.index === undefined) return undefined
    const { source, compiled } = await this.components.entry(filename, target)
    if (query.type === 'script' && !compiled.main) this.#report(context, compiled.diagnostics)
    const blocks = query.type === 'style' ? compiled.styles : compiled.customBlocks
    const block =
      query.type === 'script'
        ? compiled.script
        : query.type === 'template'
          ? compiled.template
          : blocks[query.index ?? -1]
    return block ? { code: block.code, map: sourceMap(block, filename, source) } : undefined
  }

  /** @param {Context} context @param {string} filename @param {VueQuery} query @param {string} text @param {Target} target */
  async template(context, filename, query, text, target) {
    const owner = query.src ? this.components.ownerOf(filename, query.src) : filename
    if (!owner) return context.error(`No component has ${filename} as its template.`)
    const { render, diagnostics } = await this.components.compileTemplate(
      owner,
      filename,
      text,
      target,
    )
    this.#report(context, diagnostics)
    return render ? { code: render.code, map: sourceMap(render, filename, text) } : undefined
  }

  /** @param {Context} context @param {string} id @param {string} filename @param {VueQuery} query @param {string} css @param {Target} target */
  async style(context, id, filename, query, css, target) {
    const scoped = Boolean(query.scoped)
    if (!scoped && !css.includes('v-bind')) return { code: css, map: null }
    const { isProduction, cssDevSourcemap, devServer } = this.settings.options
    const owner = query.src ? this.components.ownerOf(filename, query.src) : filename
    const compiled = owner ? (await this.components.entry(owner, target)).compiled : undefined
    const block = query.src ? undefined : compiled?.styles[query.index ?? 0]
    const wantsMap = cssDevSourcemap && Boolean(devServer)
    const scopeId = compiled?.id ?? new URLSearchParams(id.split('?')[1]).get('scoped') ?? ''
    /** @type {import('../compiler/results.js').Stylesheet} */
    const result =
      (!wantsMap && block?.code === css && block.rewritten) ||
      (await this.components.client.call('style', {
        filename: id,
        source: css,
        id: scopeId,
        scoped,
        production: Boolean(isProduction),
        sourceMap: wantsMap,
        vueVersion: this.settings.vue.version,
      }))
    this.#report(context, result.diagnostics)
    return {
      code: result.code,
      map: sourceMap(result, filename, css),
      // Lets the bundler drop the style together with an unused component.
      meta: scoped && owner ? { vite: { cssScopeTo: [owner, 'default'] } } : undefined,
    }
  }

  /** @param {Context} context @param {import('../compiler/results.js').Diagnostic[]} diagnostics */
  #report(context, diagnostics) {
    if (!diagnostics.length) return
    replay(diagnostics, this.settings.compilerOptions)
    for (const each of diagnostics) if (each.severity === 'warning') context.warn(asLog([each]))
    const errors = diagnostics.filter(({ severity }) => severity === 'error')
    if (errors.length) context.error(asLog(errors))
  }

  /** @param {Context} context @param {string} filename @param {string} src @param {Target} target */
  #loadSource(context, filename, src, target) {
    try {
      return this.components.read(filename, target)
    } catch (error) {
      const { code, message } = /** @type {NodeJS.ErrnoException} */ (error)
      if (code === 'ERR_DENIED_ID') throw error
      return context.error(
        `Cannot read the \`src\` of a block in ${this.components.ownerOf(filename, src) ?? 'a component'}: ${message}`,
      )
    }
  }

  /** @param {Context} context @param {string} filename @param {Compiled} compiled */
  async #linkSources(context, filename, { id, scriptSrc, template, styles, customBlocks }) {
    for (const src of [
      scriptSrc,
      ...[template, ...styles, ...customBlocks].map((block) => block?.src),
    ]) {
      if (!src) continue
      const resolved = await context.resolve(src, filename)
      this.components.link((resolved?.id ?? src).split('?')[0], filename, id)
    }
  }

  /**
   * A main module's id ends in `.vue`, so Vite would not strip its types by itself.
   *
   * @param {{ code: string, map: ReturnType<typeof sourceMap> }} module
   * @param {string} filename
   */
  async #stripTypes({ code, map }, filename) {
    const { devServer, viteConfig } = this.settings.options
    const sourcemap = map.mappings !== ''
    const inMap = sourcemap ? map : undefined
    let result
    if (vite.transformWithOxc) {
      const given = devServer?.config.oxc || {}
      const jsx = typeof given.jsx === 'object' ? { ...given.jsx, refresh: false } : given.jsx
      const options = {
        ...given,
        ...(jsx && { jsx }),
        lang: /** @type {const} */ ('ts'),
        sourcemap,
      }
      result = await vite.transformWithOxc(
        code,
        filename,
        options,
        inMap,
        viteConfig,
        devServer?.watcher,
      )
    } else {
      const options = {
        target: 'esnext',
        charset: 'utf8',
        ...devServer?.config.esbuild,
        loader: 'ts',
        sourcemap,
      }
      result = await vite.transformWithEsbuild(code, filename, Object(options), inMap)
    }
    return { code: result.code, map: sourcemap ? result.map : map }
  }
}
