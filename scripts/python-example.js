import { PYTHON, run } from './run.js'

run(PYTHON, 'examples/python/server.py', ...process.argv.slice(2))
