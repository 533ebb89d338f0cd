// @ts-nocheck Runs in the user's app. Vue 2 has no hot updates of its own.

/** By id: the options that the app first imported, and the instances that show the component. */
const records = new Map()

const optionsOf = (component) => (typeof component === 'function' ? component.options : component)

/** Vue keeps here each constructor that it has made of the options, registered ones included. */
const constructorsOf = (options) => Object.values(options._Ctor ?? {})

/** A functional component has no instance, so the instances that render it stand in. */
function follow(options, instances) {
  if (options.functional) {
    const { render } = options
    options.render = (createElement, context) => {
      if (context.parent) instances.add(context.parent)
      return render(createElement, context)
    }
    return
  }
  options.beforeCreate = [].concat(options.beforeCreate ?? [], function () {
    instances.add(this)
    this.$once('hook:destroyed', () => instances.delete(this))
  })
}

/** Scoped slots are normally taken to be unchanged, so the children that show them would not update. */
function renderAgain(instance) {
  const resolveSlots = Object.getPrototypeOf(instance)._u
  instance._u = (slots, resolved) => resolveSlots(slots, resolved, true)
  instance._staticTrees = null
  instance.$forceUpdate()
}

function reload(id, component) {
  const { options, instances } = records.get(id)
  const updated = { ...optionsOf(component), _Ctor: options._Ctor }
  const wasFunctional = options.functional
  follow(updated, instances)
  for (const name of Object.keys(options)) delete options[name]
  Object.assign(options, updated)
  for (const constructor of constructorsOf(options)) {
    // A new `cid` makes Vue replace the instances.
    const next = constructor.super.extend({ ...updated, _Ctor: {} })
    Object.assign(constructor, next, { prototype: next.prototype })
  }
  for (const instance of instances) {
    if (wasFunctional) renderAgain(instance)
    else if (!instance.$vnode) location.reload()
    else for (const owner of [instance.$vnode.context, instance.$parent]) owner?.$forceUpdate()
  }
}

/** Without a `component`, the render functions stay as they are. */
function rerender(id, component) {
  const { options, instances } = records.get(id)
  if (component) {
    const updated = optionsOf(component)
    const functions = { render: updated.render, staticRenderFns: updated.staticRenderFns }
    if (options.functional)
      return reload(id, updated.functional ? updated : { ...options, ...functions })
    const holders = [
      ...constructorsOf(options).map(optionsOf),
      ...[...instances].map((each) => each.$options),
    ]
    for (const holder of [options, ...holders]) Object.assign(holder, functions)
  }
  instances.forEach(renderAgain)
}

function createRecord(id, options) {
  records.set(id, { options, instances: new Set() })
  follow(options, records.get(id).instances)
}

const runtime = { isRecorded: (id) => records.has(id), createRecord, rerender, reload }

export default runtime
