import fs from 'node:fs'
import path from 'node:path'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'

export const PAGES = [
  'README.md',
  ...fs
    .readdirSync(path.join(PACKAGE_ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]

export const readPage = (page) => fs.readFileSync(path.join(PACKAGE_ROOT, page), 'utf8')

/** A page's fenced blocks. One that stands for a file has its name as `title`. */
export const examplesOf = (page) =>
  [...readPage(page).matchAll(/^ *```(\w*)(?: title=(\S+))?\n([^]*?)^ *```$/gm)].map(
    ([, language, title, text]) => ({ language, title, text }),
  )
