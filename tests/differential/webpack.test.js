import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import webpack from 'webpack'
import official from 'vue-loader'
import vuebridge from 'vuebridge/webpack'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { realComponents, trickyComponents } from '../support/corpus.js'
import { difference } from '../support/same.js'
import { build } from '../support/webpack.js'

const files = [...realComponents(), ...trickyComponents()].filter(
  (file) => !file.includes('/template/'),
)
const support = (name) => path.join(import.meta.dirname, '../support', name)

/** Each module, by an id in the form that `difference` reads. */
async function modules(loader, { VueLoaderPlugin }, options) {
  const tape = {}
  const { errors } = await build(webpack, {
    ...options,
    context: PACKAGE_ROOT,
    entry: files,
    devtool: false,
    experiments: { css: false },
    optimization: { minimize: false, concatenateModules: false, sideEffects: false },
    output: { path: path.join(PACKAGE_ROOT, '.cache/webpack') },
    module: {
      rules: [
        { test: /\.vue$/, loader, options: { cache: false } },
        { resourceQuery: /type=style.*lang=(post)?css/, loader: support('css-loader/index.cjs') },
        { test: /\.vue$/, enforce: 'post', loader: support('tape-loader.cjs'), options: { tape } },
      ],
    },
    plugins: [new VueLoaderPlugin()],
  })
  assert.deepEqual(
    errors.map(({ message }) => message),
    [],
  )
  return Object.fromEntries(
    Object.entries(tape).map(([id, { code }]) => [
      `${id}&lang.${id.includes('ts=true') ? 'ts' : (/lang=(\w+)/.exec(id)?.[1] ?? 'js')}`,
      { code: code.replace(/(import exportComponent from )".*"/, '$1"helper"') },
    ]),
  )
}

for (const [name, options] of Object.entries({
  development: { mode: 'development' },
  production: { mode: 'production' },
  server: { mode: 'production', target: 'node' },
})) {
  test(`real components give vue-loader's modules: ${name}`, async (t) => {
    t.mock.method(console, 'warn', () => {})
    const expected = await modules('vue-loader', official, options)
    const actual = await modules('vuebridge/webpack', vuebridge, options)
    const ids = Object.keys(expected).filter((id) => !id.includes('type=custom'))
    t.diagnostic(`${ids.length} modules of ${files.length} components`)
    assert.ok(ids.length > 2 * files.length)
    for (const id of ids) {
      const found = await difference(
        { modules: { [id]: expected[id] } },
        { modules: { [id]: actual[id] } },
      )
      if (found) assert.equal(found.actual, found.expected, `${id} differs`)
    }
  })
}
