// Usage: npm run bench [-- PATTERN]. Runs the measurements whose name matches.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { SIZES, WORK } from './inputs.js'
import { compilers } from './scenarios/compilers.js'
import { hotUpdate, viteBuild, viteDev } from './scenarios/vite.js'

const bySize = (name, measure) =>
  Object.entries(SIZES).map(([size, input]) => [`${name} ${size}`, () => measure(size, input())])
const measurements = [
  ...bySize('compile', compilers),
  ...bySize('build', viteBuild),
  ['dev', viteDev],
  ['hmr', hotUpdate],
]

fs.mkdirSync(WORK, { recursive: true })
console.log(`${os.availableParallelism()} cores, ${os.cpus()[0].model}, Node ${process.version}`)
for (const [name, measure] of measurements) {
  if (new RegExp(process.argv[2] ?? '').test(name)) await measure()
  for (const entry of fs.readdirSync(WORK)) {
    if (entry !== 'peers')
      fs.rmSync(path.join(WORK, entry), { recursive: true, force: true, maxRetries: 5 })
  }
}
