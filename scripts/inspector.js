// Builds inspector/ into the one page that the companion serves. Run it after changing that folder.
import fs from 'node:fs'
import path from 'node:path'
import { PACKAGE_ROOT } from '../js-shim/package-info.js'

// Vue's compiler, and so ours, picks its production form by this when it is loaded.
process.env.NODE_ENV = 'production'
const { build } = await import('vite')
const { default: vue } = await import('../js-shim/vite/index.js')

const BUNDLED = ['vue', '@jridgewell/sourcemap-codec']
const root = path.join(PACKAGE_ROOT, 'inspector')
const target =
  process.argv[2] ?? path.join(PACKAGE_ROOT, 'bridge/vuebridge/companion/inspector.html')

const { output } = /** @type {import('vite').Rollup.RollupOutput} */ (
  await build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [vue({ cache: false, attach: false, features: { optionsAPI: false } })],
    build: {
      write: false,
      cssTarget: 'chrome123',
      rolldownOptions: { input: path.join(root, 'main.ts') },
    },
  })
)
const script = output.map((file) => (file.type === 'chunk' ? file.code : '')).join('')
const style = output.map((file) => (file.type === 'asset' ? file.source : '')).join('')
const licences = BUNDLED.map(
  (name) =>
    `${name}\n\n${fs.readFileSync(path.join(PACKAGE_ROOT, 'node_modules', name, 'LICENSE'), 'utf8')}`,
)

fs.writeFileSync(
  target,
  `<!doctype html>
<!-- Built from inspector/ by \`npm run inspector\`. It includes these packages:

${licences.join('\n')}-->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>vuebridge inspector</title>
<link rel="icon" href="data:,">
<style>${style}</style>
<div id="app"></div>
<script type="module">${script.replace(/<(?=\/script|!--)/gi, '\\x3C')}</script>
</html>
`,
)
