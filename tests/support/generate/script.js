// Random valid scripts, which declare the names that the random templates use.

const TYPES = [
  ...'string number boolean object any unknown null symbol string[] Date Function Unknown Mode Shape Color'.split(
    ' ',
  ),
  "'a' | 1",
  'true',
  '-1',
  '() => void',
  '[number, string]',
  'Record<string, number>',
  'Array<string>',
  'keyof Shape',
  "Shape['kind']",
  'Box<number>',
  "Box<boolean>['value']",
  'Maybe<string>',
  'readonly string[]',
  'NonNullable<string | null>',
  "Exclude<Mode, 'a'>",
  '{ (): void; a: 1 }',
  'Space.Inner',
  'typeof declared',
  '`a${string}`',
]
const DECLARED_TYPES = `type Mode = 'a' | 'b'
interface Shape { kind: Mode; area?(): number }
interface Box<T = string> { value: T }
type Maybe<T> = T | undefined
enum Color { Red = 'r', Blue = 1 }
declare namespace Space { export type Inner = number }
declare const declared: boolean`

export class Scripts {
  constructor(random, isTyped) {
    this.r = random
    this.isTyped = isTyped
  }

  type(depth = 0) {
    const { r } = this
    if (depth > 1 || r.chance(60)) return r.pick(...TYPES)
    return `(${this.type(depth + 1)}) ${r.word('| | &')} (${this.type(depth + 1)})`
  }

  propsType() {
    const { r } = this
    const members = (names) =>
      `{ ${names.map((name) => `${name}${r.maybe(50, '?')}: ${this.type()}`).join('; ')} }`
    const base = `{ title?: string; size: number | (() => 1); 'aria-x'?: ${this.type()} }`
    const more = r.pick(
      () => members(['a', 'b']),
      () => `${r.word('Partial Required Readonly')}<${members(['a', 'c'])}>`,
      () => `${r.word('Pick Omit')}<${members(['a', 'b', 'c'])}, Mode>`,
      () => `(${members(['a', 'b'])} | ${members(['b', 'c'])})`,
      () =>
        `{ [K in Mode${r.maybe(50, ' as `on${Capitalize<K>}`')}]${r.maybe(50, '?')}: ${this.type()} }`,
      () => `Box<${this.type()}>`,
      '/* @vue-ignore */ Missing',
    )
    return `${base} & ${more}`
  }

  props() {
    const { r } = this
    const runtime = r.pick(
      "defineProps(['title', 'size'])",
      'defineProps({ title: String, size: { type: Number, default: 1 } })',
    )
    const call = this.isTyped && r.chance(70) ? `defineProps<${this.propsType()}>()` : runtime
    const pattern = r.pick(
      "{ title = 't', size: alias }",
      '{ title, size: alias = imported, ...rest }',
      '{ size = () => 1, title: alias }',
    )
    const defaults = r.pick(
      "{ title: 'a', size() { return 1 } }",
      '{ ...imported }',
      '{ size: () => 1, a: undefined }',
    )
    const choices = [call, `const props = ${call}`, `const ${pattern} = ${call}`]
    if (call !== runtime) choices.push(`const props = withDefaults(${call}, ${defaults})`)
    return r.pick(...choices)
  }

  macros() {
    const { r, isTyped } = this
    const typed = (text) => (isTyped ? r.maybe(70, text) : '')
    const emits = typed(() =>
      r.pick(
        '<{ a: []; "b-c": [n: number] }>()',
        "<{ (e: Mode): void; (e: 'c', n: 1): void }>()",
        "<(e: 'x' | 'y') => void>()",
      ),
    )
    const modelArguments = r.pick(
      '',
      "'open'",
      '{ required: true }',
      "'x', { default: 1, set(v) { return v } }",
      '{ get: (v) => v }',
      "'y', imported",
    )
    return [
      r.maybe(70, () => this.props()),
      r.maybe(40, `${r.maybe(60, 'const emit = ')}defineEmits${emits || "(['a'])"}`),
      r.maybe(
        30,
        `${r.maybe(70, 'const model = ')}defineModel${typed(() => `<${this.type()}>`)}(${modelArguments})`,
      ),
      r.maybe(15, 'defineExpose({ count })'),
      r.maybe(15, "defineOptions({ name: 'N', inheritAttrs: false })"),
      r.maybe(15, `${r.maybe(50, 'const slots = ')}defineSlots${typed('<{ a(): any }>')}()`),
    ]
  }

  statement(index) {
    const { r } = this
    return r.pick(
      `const v${index} = await helper(title)`,
      'await helper(await state)',
      'if (count) { helper(); await 1 }',
      `function f${index}(title) { var size = 1; return { title, size, alias } }`,
      `const { a${index}, b: [c${index} = 1], ...d${index} } = state`,
      `class C${index} { title = title; m(size) { return size + alias } }`,
      `for (const size of [title]) helper(size, /[/]/.test(alias) ? a / 2 : \`\${title}\`)`,
      `try { helper() } catch (title) { helper(title) } finally { helper(title) }`,
      `var w${index} = 1, x${index} = () => ({ title })`,
      `const s${index} = -1 + 'a', t${index} = \`b\``,
    )
  }

  setup() {
    const { r } = this
    const statements = [
      `const count = ${r.pick('ref(0)', 'computed(() => 1)', 'ref(0)')}`,
      r.pick('const maybe = useThing()', 'const { maybe } = useThing()'),
      r.pick('let loose = 1', 'var loose'),
      `const state = ${r.pick('reactive({})', '{ a: 1 }')}`,
      r.pick('function helper() {}', 'const helper = () => {}'),
      r.maybe(50, 'const vFocus = {}'),
      this.isTyped ? DECLARED_TYPES : '',
      ...this.macros(),
      ...r.many(0, 3, (index) => this.statement(index)),
    ]
    const imports = [
      "import { ref, computed, reactive } from 'vue'",
      "import Child from './Child.vue'",
      "import imported, { useThing, Other } from './lib'",
      "import * as Lib from './lib'",
    ]
    return ["const FIXED = 'f'", ...r.shuffled([...imports, ...statements.filter(Boolean)])].join(
      r.pick('\n', ';\n', ' // c\n'),
    )
  }

  options() {
    const { r } = this
    const members = [
      r.pick("props: ['title', 'size']", 'props: { title: String }'),
      'data() { return { count: 1, state: {} } }',
      'computed: { alias() {} }',
      'methods: { helper() {} }',
      "inject: ['imported']",
      'setup() { return { maybe } }',
      "name: 'Named'",
    ]
    const object = `{ ${members.filter(() => r.chance(60)).join(', ')} }`
    return r.pick(
      `export default ${object}`,
      `export default wrap(${object})`,
      `const own = ${object}\nexport { own as default }`,
      'export const other = 1',
    )
  }
}
