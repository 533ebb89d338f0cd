// Vue has a second compiler, which a process gets if NODE_ENV is "production" when it loads Vue.
import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import path from 'node:path'
import { test } from 'node:test'

test("generated components compile as with Vue's production compiler", () => {
  const env = {
    ...process.env,
    NODE_ENV: 'production',
    FIRST_SEED: '50000',
    GENERATED_CASES: '450',
    NODE_TEST_CONTEXT: undefined,
  }
  const { status, stdout } = spawnSync(
    process.execPath,
    [path.join(import.meta.dirname, 'generated.test.js')],
    { env, encoding: 'utf8' },
  )
  assert.equal(status, 0, stdout)
  assert.match(stdout, /pass 3/)
})
