// One client for each daemon, shared by every plugin and loader in the process.
import { findPython } from '../python.js'
import { Client } from './client.js'
import { STDIO_ADVICE, stdioTransport } from './stdio.js'

const DEFAULT_TIMEOUT_MS = 60_000

/** @type {Map<string, Client>} */
const clients = new Map()

/** @param {import('../options.js').BridgeOptions} options */
export function daemonFor({ python, timeout = DEFAULT_TIMEOUT_MS }) {
  const interpreter = findPython(python)
  const key = `${timeout} ${interpreter}`
  const client = clients.get(key) ?? new Client(stdioTransport(interpreter), STDIO_ADVICE, timeout)
  clients.set(key, client)
  return client
}
