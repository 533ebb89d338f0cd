// Notes what reaches the end of a module's loaders, and passes on only its imports of blocks.
module.exports = function (code) {
  // vue-loader 15 spells its proxies in another way.
  const proxied = /^import mod from ("-!.*?");/.exec(code)
  if (proxied) return `import ${proxied[1]}`
  const isProxy = /^(export .* from "-!.*\s*)+$/.test(code)
  if (isProxy)
    return code
      .replace(/export \{ default \} from "[^"]*";?/, '')
      .replace('export * from', 'import')
  // A proxy lists this loader again, so it may run twice.
  this.getOptions().tape[this.resource] ??= { code }
  const requests = this.resourceQuery ? [] : code.match(/"\.\/[^"]*\.vue\?vue&type=[^"]*"/g)
  return (requests ?? []).map((request) => `import ${request}`).join('\n')
}
