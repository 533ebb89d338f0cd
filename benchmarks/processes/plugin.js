import fs from 'node:fs'

const HOOKS = ['resolveId', 'load', 'transform']
const OURS = { id: /\.vue|plugin-vue2?:/ }
const keyOf = (hook, args) => `${hook} ${hook === 'transform' ? args[1] : args[0]}`

/** Does what Nuxt's and Quasar's do: imports the components that a template would resolve. */
const importAtRoot = (node, context) => () => {
  for (const name of node.type === 0 ? context.components : []) {
    if (!/^[A-Za-z]+$/.test(name)) continue
    context.components.delete(name)
    context.imports.push({ exp: `_component_${name}`, path: `ui/${name}` })
  }
}

/** `official`, `vuebridge`, `record` (official, keeping its results in `tape`) or `floor` (replaying them). */
export async function pluginFor(role, tape) {
  if (role === 'floor') {
    const results = JSON.parse(fs.readFileSync(tape, 'utf8'))
    const replay = (hook) => [
      hook,
      { filter: OURS, handler: (...args) => results[keyOf(hook, args)] },
    ]
    return { name: 'floor', ...Object.fromEntries(HOOKS.map(replay)) }
  }
  const { VARIANT } = process.env
  const isPeer2 = VARIANT === 'vue2' && role !== 'vuebridge'
  const factory = isPeer2
    ? (await import('../../tests/vue2/tools/index.js')).officialPlugin
    : (await import(role === 'vuebridge' ? 'vuebridge/vite' : '@vitejs/plugin-vue')).default
  const plugin = factory(
    VARIANT === 'transforms'
      ? { template: { compilerOptions: { nodeTransforms: [importAtRoot] } } }
      : {},
  )
  if (role === 'record') {
    const results = {}
    for (const hook of HOOKS) {
      const [owner, key] = plugin[hook].handler ? [plugin[hook], 'handler'] : [plugin, hook]
      const handler = owner[key]
      owner[key] = async function (...args) {
        return (results[keyOf(hook, args)] = await handler.apply(this, args))
      }
    }
    process.on('exit', () => fs.writeFileSync(tape, JSON.stringify(results)))
  }
  return plugin
}
