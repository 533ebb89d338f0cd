// Vue 2's real components, beside its own compiler and plugin.
import fs from 'node:fs'
import path from 'node:path'
import { findPython } from '../../js-shim/python/find.js'
import { filesIn, VUE2_CORPUS, vue2Components } from '../../tests/support/corpus.js'
import { race, script, timeProcess, timeScript } from '../measure.js'
import { build } from './build.js'
import { command } from './compilers.js'

const VUE2_TOOLS = path.join(import.meta.dirname, '../../tests/vue2/tools')
/** A plain script with JSX needs another plugin. */
const HAS_JSX = /(?:return|=|\(|:|\?|&&|\[)\s*\(?\s*<[a-zA-Z][\w-]*[\s>/][^]*<\/script>/

export async function vue2() {
  if (!process.env.CORPUS_DIR) vue2Components()
  const folder = path.resolve(process.env.CORPUS_DIR ?? VUE2_CORPUS)
  const files = filesIn(folder, /\.vue$/)
  await race(`compile Vue 2, ${files.length} components`, {
    official: () => timeScript('peer.js', ['vue2', folder]).seconds,
    command: () => command(folder, ['--no-cache', '--jobs', '1', '--target', '2.7']),
    Python: () => timeProcess(findPython(), [script('in_process.py'), folder, '2.7']).seconds,
  })
  const scriptOf = (file) => /<script[^]*/.exec(fs.readFileSync(file, 'utf8'))?.[0] ?? ''
  const usable = files.filter((file) => !HAS_JSX.test(scriptOf(file)))
  await build('vite', 'corpus', { folder: VUE2_TOOLS, files: usable }, 'vue2')
}
