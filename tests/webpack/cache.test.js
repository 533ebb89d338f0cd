// Apart from the other tests: webpack's cache records every loader that its process has loaded.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { Project } from '../support/project.js'
import { build, BUNDLERS, config, load, TS, TYPED } from '../support/webpack.js'

test("webpack's filesystem cache never serves a stale module", async (t) => {
  const project = new Project(t, TYPED)
  const props = async () => {
    await build(
      BUNDLERS.webpack,
      config(project, {
        rules: [TS],
        cache: { type: 'filesystem', cacheDirectory: project.path('cache') },
      }),
    )
    return Object.keys(load(project).props).join()
  }
  assert.equal(await props(), 'first')
  assert.ok(fs.readdirSync(project.path('cache')).length > 0)
  project.edit('types/index.ts', 'first', 'second')
  assert.equal(await props(), 'second')
  project.write('types.ts', 'export type P = { third: 1 }')
  assert.equal(await props(), 'third')
})
