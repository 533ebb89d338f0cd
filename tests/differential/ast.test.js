import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { parse } from 'vue/compiler-sfc'
import { daemonFor } from '../../js-shim/rpc/daemon.js'
import { realComponents, trickyComponents } from '../support/corpus.js'

/** What both trees have. The place of a modifier is left out, since Vue's is off for `.prop`'s shorthand. */
function outline(node) {
  if (!node) return null
  const {
    type,
    tag,
    tagType,
    ns,
    name,
    rawName,
    isStatic,
    content,
    value,
    arg,
    exp,
    modifiers,
    props,
    children,
    loc,
  } = node
  return {
    fields: [type, tag, tagType, ns, name, rawName, isStatic],
    loc: [loc.start, loc.end].map(({ offset, line, column }) => [offset, line, column]),
    source: loc.source,
    content: typeof content === 'object' ? outline(content) : content,
    parts: [value, arg, exp, ...(props ?? []), ...(children ?? [])].map(outline),
    modifiers: modifiers?.map((each) => each.content),
  }
}

test("the template's AST has Vue's nodes and places", async () => {
  let compared = 0
  for (const filename of [
    ...realComponents().filter((_, index) => index % 3 === 0),
    ...trickyComponents(),
  ]) {
    const source = fs.readFileSync(filename, 'utf8')
    const { descriptor, errors } = parse(source)
    if (errors.length || !descriptor.template?.ast || descriptor.template.lang) continue
    const { value } = await daemonFor({}).call('inspect', { filename, source, stage: 'ast' })
    assert.deepEqual(
      value.children.map(outline),
      descriptor.template.ast.children.map(outline),
      filename,
    )
    compared++
  }
  assert.ok(compared > 400)
})
