import assert from 'node:assert/strict'
import { test } from 'node:test'
import { allowing } from '../../js-shim/tools/verify/harmless.js'
import { differencesOf } from '../../js-shim/tools/verify/modules.js'
import { OLDER_PLUGIN, OLDER_VUE } from '../../js-shim/tools/verify/older-forms.js'
import { judge } from '../../js-shim/tools/verify/verdict.js'
import { readPage } from '../support/manual.js'

const hunks = (lang, one, other, compare) =>
  differencesOf({ lang, code: one }, { lang, code: other }, compare)

test('layout, comments, quotes and types do not count', () => {
  for (const [lang, one, other] of [
    ['css', 'a>b,c~d{top:0;font:a,b}', '/* x */ a > b,\nc ~ d { top: 0; font: a,  b }'],
    [
      'js',
      "import { a, b } from 'x'; f({ a }, (1)) // x",
      'import {b,a} from "x"\nf({ a: a }, 0x1);;',
    ],
    ['ts', 'type T = 1; const f = <A>(a?: A): T => a! as T', 'const f = (a) => a'],
    ['js', '/*#__PURE__*/ f()', '/* @__PURE__ */f()'],
  ])
    assert.deepEqual(hunks(lang, one, other), [], one)
})

test('whatever can change the meaning counts', () => {
  for (const [lang, one, other] of [
    ['css', 'a { top: calc(1px + 2px) }', 'a { top: calc(1px+2px) }'],
    ['css', 'a { content: "a, b" }', 'a { content: "a,b" }'],
    ['css', 'a { content: "a  b" }', 'a { content: "a b" }'],
    ['css', '[title="a > b"] {}', '[title="a>b"] {}'],
    ['css', '.a\\+ b {}', '.a\\+b {}'],
    ['css', 'a [b] {}', 'a[b] {}'],
    ['css', 'a { top: 0 !important }', 'a { top: 0 }'],
    ['css', '@media (width > calc(1px + 2px)) {}', '@media (width > calc(1px+2px)) {}'],
    ['css', '@layer a;', '@layer a {}'],
    ['css', 'a {} b {}', 'b {} a {}'],
    ['css', 'a { *zoom: 1 }', 'a { zoom: 1 }'],
    ['css', 'a { top: 0; _height: 0 }', 'a { top: 0; height: 0 }'],
    ['js', 'import(/* @vite-ignore */ a)', 'import(a)'],
    ['js', 'new URL(/* @vite-ignore */ a, b)', 'new URL(a, b)'],
    ['js', 'import(/* webpackChunkName: "a" */ "a")', 'import(/* webpackChunkName: "b" */ "a")'],
    ['js', 'f({ __proto__ })', 'f({ __proto__: __proto__ })'],
    ['js', 'f(" ")', 'f("")'],
    ['js', 'a + b', 'a - b'],
    ['js', '(a?.b).c', 'a?.b.c'],
    ['js', '[a, , b]', '[a, b]'],
    ['js', 'String.raw`\\x41`', 'String.raw`A`'],
    ['js', '/*#__PURE__*/f(); g()', 'f(); /*#__PURE__*/g()'],
    ['js', 'import "a"; import "b"', 'import "b"; import "a"'],
    ['ts', 'enum A { B }', 'enum A { C }'],
    ['ts', 'class A { constructor(private a) {} }', 'class A { constructor(a) {} }'],
    ['js', 'f()', 'f('],
  ])
    assert.equal(hunks(lang, one, other).length > 0, true, one)
})

test('a difference is shown by its smallest part', () => {
  assert.deepEqual(hunks('js', 'f(a, [b, c], d + 1)', 'f(a, [b, x, c], d - 1)'), [
    { expected: '', actual: 'x' },
    { expected: 'd + 1', actual: 'd - 1' },
  ])
})

const SHOW = 'on ? null : { display: "none" }'
/** The older form, today's, and one that is neither. */
const FORMS = {
  'cached-text': ['_createTextVNode()', '_createTextVNode(" ", -1)', '_createTextVNode("a", -1)'],
  'cached-children': ['_cache[0] || a', '[...(_cache[0] || a)]', '[...(_cache[1] || a)]'],
  'slot-cache-hint': ['f({ _: 1, __: [0] })', 'f({ _: 1 })', 'f({})'],
  'slot-stability': [
    '_createVNode(A, null, { _: 2 }, 1032, p)',
    '_createVNode(A, null, { _: 1 }, 8, p)',
    '_createVNode(A, null, { _: 1 }, 16, p)',
  ],
  'props-by-context': ['_ctx.a', '__props.a', '__props.b'],
  'known-ref': ['f(_unref(a), _unref(b))', 'f(a.value, _unref(b))', 'f(a.value, b.value)'].map(
    (use) => `import { useTemplateRef as own } from 'vue'; const a = own('a'), b = use(); ${use}`,
  ),
  'prop-check': [
    'f({ type: [String, Object], required: true })',
    'f({ type: null, required: true })',
    'f({ type: [String, Boolean], required: true })',
  ],
  'checkbox-helper': [
    '_ssrIncludeBooleanAttr(Array.isArray(a) ? _ssrLooseContain(a, null) : a) ? " checked" : ""',
    '_ssrRenderDynamicModel("checkbox", a, null)',
    '_ssrRenderDynamicModel("radio", a, null)',
  ],
  'unused-temporary': [
    'let _temp0; f(_temp0 = _mergeProps(a))',
    'f(_mergeProps(a))',
    'f(_mergeProps(b))',
  ],
  'v-show-last': [
    `\`<a style="\${_ssrRenderStyle([${SHOW}, b])}" id="c">\``,
    `\`<a id="c" style="\${_ssrRenderStyle([b, ${SHOW}])}">\``,
    '`<a id="c" style="${_ssrRenderStyle([b])}">`',
  ],
  'ref-for': [
    '_mergeProps({ a, ref_for: true }, b)',
    '_mergeProps({ a }, { ref_for: true }, b)',
    '_mergeProps({ a }, b)',
  ],
  'ref-flag': [
    '_createVNode(A, { ref: f })',
    '_createVNode(A, { ref: f }, null, 512)',
    '_createVNode(A, { ref: f }, null, 16)',
  ],
  'variable-prefix': ['f({ "1234abcd": a })', 'f({ "v1234abcd": a })', 'f({ "v1234abce": a })'],
  'server-slot-block': [
    '() => { if (_push) a(); else { return [(_openBlock(), _createBlock("b"))] } }',
    '() => { if (_push) a(); else { return [_createVNode("b")] } }',
    '() => { if (_push) a(); else { return [_createVNode("i")] } }',
  ],
  'memo-guard': ['_cached && a', '_cached && _cached.el && a', '_cached && _cached.key && a'],
  'changed-file-listener': [
    'f()',
    'f(); import.meta.hot.on("file-changed", g)',
    'f(); import.meta.hot.on("a", g)',
  ],
  reprinted: [
    'f(void 0, /*#__PURE__*/ new Set(), (_push2) => _push2())',
    'f(undefined, new Set(), (_push) => _push())',
    'f(null, new Set(), (_push) => _push())',
  ],
}

for (const name of Object.keys({ ...OLDER_VUE, ...OLDER_PLUGIN })) {
  test(`${name} is in the manual, and is allowed for older releases only`, () => {
    assert.ok(readPage('docs/verify.md').includes(`\`${name}\``))
    const [older, today, wrong] = FORMS[name]
    const names = []
    const lenient = allowing({ vue: '3.5.9', '@vitejs/plugin-vue': '5.2.4' })
    assert.deepEqual([hunks('js', older, today, lenient(names)), names], [[], [name]])
    assert.notDeepEqual(hunks('js', older, wrong, lenient([])), [])
    const strict = allowing({ vue: '3.5.48', '@vitejs/plugin-vue': '6.1.2' })
    assert.notDeepEqual(hunks('js', older, today, strict([])), [])
  })
}

test("v-show's style may move among the objects that a server merges", () => {
  const lenient = allowing({ vue: '3.5.13' })([])
  const today = `_mergeProps({ style: a, id }, _attrs, { style: ${SHOW} })`
  assert.deepEqual(
    hunks('js', `_mergeProps({ style: [${SHOW}, a], id }, _attrs)`, today, lenient),
    [],
  )
  assert.notDeepEqual(hunks('js', '_mergeProps({ style: a, id }, _attrs)', today, lenient), [])
})

test('Vapor effects are compared up to which reads they keep in variables', () => {
  const block = (effect, before = '', after = '') =>
    `{ ${before}; _renderEffect(() => ${effect}); ${after} }`
  const plain = block('f(a.b, a.b, { _a: a })')
  const compared = (one, other, vue = '3.6.0') => hunks('js', one, other, allowing({ vue })([]))
  const shared = block('{ const _a = a; const _a_b = _a.b; f(_a_b, _a_b, { _a: _a }) }')
  assert.deepEqual(compared(shared, plain), [])
  assert.deepEqual(
    compared(block('{ _a = a; f(_a) }', 'let _a', 'g(_a)'), block('f(a)', '', 'g(a)')),
    [],
  )
  assert.notDeepEqual(compared(shared, plain, '3.5.49'), [])
  assert.notDeepEqual(compared(shared.replace('_a.b', '_a.c'), plain), [])
  assert.notDeepEqual(
    compared(block('{ const _a = a; f(_a) }', '', 'g(_a)'), block('f(a)', '', 'g(a)')),
    [],
  )
})

test('a difference is listed only if a fix makes it, or Vue gives no program', () => {
  const made = (code, ...fixes) => ({ modules: { '': { code, lang: 'js' } }, fixes })
  const refused = { modules: {}, fixes: [], error: 'no' }
  for (const [kind, expected, actual, unfixed] of [
    ['same', made('a'), made('(a)', 'a-fix'), made('a')],
    ['unlisted', made('a'), made('b')],
    ['listed', made('a'), made('b', 'a-fix'), made('a')],
    ['unlisted', made('f(a, b)'), made('f(c, d)', 'a-fix'), made('f(a, d)')],
    ['unlisted', made('a'), made('b(', 'a-fix'), made('a')],
    ['unlisted', made('a'), made('b', 'a-fix'), refused],
    ['unlisted', made('a'), refused],
    ['unlisted', made('a'), undefined],
    ['listed', refused, made('a')],
    ['listed', made('a('), made('a')],
    ['unchecked', refused, refused],
  ]) {
    const recordings = { expected, actual, unfixed }
    assert.equal(judge(recordings, allowing({})).kind, kind, JSON.stringify(recordings))
  }
})
