import fs from 'node:fs'
import { fileURLToPath } from 'node:url'

export const PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url))

/** @type {string} */
export const VERSION = JSON.parse(fs.readFileSync(`${PACKAGE_ROOT}package.json`, 'utf8')).version

export const EXPORT_HELPER = fileURLToPath(new URL('compiler/export-helper.js', import.meta.url))
