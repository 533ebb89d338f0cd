// Finds the Python that has vuebridge installed.
import fs from 'node:fs'
import path from 'node:path'
import { PACKAGE_ROOT } from './package-info.js'

const IS_WINDOWS = process.platform === 'win32'

/** @param {string} environment The folder of a virtual environment. */
export const pythonIn = (environment) =>
  path.join(environment, IS_WINDOWS ? 'Scripts/python.exe' : 'bin/python')

/** @param {string | undefined} chosen */
export function findPython(chosen) {
  const environments = [path.join(PACKAGE_ROOT, '.venv'), process.env.VIRTUAL_ENV, '.venv']
  return (
    chosen ||
    process.env.VUEBRIDGE_PYTHON ||
    environments
      .flatMap((folder) => (folder ? pythonIn(path.resolve(folder)) : []))
      .find(fs.existsSync) ||
    (IS_WINDOWS ? 'python' : 'python3')
  )
}
