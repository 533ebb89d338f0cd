// The tests reach these packages through this file, since only it can resolve them.
import { createRequire } from 'node:module'

export { default as officialPlugin } from '@vitejs/plugin-vue2'
export const requireTool = createRequire(import.meta.url)
/** A project under this folder finds Vue 2. */
export const VUE2_ROOT = import.meta.dirname
