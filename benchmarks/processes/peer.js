// Usage: peer.js official|vue2|PATH_OF_VIZE FOLDER. Compiles for development, with maps, and writes nothing.
import fs from 'node:fs'
import { createRequire } from 'node:module'
import { filesIn } from '../../tests/support/corpus.js'

const [peer, folder] = process.argv.slice(2)
const require = createRequire(
  new URL(peer === 'vue2' ? '../../tests/vue2/tools/' : '.', import.meta.url),
)
const compiler = require(['official', 'vue2'].includes(peer) ? 'vue/compiler-sfc' : peer)

function compileWithVue2(source, filename) {
  const descriptor = compiler.parse({ source, filename })
  const id = 'data-v-0'
  const { bindings } =
    descriptor.script || descriptor.scriptSetup ? compiler.compileScript(descriptor, { id }) : {}
  if (descriptor.template)
    compiler.compileTemplate({
      source: descriptor.template.content,
      filename,
      bindings,
      prettify: false,
    })
  for (const { lang, content, scoped = false } of descriptor.styles)
    if (!lang) compiler.compileStyle({ id, filename, source: content, scoped })
}

function compileWithVue(source, filename) {
  const { descriptor } = compiler.parse(source, { filename })
  const id = 'data-v-0'
  const script =
    descriptor.script || descriptor.scriptSetup
      ? compiler.compileScript(descriptor, { id })
      : undefined
  const { template } = descriptor
  const compilerOptions = { bindingMetadata: script?.bindings, expressionPlugins: ['typescript'] }
  if (template)
    compiler.compileTemplate({
      id,
      filename,
      source: template.content,
      ast: template.ast,
      compilerOptions,
    })
  for (const style of descriptor.styles) {
    if (!style.lang)
      compiler.compileStyle({ id, filename, source: style.content, scoped: style.scoped })
  }
}

for (const filename of filesIn(folder, /\.vue$/)) {
  const source = fs.readFileSync(filename, 'utf8')
  try {
    if (peer === 'official') compileWithVue(source, filename)
    else if (peer === 'vue2') compileWithVue2(source, filename)
    else compiler.compileSfc(source, { filename, sourceMap: true, templateSourceMap: true })
  } catch {
    // An invalid component is no reason to stop, for any contender.
  }
}
