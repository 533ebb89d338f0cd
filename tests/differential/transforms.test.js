import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import {
  createCompoundExpression,
  createObjectProperty,
  createSimpleExpression,
  processExpression,
  toValidAssetId,
} from '@vue/compiler-dom'
import vuebridge from 'vuebridge/vite'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { realComponents, trickyComponents } from '../support/corpus.js'
import { host, hostPair, MODES } from '../support/plugins.js'
import { difference, mappedWords } from '../support/same.js'

const FILE = path.join(import.meta.dirname, 'Transformed.vue')
const SOURCE = `<script setup>
import { ref } from 'vue'
const count = ref(0)
</script>
<template>
  <main data-test="😀">
    <aside>gone {{ count }}</aside><aside/>
    <q-btn v-ripple v-other :data-test="count" @click="count++">{{ count + 1 }}</q-btn>
    <ul v-if="count"><li v-for="n in count" :key="n" data-test><Other v-tip:top="n"/></li></ul>
    <b>bold</b>
  </main>
</template>`

const onElements = (change) => (node, context) =>
  node.type === 1 ? change(node, context) : undefined
const binding = (name, exp) => ({
  type: 7,
  name: 'bind',
  arg: createSimpleExpression(name, true),
  exp,
  modifiers: [],
  loc: exp.loc,
})
const stripTestIds = onElements((node) => {
  node.props = node.props.filter((prop) => (prop.arg?.content ?? prop.name) !== 'data-test')
})

const CASES = {
  'dropping attributes': { nodeTransforms: [stripTestIds] },
  'removing nodes': {
    nodeTransforms: [onElements((node, context) => node.tag === 'aside' && context.removeNode())],
  },
  'renaming a tag, on the way out': {
    nodeTransforms: [onElements((node) => () => node.tag === 'b' && (node.tag = 'strong'))],
  },
  'adding an attribute from the location': {
    nodeTransforms: [
      onElements(({ props, loc }) => {
        const content = `${loc.start.line}:${loc.start.column}:${loc.source.length}`
        props.push({ type: 6, name: 'data-at', value: { type: 2, content, loc }, loc })
      }),
    ],
  },
  'reading how constant an expression is, and spoiling its location': {
    nodeTransforms: [
      onElements(({ props }) => {
        for (const { arg } of props.filter((prop) => prop.arg?.constType === 3)) {
          if (arg.content === 'data-test') arg.content = 'data-id'
          arg.loc.start.offset = Infinity
        }
      }),
    ],
  },
  'adding code, which is taken as it is': {
    nodeTransforms: [
      onElements((node) => {
        if (node.tag !== 'b') return
        node.props.push(
          binding('title', createSimpleExpression('_ctx.$t(window.name)')),
          binding('id', createCompoundExpression([createSimpleExpression('self'), '.id'])),
        )
      }),
    ],
  },
  'adding code from above, which is resolved': {
    nodeTransforms: [
      (node) => {
        if (node.type === 0)
          node.children[0].props.push(binding('title', createSimpleExpression('$t(count)')))
      },
    ],
  },
  'importing components and directives at the root': {
    nodeTransforms: [
      (node, context) => () => {
        if (node.type !== 0) return
        for (const [kind, name] of [
          ['component', 'q-btn'],
          ['directive', 'ripple'],
        ]) {
          assert.ok(context[`${kind}s`].delete(name))
          context.imports.push({ exp: toValidAssetId(name, kind), path: `ui/${name}` })
        }
      },
      stripTestIds,
    ],
  },
  'a directive that becomes props': {
    directiveTransforms: {
      tip: ({ arg, exp }) => ({
        props: [
          createObjectProperty('tip', exp),
          createObjectProperty('side', createSimpleExpression(arg.content, true)),
        ],
      }),
      ripple: () => ({ props: [] }),
    },
  },
}

for (const [name, compilerOptions] of Object.entries(CASES)) {
  test(`a transform works as in the official plugin: ${name}`, async () => {
    for (const mode of ['dev', 'build']) {
      const pair = await hostPair(mode, PACKAGE_ROOT, { template: { compilerOptions } })
      const plain = await host(vuebridge, mode, PACKAGE_ROOT)
      // Vue keeps, and transforms in place, the tree of a text that it has seen.
      const source = `${SOURCE}<!-- ${name} ${mode} -->`
      const { expected, actual } = await pair.compile(FILE, source)
      const untouched = await plain.compile(FILE, source)
      await Promise.all([pair.close(), plain.close()])
      assert.ifError(expected.error)
      const found = await difference(expected, actual)
      if (found) assert.equal(found.actual, found.expected, mode)
      assert.ok(await difference(expected, untouched), 'The transform has no effect.')
    }
  })
}

/** Has each `<slot traced>` call a function of its own, and needs the list of transforms. */
function traceSlots(node, context) {
  if (node.tag !== 'slot' || !node.props.some(({ name }) => name === 'traced')) return undefined
  assert.ok(context.nodeTransforms.includes(traceSlots))
  return () => {
    const exp = context.ssr ? '_traceOnServer' : '_trace'
    node[context.ssr ? 'ssrCodegenNode' : 'codegenNode'].callee = exp
    if (!context.imports.some((each) => each.exp === exp)) context.imports.push({ exp, path: exp })
  }
}

for (const mode of MODES) {
  test(`a transform can choose the function that renders a slot: ${mode}`, async () => {
    const template = { compilerOptions: { nodeTransforms: [traceSlots] } }
    const pair = await hostPair(mode, PACKAGE_ROOT, { template })
    for (const [index, markup] of [
      '<p><slot traced :a="b">x</slot><slot name="plain"/></p>',
      '<p><slot v-if="a" traced/><slot v-for="n in 2" traced :name="n"/></p>',
      '<Card><b><slot traced>{{ a }}</slot></b><slot name="plain"/></Card>',
    ].entries()) {
      const source = `<template>${markup}</template><!-- ${mode} -->`
      const { expected, actual } = await pair.compile(`${FILE}.${index}.vue`, source)
      assert.ifError(expected.error)
      const found = await difference(expected, actual)
      if (found) assert.equal(found.actual, found.expected, markup)
    }
    await pair.close()
  })
}

for (const mode of MODES) {
  test(`a tree that goes to the shim and back loses nothing: ${mode}`, async () => {
    // An attribute that only marks the tree as edited, and that Vue compiles to nothing.
    const cloak = onElements((node) => {
      if (node.tagType === 0 && !node.props.some(({ name }) => name === 'cloak'))
        node.props.push({ type: 7, name: 'cloak', modifiers: [] })
    })
    const compilerOptions = { nodeTransforms: [cloak], hoistStatic: false }
    const edited = await host(vuebridge, mode, PACKAGE_ROOT, { template: { compilerOptions } })
    const plain = await host(vuebridge, mode, PACKAGE_ROOT, {
      template: { compilerOptions: { hoistStatic: false } },
    })
    const files = [...trickyComponents(), ...realComponents().filter((_, index) => index % 5 === 0)]
    let [words, kept] = [0, 0]
    for (const file of files) {
      const source = fs.readFileSync(file, 'utf8')
      const [expected, actual] = await Promise.all(
        [plain, edited].map(({ compile }) => compile(file, source)),
      )
      if (expected.error) continue
      const found = await difference(expected, actual)
      if (found) assert.equal(found.actual, found.expected, file)
      words += mappedWords(expected, source).size
      kept += mappedWords(actual, source).size
    }
    await Promise.all([edited.close(), plain.close()])
    assert.ok(kept / words > 0.99, `${kept} of ${words} words are mapped`)
  })
}

for (const [what, compilerOptions] of Object.entries({
  codegenNode: { nodeTransforms: [(node) => () => node.codegenNode] },
  'context.hoist': { nodeTransforms: [(_, context) => void context.hoist('1')] },
  'context.identifiers': {
    nodeTransforms: [
      (_, context) => void processExpression(createSimpleExpression('a.b'), context),
    ],
  },
  'node type 14': {
    directiveTransforms: { tip: () => ({ props: [createObjectProperty('a', { type: 14 })] }) },
  },
})) {
  test(`a transform that needs ${what} is refused, with the file's name`, async () => {
    const { compile } = await host(vuebridge, 'build', PACKAGE_ROOT, {
      template: { compilerOptions },
    })
    const { error } = await compile(FILE, SOURCE)
    assert.ok(
      error.message.includes(`\`${what}\` is not supported`) && error.message.includes(FILE),
    )
  })
}
