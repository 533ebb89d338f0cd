import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { realComponents, trickyComponents } from '../support/corpus.js'
import { hostPair, MODES } from '../support/plugins.js'
import { difference, mappedWords } from '../support/same.js'

const files = [...realComponents(), ...trickyComponents()]

for (const mode of MODES) {
  test(`real components compile as Vue's do, with maps as good: ${mode}`, async (t) => {
    const pair = await hostPair(mode, PACKAGE_ROOT)
    t.after(pair.close)
    let [compared, words, reached] = [0, 0, 0]
    for (const file of files) {
      const source = fs.readFileSync(file, 'utf8')
      const { expected, actual } = await pair.compile(file, source)
      if (expected.error) continue
      compared++
      const found = await difference(expected, actual)
      if (found) assert.equal(found.actual, found.expected, `${file} differs`)
      const [theirs, ours] = [mappedWords(expected, source), mappedWords(actual, source)]
      words += theirs.size
      reached += [...theirs].filter((place) => ours.has(place)).length
    }
    t.diagnostic(`${compared} of ${files.length} compared; maps reach ${reached} of ${words} words`)
    assert.ok(compared > 1300)
    assert.ok(reached / words > 0.98)
  })
}
