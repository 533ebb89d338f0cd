// The webpack and Rspack loader: a drop-in for vue-loader. It gives a component's main module, or one block.
import { sourceMap } from '../compiler/source-map.js'
import { asLoader, compile, report } from './compile.js'
import { VueLoaderPlugin } from './plugin.js'
import { rememberOwner } from './template-loader.js'

const MISSING_PLUGIN = `[vuebridge] The loader needs its plugin. Add this to the webpack configuration:

  const { VueLoaderPlugin } = require('vuebridge/webpack')
  plugins: [new VueLoaderPlugin()]`

/** Stands in for a script or a template while the component has an error. */
const PLACEHOLDER = {
  code: 'export default {}\nexport function render() {}\nexport function ssrRender() {}',
  mappings: '',
}

/** @param {import('./compile.js').Context} context @param {string} source @param {URLSearchParams} query */
async function block(context, source, query) {
  const compiled = await compile(context, source)
  const type = query.get('type')
  const index = Number(query.get('index'))
  if (type === 'template' && compiled.template) rememberOwner(context.resourcePath, source)
  const selected =
    type === 'script'
      ? (compiled.script ?? PLACEHOLDER)
      : type === 'template'
        ? (compiled.template ?? compiled.render ?? PLACEHOLDER)
        : (type === 'style' ? compiled.styles : compiled.customBlocks)[index]
  // An edit may have removed the block while webpack still has its module.
  if (!selected) return { code: '' }
  const map = sourceMap(selected, context.resourcePath, source)
  if (context.getOptions().appendExtension && type !== 'custom') {
    context.resourcePath += `.${query.get('lang') ?? 'html'}`
  }
  return { code: selected.code, map }
}

const loader = asLoader(async (context, source) => {
  if (!context.vuebridge && !context['thread-loader'])
    throw Object.assign(new Error(MISSING_PLUGIN), { stack: '' })
  const query = new URLSearchParams(context.resourceQuery)
  if (query.has('vue') && query.has('type')) return block(context, source, query)
  const own = context.resourceQuery.slice(1)
  const { main, diagnostics } = await compile(context, source, own ? { query: own } : undefined)
  report(context, diagnostics)
  return { code: main?.code ?? '' }
})

const forRequire = Object.assign(loader, { default: loader, VueLoaderPlugin })

export { loader as default, forRequire as 'module.exports', VueLoaderPlugin }
