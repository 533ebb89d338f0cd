// Finds the Python that has vuebridge installed.
import path from 'node:path'
import { PACKAGE_ROOT } from '../package-info.js'
import { hasVuebridge, pythonIn } from './interpreters.js'
import { privateEnvironment } from './private-environment.js'

/** @type {string | undefined} */
let discovered

function discover() {
  const environments = [path.join(PACKAGE_ROOT, '.venv'), process.env.VIRTUAL_ENV, '.venv']
  const matching = environments.find((folder) => folder && hasVuebridge(folder))
  return pythonIn(path.resolve(matching ?? privateEnvironment()))
}

/** @param {string} [chosen] */
export const findPython = (chosen) =>
  chosen || process.env.VUEBRIDGE_PYTHON || (discovered ??= discover())
