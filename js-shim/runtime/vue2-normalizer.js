// @ts-nocheck Runs in the user's app, which may be built for old browsers without passing through Babel.

/** Puts the parts of a Vue 2 component together. `serverId` names it in a server's manifest. */
export default function (
  component,
  render,
  staticRenderFns,
  isFunctional,
  injectStyles,
  scopeId,
  serverId,
  isShadow,
) {
  var options = typeof component === 'function' ? component.options : component
  if (render) {
    options.render = render
    options.staticRenderFns = staticRenderFns
    options._compiled = true
  }
  if (isFunctional) options.functional = true
  if (scopeId) options._scopeId = 'data-v-' + scopeId

  /** `this` is an instance, or a functional component's context. A server's cache passes `given`. */
  function prepare(given) {
    var context = given
    if (serverId)
      context = given || serverContext(this) || serverContext(this.parent) || sharedServerContext()
    else if (isShadow) context = (options.functional ? this.parent : this).$root.$options.shadowRoot
    if (injectStyles) injectStyles.call(this, context)
    if (serverId && context && context._registeredComponents)
      context._registeredComponents.add(serverId)
  }

  if (serverId) options._ssrRegister = prepare
  if ((serverId || injectStyles) && options.functional) {
    var plainRender = options.render
    options.render = function (createElement, context) {
      prepare.call(context)
      return plainRender(createElement, context)
    }
  } else if (serverId || injectStyles) {
    options.beforeCreate = [].concat(options.beforeCreate || [], prepare)
  }
  return { exports: component, options: options }
}

function serverContext(instance) {
  return instance && instance.$vnode && instance.$vnode.ssrContext
}

function sharedServerContext() {
  return typeof __VUE_SSR_CONTEXT__ === 'undefined' ? undefined : __VUE_SSR_CONTEXT__
}
