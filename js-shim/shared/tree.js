// A template's tree on its way to users' transforms, and back to the daemon.
import { refusal } from './refusal.js'

/** @typedef {any} Node Transforms may put anything anywhere; the daemon checks what comes back. */

export const ELEMENT = 1
export const INTERPOLATION = 5
export const DIRECTIVE = 7
export const COMPONENT = 1
const SLOT_OUTLET = 2
const TEXT = 2
const COMMENT = 3
const EXPRESSION = 4
const ATTRIBUTE = 6
const COMPOUND_EXPRESSION = 8
const NOT_CONSTANT = 0
const CAN_STRINGIFY = 3
const OPTIONAL_PARTS = ['value', 'arg', 'exp', 'content']

/** @param {string} filename @param {string} what */
export const unsupported = (filename, what) =>
  refusal(
    what,
    `A template transform uses it in ${filename}, but vuebridge gives transforms the parsed tree, before any code is made. Edit props and children instead, or keep the official plugin for this file.`,
  )

/**
 * All that a transform can have of a node's code: it may set which function renders a `<slot>`.
 * The node keeps that under `key`.
 *
 * @param {string} name @param {string} key @param {string} filename @param {boolean} isVapor
 */
function codeAccessor(name, key, filename, isVapor) {
  const refuse = () => {
    throw unsupported(filename, name)
  }
  return {
    /** @this {Node} */
    get() {
      if (this.tagType !== SLOT_OUTLET || isVapor) refuse()
      return new Proxy(this, {
        get: refuse,
        set: (node, part, value) =>
          part === 'callee' && typeof value === 'string' ? Reflect.set(node, key, value) : refuse(),
      })
    },
    set: refuse,
  }
}

/**
 * Adds what Vue's nodes have and the wire leaves out.
 *
 * @param {Node} root @param {string} source @param {string} filename @param {boolean} isVapor
 */
export function complete(root, source, filename, isVapor) {
  const codegenNode = codeAccessor('codegenNode', 'callee', filename, isVapor)
  const ssrCodegenNode = codeAccessor('ssrCodegenNode', 'ssrCallee', filename, isVapor)
  /** @param {Node} node */
  const visit = (node) => {
    if (!node?.loc) return
    node.loc.source = source.slice(node.loc.start.offset, node.loc.end.offset)
    if (node.type === EXPRESSION) node.constType = node.isStatic ? CAN_STRINGIFY : NOT_CONSTANT
    for (const name of OPTIONAL_PARTS) {
      if (node[name] === null) node[name] = undefined
      else visit(node[name])
    }
    node.props?.forEach(visit)
    node.modifiers?.forEach(visit)
    node.children?.forEach(visit)
    if (node.children) Object.defineProperties(node, { codegenNode, ssrCodegenNode })
  }
  visit(root)
}

export class TreeSender {
  /** @type {WeakMap<Node, string>} Each expression's code when the walk came to it. */
  #reached = new WeakMap()

  /** @param {string} filename */
  constructor(filename) {
    this.filename = filename
  }

  /**
   * Vue resolves a node's names just before it runs users' transforms on it, so code that they write
   * later is taken as it is. Listeners are the exception: those come last.
   *
   * @param {Node} node
   */
  noteReached(node) {
    const expressions =
      node.type === INTERPOLATION
        ? [node.content]
        : (node.props ?? []).flatMap((/** @type {Node} */ prop) => [prop.arg, prop.exp])
    for (const each of expressions) if (each) this.#reached.set(each, each.content)
  }

  /** @param {Node} parent @returns {object[]} */
  children = (parent) => parent.children.map((/** @type {Node} */ child) => this.#child(child))

  /** @param {Node} node */
  #child(node) {
    const { type, tag, tagType, ns, content, callee, ssrCallee } = node
    const loc = rangeOf(node)
    if (type === TEXT || type === COMMENT) return { type, loc, content }
    if (type === INTERPOLATION) return { type, loc, content: this.#expression(content) }
    if (type !== ELEMENT) throw unsupported(this.filename, `node type ${type}`)
    if (Object.keys(node).includes('codegenNode') && node.codegenNode)
      throw unsupported(this.filename, 'codegenNode')
    const props = node.props.map((/** @type {Node} */ prop) => this.#prop(prop))
    return { type, loc, tag, tagType, ns, callee, ssrCallee, props, children: this.children(node) }
  }

  /** @param {Node} prop */
  #prop(prop) {
    const { type, name, rawName, value, arg, exp, modifiers = [] } = prop
    const loc = rangeOf(prop)
    if (type === ATTRIBUTE)
      return { type, loc, name, value: value && this.#child({ ...value, type: TEXT }) }
    return {
      type,
      loc,
      name,
      rawName,
      arg: arg && this.#expression(arg),
      exp: exp && this.#expression(exp, name === 'on' && Boolean(arg)),
      modifiers: modifiers.map((/** @type {Node} */ each) => ({
        type: EXPRESSION,
        content: each.content ?? each,
      })),
    }
  }

  /** @param {Node} node */
  #expression(node, isListener = false) {
    const isStatic = Boolean(node.isStatic)
    const content = isStatic ? node.content : this.#code(node)
    const isFinal = !isListener && !isStatic && this.#reached.get(node) !== content
    return { type: EXPRESSION, loc: rangeOf(node), content, isStatic, isFinal }
  }

  /** @param {Node} node @returns {string} */
  #code(node) {
    if (typeof node === 'string') return node
    if (node.type === EXPRESSION) return node.isStatic ? JSON.stringify(node.content) : node.content
    if (node.type !== COMPOUND_EXPRESSION)
      throw unsupported(this.filename, `node type ${node.type}`)
    return node.children.map((/** @type {Node} */ part) => this.#code(part)).join('')
  }
}

/** A transform may leave any value there, or none. @param {Node} position */
const offsetOf = (position) =>
  Number.isInteger(position?.offset) ? { offset: position.offset } : {}

/** @param {Node} node */
const rangeOf = ({ loc }) => ({ start: offsetOf(loc?.start), end: offsetOf(loc?.end) })
