// Notes what reaches the end of a module's loaders, and passes on only its imports of blocks.
module.exports = function (code) {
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
