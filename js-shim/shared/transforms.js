// Runs users' `nodeTransforms` and `directiveTransforms` on the tree that the daemon parsed.
import { complete, COMPONENT, DIRECTIVE, ELEMENT, TreeSender, unsupported } from './tree.js'

/** @typedef {import('./tree.js').Node} Node */
/** @typedef {import('./results.js').Compiled} Compiled */
/** @typedef {import('../options.js').TemplateCompilerOptions} CompilerOptions */

/** Vue gives these to no directive transform. */
const STRUCTURAL = ['if', 'else-if', 'else', 'for', 'slot', 'once', 'memo']
const CODE_MAKERS = ['helper', 'helperString', 'removeHelper', 'hoist', 'cache']

/**
 * The root's exit hooks may edit the lists of components and directives, which depend on the edited
 * tree. So there are up to three rounds, and fewer where transforms change nothing.
 *
 * @param {(transformed: object) => Promise<Compiled>} request
 * @param {import('./compile.js').Params} params
 * @param {CompilerOptions} options
 */
export async function compileTransformed(request, params, options) {
  let compiled = await request({})
  const { root, facts } = compiled.forTransforms ?? {}
  if (!root) return compiled
  root.source = (params.html ?? params).source
  complete(root, root.source, params.filename, Boolean(facts?.vapor))
  const walk = new Walk(root, params, options, facts)
  const { context } = walk

  const exits = walk.enter(root)
  const { parsed } = walk
  const treeEdits = () => {
    const children = walk.sender.children(root)
    return JSON.stringify(children) === parsed ? {} : { children }
  }
  const edits = treeEdits()
  if (edits.children) compiled = await request(edits)

  const { components = [], directives = [] } = compiled.forTransforms ?? {}
  for (const name of components) context.components.add(name)
  for (const name of directives) context.directives.add(name)
  walk.leave(root, exits)

  const lastEdits = exits.length ? treeEdits() : edits
  if (JSON.stringify(lastEdits) !== JSON.stringify(edits)) compiled = await request(lastEdits)
  const now = compiled.forTransforms
  const lists = {
    components: merged(now?.components, components, context.components),
    directives: merged(now?.directives, directives, context.directives),
    imports: context.imports.map((/** @type {Node} */ { exp, path }) => ({
      exp: exp.content ?? exp,
      path,
    })),
  }
  const isSame =
    JSON.stringify(Object.values(lists)) === JSON.stringify([now?.components, now?.directives, []])
  return isSame ? compiled : request({ ...lastEdits, ...lists })
}

/** What the template needs now, with the changes that hooks made to what it needed `before`. */
function merged(
  /** @type {string[]} */ needed = [],
  /** @type {string[]} */ before,
  /** @type {Set<string>} */ edited,
) {
  const added = [...edited].filter((name) => !before.includes(name))
  return [
    ...new Set([...needed.filter((name) => edited.has(name) || !before.includes(name)), ...added]),
  ]
}

/** The exit hooks among what transforms have returned. @param {unknown[]} results @returns {Function[]} */
const lastFirst = (results) =>
  results
    .flat()
    .filter((exit) => typeof exit === 'function')
    .reverse()

class Walk {
  /** @type {{ parent: Node, index: number }[]} The place of each node that is open. */
  #path = []

  /**
   * @param {Node} root @param {import('./compile.js').Params} params
   * @param {CompilerOptions} options @param {object | undefined} facts
   */
  constructor(root, { filename, options: { ssr, hmr } }, options, facts) {
    this.filename = filename
    this.options = options
    this.sender = new TreeSender(filename)
    this.parsed = JSON.stringify(this.#untouched(root))
    const refuse = (/** @type {string} */ name) => () => {
      throw unsupported(filename, `context.${name}`)
    }
    /** @type {Node} */
    this.context = {
      isBuiltInComponent: (/** @type {string} */ tag) =>
        /^(Transition(Group)?|transition(-group)?)$/.test(tag),
      isCustomElement: () => false,
      ...options,
      ...facts,
      // Transforms may reorder this list.
      nodeTransforms: [...(options.nodeTransforms ?? [])],
      filename,
      root,
      ssr,
      inSSR: ssr,
      hmr,
      prefixIdentifiers: true,
      components: new Set(),
      directives: new Set(),
      imports: [],
      // No code has been made yet, so none is in use.
      helpers: new Map(),
      // Vue's `processExpression` needs these, and names are resolved only after the transforms.
      identifiers: new Proxy({}, { get: refuse('identifiers') }),
      onWarn:
        options.onWarn ??
        ((/** @type {Error} */ { message }) => console.warn(`[vuebridge] ${filename}: ${message}`)),
      onError(/** @type {Error} */ error) {
        throw error
      },
      replaceNode: (/** @type {Node} */ node) => {
        const { parent, index } = this.#place()
        parent.children[index] = this.context.currentNode = node
      },
      removeNode: (node = this.context.currentNode) => this.#remove(node),
    }
    for (const name of CODE_MAKERS) this.context[name] = refuse(name)
  }

  /** What a walk that changes nothing would send. @param {Node} root */
  #untouched(root) {
    const sender = new TreeSender(this.filename)
    /** @param {Node} node */
    const reach = (node) => {
      sender.noteReached(node)
      node.children?.forEach(reach)
    }
    reach(root)
    return sender.children(root)
  }

  #place() {
    const place = this.#path.at(-1)
    if (!place) throw new Error('[vuebridge] A transform cannot replace or remove the root.')
    return place
  }

  /** @param {Node} node */
  #remove(node) {
    const place = this.#place()
    const index = place.parent.children.indexOf(node)
    if (index < 0) throw new Error('[vuebridge] A transform can remove only a node or its sibling.')
    place.parent.children.splice(index, 1)
    if (node === this.context.currentNode) this.context.currentNode = null
    if (index <= place.index) place.index--
    this.context.childIndex = place.index
  }

  /** @param {Node} node */
  #pointAt(node) {
    Object.assign(this.context, {
      currentNode: node,
      parent: this.#path.at(-1)?.parent ?? null,
      grandParent: this.#path.at(-2)?.parent ?? null,
      childIndex: this.#path.at(-1)?.index ?? 0,
    })
  }

  /**
   * Runs the transforms on a node and walks its children. Gives the exit hooks, last first.
   *
   * @param {Node} node
   * @returns {Function[]}
   */
  enter(node) {
    const { context } = this
    this.sender.noteReached(node)
    this.#pointAt(node)
    const { tag, tagType } = node
    /** @type {unknown[]} */
    const exits = context.ssr && tag ? [() => this.#findVNodeCallee(node, { tag, tagType })] : []
    for (const transform of this.options.nodeTransforms ?? []) {
      exits.push(transform(context.currentNode, context))
      if (!context.currentNode) return []
    }
    const place = { parent: context.currentNode, index: 0 }
    this.#path.push(place)
    for (; place.index < (place.parent.children?.length ?? 0); place.index++) {
      const childExits = this.enter(place.parent.children[place.index])
      if (context.currentNode) this.leave(context.currentNode, childExits)
    }
    this.#path.pop()
    this.#pointAt(place.parent)
    return lastFirst(exits)
  }

  /**
   * On the server, a component's slots also have a form that makes vnodes. Vue transforms them again
   * for it, and a `<slot>` needs that, since it then calls another function.
   *
   * @param {Node} node @param {object} parsed What it was before the transforms.
   */
  #findVNodeCallee(node, parsed) {
    const isComponent = (/** @type {Node} */ { tag, tagType }) =>
      tagType === COMPONENT && !this.context.isBuiltInComponent(tag)
    if (!node.ssrCallee || !this.#path.some(({ parent }) => isComponent(parent))) return
    const twin = Object.create(node)
    Object.assign(twin, parsed, { props: [...node.props], children: [] })
    const context = { ...this.context, ssr: false, currentNode: twin }
    const exits = (this.options.nodeTransforms ?? []).map((transform) => transform(twin, context))
    for (const exit of lastFirst(exits)) exit()
    node.callee = twin.callee
  }

  /** @param {Node} node @param {Function[]} exits */
  leave(node, exits) {
    for (const exit of exits) exit()
    if (node.type === ELEMENT && this.options.directiveTransforms)
      node.props = node.props.flatMap((/** @type {Node} */ prop) => this.#propsFor(prop, node))
  }

  /** The bindings that a directive's transform asks for, in its place. @param {Node} prop @param {Node} element */
  #propsFor(prop, element) {
    /** @type {Record<string, any>} */
    const transforms = this.options.directiveTransforms ?? {}
    const isSpread = !prop.arg && ['bind', 'on'].includes(prop.name)
    if (prop.type !== DIRECTIVE || isSpread || STRUCTURAL.includes(prop.name)) return [prop]
    if (!Object.hasOwn(transforms, prop.name) || !transforms[prop.name]) return [prop]
    const { props, needRuntime, ssrTagParts } = transforms[prop.name](prop, element, this.context)
    if (typeof needRuntime === 'symbol') throw unsupported(this.filename, 'needRuntime: symbol')
    if (ssrTagParts) throw unsupported(this.filename, 'ssrTagParts')
    const bindings = props.map((/** @type {Node} */ { key, value }) => ({
      type: DIRECTIVE,
      name: 'bind',
      arg: key,
      exp: value,
      loc: prop.loc,
    }))
    return needRuntime ? [...bindings, prop] : bindings
  }
}
