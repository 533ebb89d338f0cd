// The modules that compiled components import at run time, under the official plugins' ids.
import fs from 'node:fs'
import { runtimeFile } from '../package-info.js'

/** @param {string} name */
const read = (name) => fs.readFileSync(runtimeFile(name), 'utf8')

const NOTE_CHANGES =
  "import.meta.hot?.on('file-changed', ({ file }) => (runtime.CHANGED_FILE = file))"

export const HELPERS = new Map([
  ['\0plugin-vue:export-helper', () => read('export-helper.js')],
  ['\0plugin-vue2:normalizer', () => read('vue2-normalizer.js')],
  ['\0plugin-vue2:hmr-runtime', () => read('vue2-hot.js') + NOTE_CHANGES],
])
