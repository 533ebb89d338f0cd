// tests/python/test_diagnostics.py checks our side of these cases.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import official from '@vitejs/plugin-vue'
import { host } from '../support/plugins.js'

test('Vue objects to what we object to, unless a case says that it is silent', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {})
  const hosts = {
    dev: await host(official, 'dev', import.meta.dirname),
    ssr: await host(official, 'ssr', import.meta.dirname),
  }
  t.after(hosts.dev.close)
  // Vue prints its own warnings in development only.
  process.env.NODE_ENV = 'development'
  const lines = fs
    .readFileSync(path.join(import.meta.dirname, '../components/invalid.txt'), 'utf8')
    .trim()
    .split('\n')
  for (const [index, line] of lines.entries()) {
    const [, isSilent, ssr, marked] = /^[a-z-]+(\+)?(@ssr)? (.*)/.exec(line) ?? []
    if (!marked) continue
    warn.mock.resetCalls()
    const { error, warnings } = await hosts[ssr ? 'ssr' : 'dev'].compile(
      path.join(import.meta.dirname, `A${index}.vue`),
      marked.replace(/[«»]/g, ''),
    )
    assert.equal(Boolean(error || warnings.length || warn.mock.callCount()), !isSilent, line)
  }
})
