#!/usr/bin/env node
// `npx vuebridge`: runs the Python command, after setting it up if need be.
import { spawn } from 'node:child_process'
import os from 'node:os'
import { findPython } from './python/find.js'

/** @param {any} error @returns {never} */
function fail(error) {
  console.error(error.message)
  process.exit(1)
}

try {
  const args = ['-P', '-m', 'vuebridge', ...process.argv.slice(2)]
  const child = spawn(findPython(), args, { stdio: 'inherit' })
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM']))
    process.on(signal, () => child.kill(signal))
  child.on('error', fail)
  child.on('exit', (code, signal) =>
    process.exit(signal ? 128 + os.constants.signals[signal] : code),
  )
} catch (error) {
  fail(error)
}
