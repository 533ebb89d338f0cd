// A daemon that someone else runs, found through the file in which it keeps its address and token.
import fs from 'node:fs'
import { createRequire } from 'node:module'

const RETRY_MS = 200
const RETRIES = 10

/**
 * @param {string} connectionFile
 * @param {import('./client.js').Connect} fallback Used when no daemon comes up within two seconds.
 * @returns {import('./client.js').Connect}
 */
export function websocketTransport(connectionFile, fallback) {
  let failures = 0
  return (onMessage, onClose) => {
    if (failures >= RETRIES) {
      failures = 0
      console.warn(
        `[vuebridge] No daemon answers at the address in ${connectionFile}, so this process starts its own.`,
      )
      return fallback(onMessage, onClose)
    }
    /** @type {string[]} */
    const waiting = []
    let loss = { detail: 'The connection closed.', isFinal: false, retryInMs: RETRY_MS }
    failures++
    const socket = open(connectionFile)
    if (!socket) {
      setImmediate(onClose, loss)
      return { send() {}, close() {}, abort() {} }
    }
    socket.on('upgrade', (response) => response.socket.unref())
    socket.on('open', () => {
      failures = 0
      for (const message of waiting.splice(0)) socket.send(message)
    })
    socket.on('message', (data) => onMessage(data.toString()))
    socket.on('error', (error) => {
      // A daemon that answers, but refuses us, will refuse us again.
      loss = {
        ...loss,
        detail: `${socket.url}: ${error.message}.`,
        isFinal: error.message.startsWith('Unexpected server response'),
      }
    })
    socket.on('close', () => onClose(loss))
    return {
      send: (message) =>
        void (socket.readyState === socket.OPEN ? socket.send(message) : waiting.push(message)),
      close: () => socket.close(),
      abort: () => socket.terminate(),
    }
  }
}

/** @param {string} connectionFile */
function open(connectionFile) {
  /** @type {typeof import('ws')} */
  const { WebSocket } = createRequire(import.meta.url)('ws')
  try {
    const { url, token } = JSON.parse(fs.readFileSync(connectionFile, 'utf8'))
    return new WebSocket(url, {
      headers: { authorization: `Bearer ${token}` },
      maxPayload: 0,
      perMessageDeflate: false,
    })
  } catch {
    return undefined
  }
}
