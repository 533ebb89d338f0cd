import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { trickyComponents } from '../support/corpus.js'
import { hostPair, MODES } from '../support/plugins.js'
import { difference } from '../support/same.js'

const compilerOptions = (options) => ({ template: { compilerOptions: options } })
const OPTIONS = {
  defaults: {},
  whitespace: compilerOptions({ whitespace: 'preserve' }),
  comments: compilerOptions({ comments: false }),
  delimiters: compilerOptions({ delimiters: ['[[', ']]'] }),
  'no caching': compilerOptions({ hoistStatic: false, cacheHandlers: false }),
  isCustomElement: compilerOptions({ isCustomElement: (tag) => tag.startsWith('x-') }),
  isNativeTag: compilerOptions({ isNativeTag: (tag) => tag !== 'b' && !/[A-Z]/.test(tag) }),
  runtimeModuleName: compilerOptions({ runtimeModuleName: 'my-vue' }),
  'transformAssetUrls: false': { template: { transformAssetUrls: false } },
  'asset tags': { template: { transformAssetUrls: { 'x-card': ['image'], '*': ['data-src'] } } },
  'asset tags as strings': { template: { transformAssetUrls: { tags: { 'x-card': 'image' } } } },
  'asset base': {
    template: { transformAssetUrls: { base: 'https://cdn.test/a', includeAbsolute: false } },
  },
  customElement: { features: { customElement: true } },
  prodDevtools: { features: { prodDevtools: true } },
  propsDestructure: { features: { propsDestructure: false } },
  'script.hoistStatic': { script: { hoistStatic: false } },
  'switches that are not booleans': {
    script: { hoistStatic: {}, propsDestructure: 1 },
    ...compilerOptions({ comments: 0, hoistStatic: {}, cacheHandlers: 'yes' }),
  },
  'id from path': { features: { componentIdGenerator: 'filepath' } },
  'id from function': {
    features: { componentIdGenerator: (file, source, _, hash) => hash(`${source}${file}`) },
  },
}
const EXTRA = {
  'Elements.vue':
    '<template><x-card image="./a.png" v-model="a" @myEvent="b">[[ c ]]</x-card><b data-src="./b.png"> x </b></template><style scoped>b{top:0}</style>',
  'Pug.vue':
    '<template lang="pug">\n  ul.a(v-if="b")\n    li(v-for="c in b" disabled) {{ c }}\n</template>\n<script setup>\nconst b = []\n</script><style scoped>a{top:0}</style>',
  'Jsx.vue':
    '<script lang="jsx">export default { render: () => <a b="\\">{1 < 2}<></>it\'s</a> }</script>',
  'Tsx.vue':
    '<script setup lang="tsx">\nconst { a } = defineProps<{ a: string }>()\nconst B = <T,>(p: T) => <i {...p}>{a}</i>\n</script><template><B/></template>',
  'Blocks.vue':
    '<template src="./a.html"/><script src="./a.ts"/><style src="./a.css" scoped/><style module="m" lang="scss" media="a b">.a{}</style><i18n lang="json" global>{}</i18n><docs src="./a.md"/>',
  'Props.vue':
    '<script setup lang="ts">\nwithDefaults(defineProps<{ a?: string; b: number }>(), { a: "x" })\ndefineModel<number>()\n</script>',
}
const inputs = [
  ...trickyComponents().map((file) => [file, fs.readFileSync(file, 'utf8')]),
  ...Object.entries(EXTRA).map(([name, source]) => [path.join(import.meta.dirname, name), source]),
]

for (const [index, [name, options]] of Object.entries(OPTIONS).entries()) {
  test(`the option "${name}" has the effect that it has in the official plugin`, async () => {
    for (const mode of MODES) {
      const pair = await hostPair(mode, PACKAGE_ROOT, options)
      let compared = 0
      for (const [file, text] of inputs) {
        // Vue remembers what it found in a template by its text alone, whatever the options.
        const { expected, actual } = await pair.compile(
          file,
          text.replace(/<\/template>(?![^]*<\/template>)/, `${' '.repeat(index)}$&`),
        )
        if (expected.error) continue
        compared++
        const found = await difference(expected, actual)
        if (found) assert.equal(found.actual, found.expected, `${file} differs in ${mode}`)
      }
      await pair.close()
      assert.ok(compared >= inputs.length - 2, `Vue compiled only ${compared} in ${mode}`)
    }
  })
}
