import fs from 'node:fs'

const HOOKS = ['resolveId', 'load', 'transform']
const OURS = { id: /\.vue|plugin-vue:/ }
const keyOf = (hook, args) => `${hook} ${hook === 'transform' ? args[1] : args[0]}`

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
  const plugin = (
    await import(role === 'vuebridge' ? 'vuebridge/vite' : '@vitejs/plugin-vue')
  ).default()
  if (role === 'record') {
    const results = {}
    for (const hook of HOOKS) {
      const { handler } = plugin[hook]
      plugin[hook].handler = async function (...args) {
        return (results[keyOf(hook, args)] = await handler.apply(this, args))
      }
    }
    process.on('exit', () => fs.writeFileSync(tape, JSON.stringify(results)))
  }
  return plugin
}
