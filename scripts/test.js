import fs from 'node:fs'
import path from 'node:path'
import { PYTHON, run } from './run.js'

const files = fs
  .readdirSync('tests', { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.test.js'))
  .map((name) => path.join('tests', name))

run(PYTHON, '-m', 'pytest', '--quiet')
run(process.execPath, '--test', '--test-reporter=spec', ...files.sort())
