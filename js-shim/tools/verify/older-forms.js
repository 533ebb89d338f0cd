// Each function takes one of two forms that behave alike to the other, or to what they have in common.
// It gives nothing for any other node, and an empty list to remove one. docs/verify.md has the names.
import { scriptTree } from './script-tree.js'
import { isEqual, rewritten, TEXT } from './trees.js'

/** @typedef {import('./trees.js').Tree} Tree */
/** @typedef {Record<string, (node: Tree, refs: Set<string>) => Tree>} Forms `refs` are the module's `knownRefs`. */

const NEED_PATCH = 512
const DYNAMIC_SLOTS = 1024
const REF_MAKER = /^(?:ref|shallowRef|computed|customRef|toRef|useModel|useTemplateRef)$/

/** @param {Tree} node @param {RegExp} name */
const isCall = (node, name) => node?.type === 'CallExpression' && name.test(node.callee.name ?? '')
/** @param {Tree} node @param {Tree[]} list */
const withArguments = (node, list) => ({ ...node, arguments: list })
/** @param {Tree} node */
const isMinusOne = (node) => node?.operator === '-' && node.argument?.value === 1
/** @param {Tree} node @param {string} name */
const isProperty = (node, name) => node.type === 'ObjectProperty' && node.key.name === name
/** @param {Tree} node */
const isCached = (node) => node?.operator === '||' && node.left.object?.name === '_cache'
/** @param {Tree} node */
const isTemporary = (node) => /^_temp\d+$/.test(node.name ?? '')
/** @param {string} code @returns {Tree} */
const expression = (code) => scriptTree(`(${code})`, 'js')[0].expression

const [UNDEFINED, VOID_ZERO, HIDDEN, REF_VALUE] = [
  'undefined',
  'void 0',
  '{ display: "none" }',
  'ref.value',
].map(expression)

/** Changes or drops the members of each object in a list. One that is left empty goes. @param {Tree[]} list @param {(member: Tree) => Tree} change */
const withMembers = (list, change) =>
  list.flatMap((each) => {
    const properties = each.properties?.flatMap(change)
    return !properties ? each : properties.length ? { ...each, properties } : []
  })

/** @param {Tree} node @returns {boolean} */
const isShowStyle = (node) =>
  isEqual(node?.alternate, HIDDEN) || Boolean(node?.elements?.some(isShowStyle))

/** Takes each style attribute that has v-show's out of a server's markup, and lists it beside that. @param {Tree} node */
function withShowApart(node) {
  const isShown = (/** @type {Tree} */ part) =>
    isCall(part, /^_ssrRenderStyle$/) && isShowStyle(part.arguments[0])
  if (node.type !== 'TemplateLiteral' || !node.expressions.some(isShown)) return undefined
  const [first, ...rest] = node.quasis.map((/** @type {Tree} */ { value }) => value.cooked)
  const texts = [first]
  for (const [index, after] of rest.entries()) {
    const before = isShown(node.expressions[index]) ? texts.pop() : undefined
    texts.push(before === undefined ? after : before.replace(/ style="$/, '') + after.slice(1))
  }
  return {
    ...node,
    quasis: texts.map((text) => ({ text, [TEXT]: text })),
    expressions: node.expressions.filter((/** @type {Tree} */ part) => !isShown(part)),
    shown: node.expressions.filter(isShown),
  }
}

/** Takes the styles out of the objects that are merged, and lists them beside those. @param {Tree} node */
function withStylesUnmerged(node) {
  if (!isCall(node, /^_mergeProps$/)) return undefined
  /** @type {Tree[]} */
  const styles = []
  const rest = withMembers(node.arguments, (member) => {
    if (!isProperty(member, 'style')) return member
    styles.push(...(member.value.elements ?? [member.value]))
    return []
  })
  const sorted = [...styles.filter((each) => !isShowStyle(each)), ...styles.filter(isShowStyle)]
  return styles.some(isShowStyle) && { ...withArguments(node, rest), styles: sorted }
}

/** On a server, v-show's style now comes last: among the styles, and among the attributes. @param {Tree} node */
function withShowLast(node) {
  /** @param {string} key @param {(each: Tree) => boolean} isShow */
  const last = (key, isShow) =>
    node[key]?.slice(0, -1).some(isShow) && {
      ...node,
      [key]: node[key].toSorted(
        (/** @type {Tree} */ one, /** @type {Tree} */ other) => +isShow(one) - +isShow(other),
      ),
    }
  return (
    withShowApart(node) ||
    withStylesUnmerged(node) ||
    last('elements', isShowStyle) ||
    last('properties', (each) => isShowStyle(each.value))
  )
}

/** Older releases add `ref_for` to the object before it. @param {Tree} node */
function withoutRefFor(node) {
  if (!isCall(node, /^_mergeProps$/)) return undefined
  const isMark = (/** @type {Tree} */ each) => isProperty(each, 'ref_for')
  if (!node.arguments.some((/** @type {Tree} */ each) => each.properties?.some(isMark)))
    return undefined
  const rest = withMembers(node.arguments, (member) => (isMark(member) ? [] : member))
  return { ...withArguments(node, rest), isInLoop: true }
}

/** A production name of a `v-bind()` variable that starts with a digit now has a `v` before it. @param {Tree} node */
function withoutVariablePrefix(node) {
  const pattern =
    node.type === 'decl' ? /(?<=var\(--)v(?=\d[\da-f]{7}\))/g : /(?<=^(?::?--)?)v(?=\d[\da-f]{7}$)/
  const name = node.type === 'Identifier' ? node.name : node.value
  const plain = typeof name === 'string' ? name.replace(pattern, '') : name
  return (
    plain !== name &&
    (node.type === 'decl'
      ? { ...node, value: plain }
      : { type: 'StringLiteral', value: plain, [TEXT]: node[TEXT] })
  )
}

/** Older releases write out what the helper does for a checkbox. @param {Tree} node */
function checkboxState(node) {
  const checkbox = (/** @type {Tree[]} */ parts) => ({
    type: 'CheckboxState',
    parts,
    [TEXT]: node[TEXT],
  })
  if (isCall(node, /^_ssrRenderDynamicModel$/) && node.arguments[0].value === 'checkbox')
    return node.arguments.length === 3 && checkbox(node.arguments.slice(1))
  const inner = node.consequent?.value === ' checked' && node.test.arguments?.[0]?.consequent
  return isCall(inner, /^_ssrLooseContain$/) && checkbox(inner.arguments)
}

/** Only Boolean and Function change what a prop gets; other types are for warnings. @param {Tree} node */
function withoutPropCheck(node) {
  const [type, required] = node.properties ?? []
  if (!required || !isProperty(type, 'type') || !isProperty(required, 'required')) return undefined
  const changesValue = (/** @type {Tree} */ { name }) => name === 'Boolean' || name === 'Function'
  if ((type.value.elements ?? [type.value]).some(changesValue)) return undefined
  return { ...node, properties: node.properties.slice(1) }
}

/** The constants that hold what one of Vue's functions for making a ref gave. @param {Tree} program */
export function knownRefs(program) {
  const [makers, refs] = [new Set(), new Set()]
  rewritten(program, (node) => {
    if (node.type === 'ImportDeclaration' && node.source.value === 'vue')
      for (const { imported, local } of node.specifiers)
        if (REF_MAKER.test(imported?.name)) makers.add(local.name)
  })
  rewritten(program, (node) => {
    for (const { id, init } of node.kind === 'const' ? node.declarations : [])
      if (init?.type === 'CallExpression' && makers.has(init.callee.name)) refs.add(id.name)
  })
  return refs
}

/** @type {Forms} */
export const OLDER_VUE = {
  'cached-text'(node) {
    if (!isCall(node, /^_createTextVNode$/) || !isMinusOne(node.arguments[1])) return undefined
    const [text] = node.arguments
    return withArguments(node, text.value === ' ' ? [] : [text])
  },
  'cached-children': ({ type, elements }) =>
    type === 'ArrayExpression' &&
    elements.length === 1 &&
    elements[0]?.type === 'SpreadElement' &&
    isCached(elements[0].argument) &&
    elements[0].argument,
  'slot-cache-hint': (node) => isProperty(node, '__') && node.value.elements && [],
  'slot-stability'(node) {
    if (isProperty(node, '_') && node.value.value > 1)
      return { ...node, value: { ...node.value, value: 1 } }
    const [, , slots, flag, ...rest] = isCall(node, /^_create(?:VNode|Block)$/)
      ? node.arguments
      : []
    if (!slots?.properties || !(flag?.value & DYNAMIC_SLOTS)) return undefined
    const value = flag.value - DYNAMIC_SLOTS
    return withArguments(node, [
      ...node.arguments.slice(0, 3),
      ...(value ? [{ ...flag, value }] : []),
      ...rest,
    ])
  },
  'server-slot-block'(node) {
    const [returned] = (node.test?.name === '_push' && node.alternate?.body) || []
    const [only, ...others] = returned?.argument?.elements ?? []
    const [opening, block, ...more] = only?.expressions ?? []
    const isBlock = isCall(opening, /^_openBlock$/) && isCall(block, /^_createBlock$/)
    if (!isBlock || others.length || more.length) return undefined
    const elements = [{ ...block, callee: { ...block.callee, name: '_createVNode' } }]
    const body = [{ ...returned, argument: { ...returned.argument, elements } }]
    return { ...node, alternate: { ...node.alternate, body } }
  },
  'props-by-context': (node) =>
    node.object?.name === '__props' && { ...node, object: { ...node.object, name: '_ctx' } },
  'known-ref': (node, refs) =>
    isCall(node, /^_unref$/) &&
    refs.has(node.arguments[0]?.name) && {
      ...REF_VALUE,
      object: node.arguments[0],
      [TEXT]: node[TEXT],
    },
  'prop-check': withoutPropCheck,
  'checkbox-helper': checkboxState,
  'unused-temporary': ({ type, left, right, declarations }) =>
    type === 'AssignmentExpression'
      ? isTemporary(left) && isCall(right, /^_mergeProps$/) && right
      : declarations?.every((/** @type {Tree} */ { id }) => isTemporary(id)) && [],
  'v-show-last': withShowLast,
  'ref-for': withoutRefFor,
  'ref-flag'(node) {
    const [tag, props, children, flag] = isCall(node, /^_create\w*(?:VNode|Block)$/)
      ? node.arguments
      : []
    const hasRef = props?.properties?.some((/** @type {Tree} */ each) => isProperty(each, 'ref'))
    if (!hasRef || flag?.value !== NEED_PATCH) return undefined
    return withArguments(node, [tag, props, ...(children.type === 'NullLiteral' ? [] : [children])])
  },
  'variable-prefix': withoutVariablePrefix,
  'memo-guard': ({ operator, left, right }) =>
    operator === '&&' && left.name === '_cached' && right.property?.name === 'el' && left,
}

/** @type {Forms} */
export const OLDER_PLUGIN = {
  'changed-file-listener': (node) =>
    node.type === 'ExpressionStatement' &&
    node.expression.callee?.property?.name === 'on' &&
    node.expression.arguments[0]?.value === 'file-changed' &&
    [],
  reprinted(node) {
    if (isEqual(node, VOID_ZERO)) return { ...UNDEFINED, [TEXT]: node[TEXT] }
    // esbuild numbers the parameters of a server's slot, which hide those of its render function.
    if (/^_(?:push|parent|scopeId)?\d+$/.test(node.name))
      return { ...node, name: node.name.replace(/\d+$/, '') }
    const { isPure, ...rest } = node
    return isPure && node.type === 'NewExpression' && !node.arguments.length && rest
  },
}
