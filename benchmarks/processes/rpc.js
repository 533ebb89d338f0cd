// Usage: rpc.js FOLDER [CONNECTION_FILE]. Pipelines a compile of each component, and on Linux prints the daemon's peak memory in MB.
import fs from 'node:fs'
import { daemonFor } from '../../js-shim/rpc/daemon.js'
import { filesIn } from '../../tests/support/corpus.js'

const [root, attach] = process.argv.slice(2)
const client = daemonFor({ attach })
const compile = (filename) =>
  client
    .call('compile', {
      filename,
      source: fs.readFileSync(filename, 'utf8'),
      snapshot: '',
      options: { root, devServer: true },
    })
    .then(() => {})
await Promise.all(filesIn(root, /\.vue$/).map(compile))
const status = `/proc/${(await client.call('status', {})).pid}/status`
if (fs.existsSync(status))
  console.log(Math.round(/VmHWM:\s*(\d+)/.exec(fs.readFileSync(status, 'utf8'))[1] / 1024))
