// Random valid templates. They keep clear of what docs/differences.md lists.

const NAMES =
  'count maybe loose state FIXED helper title size alias imported unknown item index row'
const WRITABLE = 'count maybe loose unknown state.a item.b'
const TEXTS = [
  'a',
  ' b ',
  '\n  ',
  ' ',
  'x\n   y',
  '&amp;',
  '&nbsp;',
  '&lt;p&gt;',
  '&copy',
  '&#x1F600;',
  'é😀',
  '"q"',
  '`$\\',
  '\r\n',
  '1 < 2',
]
const PLAIN_TAGS = 'div div span p b ul li a section label pre h1 button td my-element'
const COMPONENTS = 'Child child Other other-thing Lib.Item maybe Fuzz Title'

export class Templates {
  constructor(random) {
    this.r = random
  }

  constant() {
    const { r } = this
    return r.word(
      "1 0 -1.5 'a' '' true false null undefined 1+2 'a'+1 `t` [1,'b'] {a:1} !0 1/3 [] NaN 0?'x':'y' {'b-c':true,d:0}",
    )
  }

  expression(depth = 0) {
    const { r } = this
    const inner = () => this.expression(depth + 1)
    if (depth > 2 || r.chance(45))
      return r.chance(25)
        ? `${this.constant()}`.replace(/^[{0-].+/, depth ? '($&)' : '$&')
        : r.word(NAMES)
    return r.pick(
      () => `${r.word(NAMES)}.${r.word('a item length index')}`,
      () => `${r.word(NAMES)}?.${r.word('a item')}`,
      () => `${r.word(NAMES)}[${inner()}]`,
      () => `${r.word('helper Math.max String maybe imported')}(${inner()})`,
      () => `(${inner()} ${r.word('+ === && || ?? in *')} ${inner()})`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
      () => `[${inner()}, ...${r.word(NAMES)}]`,
      () => `({ ${r.word(NAMES)}, k: ${inner()}, [${inner()}]: 1 })`,
      () => `\`a\${${inner()}}\``,
      () =>
        `list.map((${r.pick('count', 'x', '{ size }', '[a, b = title]', 'x = 1')}) => ${inner()})`,
      () => `new ${r.word('Date maybe imported.Thing')}(${inner()})`,
      () => `!${inner()}`,
      () => `typeof ${r.word(NAMES)} /* c */`,
      () => `${r.word(NAMES)} &amp;&amp; 1 ? 2 : 3`.replace(/.+/, '($&)'),
    )
  }

  handler() {
    const { r } = this
    return r.pick(
      () => r.word('helper count maybe state.a item.run unknown FIXED'),
      () => `helper(${this.expression(1)}, $event)`,
      () => `${r.word(WRITABLE)} ${r.word('= += ||=')} ${this.expression(1)}`,
      () => `${r.word(WRITABLE)}++`,
      () => `--${r.word(WRITABLE)}; helper()`,
      () => `(e) => helper(e, ${this.expression(1)})`,
      () => `function (count) { return count + ${r.word(NAMES)} }`,
      () => `(count) => { const size = 1; return count + size + ${r.word(NAMES)} }`,
      () => `({ count, a: maybe } = ${this.expression(2)})`,
      () => `[count, loose] = [1, 2]`,
      () => `if (${this.expression(2)}) { count = 1; }`,
      '() => {}',
    )
  }

  attribute(isComponent) {
    const { r } = this
    const value = () => this.expression()
    return r.pick(
      () =>
        `${r.word('id title data-x aria-label foo-bar lang')}="${r.pick('a', '', 'a &amp; b', "it's")}"`,
      () => r.word('disabled hidden data-y'),
      () => `class="${r.pick('a', ' a   b ', '')}"`,
      () => `style="${r.pick('color: red', 'top:1px; fontSize: 2em;', '', '--a: b')}"`,
      () => `:${r.word('class style')}="${value()}"`,
      () =>
        `:${r.word('id title foo-bar disabled hidden value tabindex')}="${r.chance(40) ? this.constant() : value()}"`,
      () => `:${r.word('a-b.camel text.prop x.attr')}="${value()}"`,
      () => `:${r.word('count foo-bar size')}`,
      () =>
        `@${r.word('click click input my-event myEvent keyup vue:mounted update:foo')}${r.maybe(35, () => r.word('.stop .enter .right .once.prevent .ctrl.left .middle.capture'))}="${this.handler()}"`,
      () =>
        r.pick(
          `v-bind="${value()}"`,
          `v-on="${value()}"`,
          `:[${r.word(NAMES)}]="${value()}"`,
          `@[${r.word('count item.a')}]${r.maybe(50, '.right.once')}="helper"`,
        ),
      () =>
        r.pick(
          `ref="${r.word('count maybe loose other')}"`,
          `:ref="${value()}"`,
          `:key="${value()}"`,
          'key="k"',
        ),
      () =>
        r.pick(
          `v-show="${value()}"`,
          `v-focus`,
          `v-tip:top.a.b="${value()}"`,
          `v-tip:[count]`,
          'v-cloak',
          '@submit.prevent',
        ),
      () =>
        isComponent
          ? `v-model${r.pick('', ':foo-bar', '.trim', ':a.b-c', ':[size]')}="${r.word(WRITABLE)}"`
          : 'id="z"',
    )
  }

  attributes(isComponent, allowsKey = true) {
    const byName = new Map(
      this.r
        .many(0, 4, () => this.attribute(isComponent))
        .map((each) => [each.split('=')[0], each]),
    )
    return [...byName.values()]
      .filter((each) => allowsKey || !/^:?key=/.test(each))
      .map((each) => ` ${each}`)
      .join('')
  }

  loop() {
    const { r } = this
    const aliases = r.pick(
      'item',
      '(item, index)',
      '{ row, a = size }',
      '(row, key, index)',
      '[item]',
      '(, index)',
    )
    return ` v-for="${aliases} ${r.word('in of')} ${r.pick('3', 'FIXED', 'list', () => this.expression(1))}"`
  }

  staticTree(depth) {
    const { r } = this
    const attributes = r
      .many(0, 2, (index) =>
        r.pick(
          ` data-a${index}="b"`,
          ` :data-b${index}="${this.constant()}"`,
          index ? ' style="a:b"' : ` :class="${this.constant()}"`,
        ),
      )
      .join('')
    const children =
      depth > 1
        ? []
        : r.many(0, 4, () =>
            r.pick(
              () => this.staticTree(depth + 1),
              () => r.pick(...TEXTS),
              '{{ 1 + 1 }}',
              '<br>',
              '<!--c-->',
            ),
          )
    const tag = r.word('div span i svg')
    return `<${tag}${attributes}>${children.join('')}</${tag}>`
  }

  control() {
    const { r } = this
    const model = ` v-model${r.maybe(30, '.lazy')}="${r.word(WRITABLE)}"`
    return r.pick(
      () =>
        `<input${r.pick('', ' type="text"', ' type="radio" value="a"', ' type="checkbox" :true-value="size"', ' :type="size"', ' v-bind="state"')}${model}>`,
      () => `<textarea${r.pick(model, ' :value="count"', ' v-bind="state"')}></textarea>`,
      '<textarea>\n a  {{ count }} &lt;</textarea>',
      () =>
        `<select${model}><option value="a">A</option><optgroup><option v-for="item in list" :value="item">{{ item }}</option></optgroup></select>`,
      () => `<p v-${r.word('html text')}="${this.expression()}"></p>`,
      () =>
        `<img ${r.pick('src="./a.png"', 'src="/b c.svg#x"', 'src="@/c.png?x"', 'src="https://a.test/x.png"', 'srcset="./a.png 1x, /b.png 2x"', 'src="~d/e.png"')}>`,
      '<svg><use href="./a.svg#b"/><path d="M0"/></svg>',
      '<p v-pre :a="b">{{ raw }}<i @x="y"/></p>',
    )
  }

  slots(depth) {
    const { r } = this
    const parameters = () =>
      r.maybe(60, () => `="${r.pick('row', '{ item }', '{ a: index = count }')}"`)
    const filled = (name, extra = '') =>
      `<template #${name}${parameters()}${extra}${r.maybe(10, () => r.pick(' v-once', ' v-memo="[count]"'))}>${this.children(depth)}</template>`
    const conditional = () =>
      filled('c', ` v-if="${this.expression()}"`) +
      r.maybe(50, () => filled('d', ' v-else-if="size"')) +
      r.maybe(50, () => filled('e', ' v-else'))
    const parts = [
      filled('a'),
      r.maybe(30, conditional),
      r.maybe(15, () => filled('[item]', this.loop())),
      r.maybe(15, () => filled('[title]')),
    ]
    parts.push(
      r.pick(
        '',
        () => filled('default'),
        () => this.node(depth + 1),
      ),
    )
    return r.shuffled(parts).join(r.pick('', '\n'))
  }

  /** `extra` is the v-if or v-for that the element must carry. */
  element(depth, extra = '', allowsKey = true) {
    const { r } = this
    const caching = allowsKey
      ? r.maybe(7, () => r.pick(' v-once', ` v-memo="[${this.expression(2)}]"`))
      : ''
    const tag = (name, attributes, content) => `<${name}${extra}${attributes}>${content}</${name}>`
    const plain = () =>
      tag(r.word(PLAIN_TAGS), caching + this.attributes(false, allowsKey), this.children(depth))
    return r.pick(
      plain,
      plain,
      plain,
      () =>
        tag(
          r.word(COMPONENTS),
          caching + this.attributes(true, allowsKey),
          r.pick(
            '',
            () => this.children(depth),
            () => this.slots(depth),
          ),
        ),
      () =>
        tag(
          r.pick('Child', 'component'),
          `${this.attributes(true, allowsKey)} :is="count" v-slot${r.pick('="row"', ':x="{ item }"', '')}`,
          this.children(depth),
        ),
      () =>
        tag(
          'slot',
          r.maybe(50, () => r.pick(' name="a"', ' :name="item"')) +
            r.maybe(50, () =>
              r.pick(' foo-bar="a"', ' :a-b="row"', ' v-bind="state"', ' @go="helper"'),
            ),
          r.maybe(50, () => this.children(depth)),
        ),
      () =>
        r.pick(
          () =>
            tag(
              'Transition',
              r.maybe(50, ' appear :name="maybe"'),
              `<p${r.pick('', ' v-show="count"', ' v-if="count"')}>${this.children(depth)}</p>`,
            ),
          () => tag('KeepAlive', '', '<component :is="count"/>'),
          () =>
            tag(
              'Teleport',
              ` ${r.pick('to="body"', ':to="count" disabled')}`,
              this.children(depth),
            ),
          () =>
            tag('Suspense', '', `${this.element(depth + 1)}<template #fallback>wait</template>`),
          () =>
            tag(
              'TransitionGroup',
              r.pick('', ' tag="ul" class="a"', ' :tag="size"'),
              this.children(depth),
            ),
        ),
    )
  }

  structured(depth, directive, allowsKey) {
    const { r } = this
    if (r.chance(70)) return this.element(depth, directive, allowsKey)
    const key = directive.includes('v-for') ? r.maybe(50, ' :key="item"') : ''
    return `<template${directive}${key}>${this.children(depth, false)}</template>`
  }

  node(depth, allowsKey = true) {
    const { r } = this
    if (depth > 3)
      return r.pick(
        () => r.pick(...TEXTS),
        '<i/>',
        () => `{{ ${this.expression()} }}`,
      )
    const gap = () => r.pick('', '\n', ' <!-- between --> ')
    return r.pick(
      () => r.pick(...TEXTS),
      () => `{{ ${this.expression()} }}`,
      () =>
        r.pick(
          '<!-- note -->',
          () => this.control(),
          () => r.many(1, 6, () => this.staticTree(0)).join(''),
        ),
      () => this.element(depth, '', allowsKey),
      () => this.element(depth, '', allowsKey),
      () => this.structured(depth, this.loop(), allowsKey),
      () =>
        this.structured(
          depth,
          ` v-if="${this.expression()}"${r.maybe(10, () => this.loop())}`,
          allowsKey,
        ) +
        r.maybe(
          30,
          () => gap() + this.structured(depth, ` v-else-if="${this.expression()}"`, false),
        ) +
        r.maybe(50, () => gap() + this.structured(depth, ' v-else', false)),
    )
  }

  children(depth, allowsKey = true) {
    return this.r
      .many(0, 3, () => this.node(depth + 1, allowsKey))
      .join(this.r.pick('', '', ' ', '\n'))
  }
}
