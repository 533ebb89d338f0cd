import fs from 'node:fs'
import path from 'node:path'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']

/** @param {string} name */
export const onPath = (name) =>
  (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find(fs.existsSync)

/** The system's browser. Without one, Playwright uses its own. */
export const systemChromium = () => process.env.CHROMIUM || NAMES.map(onPath).find(Boolean)
