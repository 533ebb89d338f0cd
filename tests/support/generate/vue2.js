// Seeded Vue 2 components that use each directive, modifier and kind of slot.
import { Random } from '../random.js'

const DEPTH = 3
const VALUES = [
  'a',
  ' b ',
  'a.b',
  'list[i].c',
  "a['k']",
  'f(a, 1)',
  'a ? b : c',
  'a || b',
  '!a',
  '{ a, k: b }',
  '[a, b]',
  '`x${a}`',
  'Math.max(a,\n      2)',
  "'x  y'",
  'a in b',
  'a &lt; b &amp;&amp; c',
  'list.map((x) => x + a)',
  '$slots.x',
  'this.a',
  '(a | b)',
  "require('./a.png')",
  "'😀'",
]
const TARGETS = [
  'a',
  'a.b',
  ' a.b.c ',
  'a[b]',
  "a.b['c']",
  'a[b[c]].d',
  'a[ b ][c[0]]',
  'c ? a.b : d.e',
]
const HANDLERS = [
  'go',
  'a.run',
  "a['go']",
  'go()',
  'go(a, $event);',
  'go(f(a))',
  'a++',
  'a = 1; b = 2',
  '() => go(a)',
  'x => a = x',
  'function (e) { go(e) }',
  'if (a) go()',
  'a && go()',
  ' go ',
  '',
]
const MODIFIERS =
  'stop prevent self ctrl exact shift left right middle enter esc delete 13 page-down capture once native'
const TAGS = 'div p span ul li b svg g a td my-list Card Switch transition component slot template'

class Templates {
  constructor(random) {
    this.random = random
  }

  value = () => this.random.pick(...VALUES)
  filtered = () =>
    this.value() +
    this.random.maybe(25, () => this.random.pick(' | up', '|a-b(1, c) | d()', " | default('|')"))
  modifiers = (names) =>
    this.random.many(0, 3, () => this.random.maybe(50, `.${this.random.word(names)}`)).join('')

  text() {
    const { random } = this
    return random
      .many(1, 3, () =>
        random.pick(
          ' ',
          '\n    ',
          'word',
          ' two\n      lines ',
          '&nbsp;',
          '&lt;&copy;',
          '"\\',
          '<!-- c -->',
          () => `{{ ${this.filtered()} }}`,
        ),
      )
      .join('')
  }

  attributes() {
    const { random } = this
    const all = random.many(0, 3, () =>
      random.pick(
        'id="x"',
        'hidden',
        'muted',
        'title="a&nbsp;&amp;\n      b"',
        'class=" a\n   b"',
        'class=""',
        'style="top: 0; left:1px;"',
        'ref="r"',
        'v-cloak',
        'slot="s"',
        'slot=""',
        'is="Card"',
        'v-focus',
        () =>
          `:${random.word('id class style key ref is slot value my-prop [name]')}="${this.filtered()}"`,
        () =>
          `:${random.word('inner-html view-box')}.${random.word('prop camel')}="${this.value()}"`,
        () => `:${random.word('a myProp my-prop [name]')}.sync="${random.pick(...TARGETS)}"`,
        () =>
          `@${random.word('click keyup my-event update:a')}${this.modifiers(MODIFIERS)}="${random.pick(...HANDLERS)}"`,
        () => `@[name]${this.modifiers(MODIFIERS)}="go"`,
        // plugin-vue2 rewrites `require` even in the string that quotes a directive's value.
        () =>
          `v-${random.word('show text html bind bind.prop bind.sync on tip:top tip:[side].a.2')}="${this.value().replace('require', 'load')}"`,
      ),
    )
    return [...new Map(all.map((each) => [/[^=.]*/.exec(each)[0], each])).values()].join(' ')
  }

  control() {
    const { random } = this
    const model = `v-model${this.modifiers('lazy number trim')}="${random.pick(...TARGETS)}"`
    const extra = random.pick(
      '',
      '@input="go"',
      '@change="go" @blur="a++"',
      'ref="r"',
      'v-if="c"',
      'v-for="x in y"',
    )
    return random.pick(
      `<input ${model} ${extra}>`,
      `<input type="${random.word('range text')}" ${model} ${extra}/>`,
      `<input type="${random.word('checkbox radio')}" ${model} ${random.pick('', 'value="v"', ':value="v" true-value="y" :false-value="n"')} ${extra}>`,
      `<input ${random.pick(':type="kind"', 'v-bind="$attrs"')} ${model} ${extra}>`,
      `<select ${model} ${extra}><option :selected="a" :value="b">c</option></select>`,
      `<textarea ${model}>\n  <b>{{ a }}</textarea>`,
      `<Card ${model} ${extra}/>`,
    )
  }

  loop = () =>
    `v-for="${this.random.pick('x in', '(x, i) of', '({ a, k: [b] }, key, i) in')} ${this.value()}"` +
    this.random.maybe(60, ' :key="k"')

  slots(depth) {
    const { random } = this
    const slot = () => {
      const head = random.pick(
        '#a',
        'v-slot:b.c="{ a }"',
        '#[name]="p"',
        'v-slot',
        'slot="d" slot-scope="p"',
        'scope="q"',
      )
      const content = this.children(depth)
      return random.pick(
        `<template ${head}>${content}</template>`,
        `<template ${head} ${this.loop().replace(' :key="k"', '')}>${content}</template>`,
        `<template v-if="a" #e>${content}</template> <template v-else #f>x</template>`,
        `<template v-if="a" ${head}>${content}</template>`,
        `<b slot-scope="{ b = a }" ${random.maybe(30, 'v-if="b"')}>${content}</b>`,
        () => this.text(),
      )
    }
    return random.pick(
      () => `<Card ${random.maybe(40, 'v-if="c"')}>${random.many(1, 3, slot).join(' ')}</Card>`,
      () => `<Card ${random.pick('v-slot', '#default="{ a }"')}>${this.children(depth)}</Card>`,
      // Inside a scoped slot, it would give that slot another key than Vue's.
      () =>
        `<Card ${depth === DEPTH - 1 ? 'inline-template' : ''}><b>${this.children(depth)}</b></Card>`,
    )
  }

  element(depth, shape = this.random.pick('', '', '', '', 'v-once', this.loop)) {
    const tag = this.random.word(TAGS)
    const own = this.random.maybe(60, () => this.attributes())
    const attributes =
      shape.includes(':key') || tag === 'template' || tag === 'slot'
        ? own.replace(/:key="[^"]*"/, '')
        : own
    return `<${tag} ${shape} ${attributes}>${this.children(depth)}</${tag}>`
  }

  children(depth) {
    const { random } = this
    const inner = depth - 1
    if (depth === 0) return random.maybe(70, () => this.text())
    const chain = () =>
      [
        `v-if="${this.value()}" ${random.pick('', '', 'v-once', this.loop)}`,
        'v-else-if="b"',
        'v-else',
      ]
        .filter((_, index) => index === 0 || random.chance(50))
        .map((shape) => this.element(inner, shape))
        .join(random.pick('', '\n    ', ' <!-- c --> '))
    return random
      .many(0, 3, () =>
        random.pick(
          () => this.text(),
          () => this.text(),
          () => this.element(inner),
          () => this.element(inner),
          chain,
          () => this.control(),
          () => this.slots(inner),
          '<ul><li>a<li>b</li></ul></input>',
          '<span><b>static</b> text</span>',
          () => `<pre>${this.text()}<b> ${this.text()}</b> </pre>`,
          '<span v-pre :a="b"><template>{{ a }}</template><Card/></span>',
          '<img src="./a.png#x" srcset="./a.png 2x, /b.png, @/c.png 3x"><audio src="@/a.mp3"></audio><img src="/b.png">',
        ),
      )
      .join('')
  }
}

export const generateVue2Template = (seed) =>
  `<div>${new Templates(new Random(seed)).children(DEPTH)}</div>`

const SCRIPTS = [
  '',
  '<script>\nexport default { data: () => ({ a: 1 }) }\n</script>',
  '<script>\nconst c = {}\nexport { c as default }\n</script>',
  '<script lang="ts">\nexport default class C { a: number = 1 }\n</script>',
  `<script setup>
import { ref, reactive } from 'vue'
import Card from './Card.vue'
import { go, unused, vFocus } from './x'
const props = defineProps({ c: String })
const send = defineEmits(['x'])
const a = ref(1), { b, ...rest } = reactive({})
let list = []
function f() {}
defineExpose({ a })
</script>`,
  `<script>\nimport MyList from './L.vue'\nconst name = 1\nexport default { inheritAttrs: false }\n</script>
<script setup>\nimport * as f from 'f'\nconst emit = defineEmits([])\nconst a = 1\n</script>`,
  `<script setup lang="ts">
import type { T } from './t'
interface Props { a?: string | number; b: boolean; c?: () => void; list: string[]; when?: Date | null }
const props = withDefaults(defineProps<Props>(), { a: 'x', c: () => {} })
defineEmits<{ (e: 'a' | 'b'): void }>()
</script>\n<script lang="ts">\nexport default { name: 'N' }\n</script>`,
]
const SELECTORS = [
  '.a',
  '.a .b:hover',
  'a > b::before',
  '*',
  '.a *',
  ':not(.b)',
  '.a >>> .b',
  '.a /deep/ .b > c',
  '/deep/ .b',
  '.a ::v-deep .b',
  '.a::v-deep .b',
  '::v-deep .b',
  '.a :deep(.b c)',
  ':deep(.b) c',
  '.a:deep(b)',
  ':global(.a)',
  '.a, [b="c"]:is(d)',
]

export function generateVue2Component(seed) {
  const random = new Random(seed + 1e6)
  const rule = () =>
    `  ${random.pick(...SELECTORS)} { ${random.pick('top: 0', 'animation: spin 1s', 'top: 0; & b { left: 0 }', () => random.maybe(30, "top: v-bind(a); left: v-bind('b.c')"))} }\n`
  const style = () =>
    `<style ${random.pick('', 'scoped', 'scoped', 'module', 'module="m"')}>\n${random.many(1, 3, rule).join('')}  @keyframes spin { to { top: 0 } }\n</style>`
  const script = random.pick(...SCRIPTS)
  // The two plugins strip types with different tools, which print a long render function differently.
  const markup = script.includes('lang="ts"')
    ? '<Card :a="a">{{ list }}</Card>'
    : generateVue2Template(seed)
  // Vue 2 gives an inline template in a functional component the wrong instance.
  const mayBeFunctional = !/inline-template|lang="ts"/.test(markup + script)
  const template = `<template${random.maybe(mayBeFunctional ? 10 : 0, ' functional')}>\n  ${markup}\n</template>`
  const text = [
    template,
    script,
    random.maybe(70, style),
    random.maybe(10, '<docs>\n  a\n    b\n</docs>'),
  ].join('\n')
  return random.chance(10) ? text.replaceAll('\n', '\r\n') : text
}
