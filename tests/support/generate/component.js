import { Random } from '../random.js'
import { Scripts } from './script.js'
import { Styles } from './style.js'
import { Templates } from './template.js'

/** A random valid component; the same one for the same seed. */
export function generateComponent(seed) {
  const r = new Random(seed)
  const isTyped = r.chance(40)
  const scripts = new Scripts(r, isTyped)
  const lang = isTyped ? ' lang="ts"' : ''
  const hasSetup = r.chance(70)
  const templates = new Templates(r)
  const blocks = [
    r.maybe(
      hasSetup ? 95 : 100,
      () =>
        `<template>${r.chance(50) ? templates.element(r.below(3)) : templates.children(r.below(3))}</template>`,
    ),
    hasSetup ? `<script setup${lang}>\n${scripts.setup()}\n</script>` : '',
    r.maybe(hasSetup ? 15 : 80, () => `<script${lang}>\n${scripts.options()}\n</script>`),
    r.maybe(40, () => `<style${r.maybe(85, ' scoped')}>\n${new Styles(r).sheet()}\n</style>`),
  ]
  return r.shuffled(blocks).join('\n')
}
