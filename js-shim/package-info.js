import fs from 'node:fs'
import { fileURLToPath } from 'node:url'

export const PACKAGE_ROOT = fileURLToPath(new URL('..', import.meta.url))

/** @type {string} */
export const VERSION = JSON.parse(fs.readFileSync(`${PACKAGE_ROOT}package.json`, 'utf8')).version

/** A module that runs in the user's app. @param {string} name */
export const runtimeFile = (name) => fileURLToPath(new URL(`runtime/${name}`, import.meta.url))
