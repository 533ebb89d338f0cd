// The connection to `vuebridge dev`, and what the page knows of the project through it.
import { ref, shallowRef } from 'vue'
import type { ChangeEvent, Project } from './types.js'

const POLL_MS = 1500
const KEPT_EVENTS = 200

export const isConnected = ref(true)
export const project = shallowRef<Project>({ root: '', vueVersion: '', components: [] })
/** Newest first. */
export const events = shallowRef<ChangeEvent[]>([])

const socket = new WebSocket(`ws://${location.host}/${location.search}`)
const opened = new Promise((resolve) => socket.addEventListener('open', resolve))
const waiting = new Map<number, { resolve(result: any): void; reject(error: Error): void }>()
let lastId = 0

export async function call<Result>(method: string, params: object = {}): Promise<Result> {
  await opened
  return new Promise((resolve, reject) => {
    if (!isConnected.value) return reject(new Error('The companion has stopped.'))
    waiting.set(++lastId, { resolve, reject })
    socket.send(JSON.stringify({ jsonrpc: '2.0', id: lastId, method, params }))
  })
}

socket.addEventListener('close', () => (isConnected.value = false))
socket.addEventListener('message', ({ data }) => {
  const { id, method, params, result, error } = JSON.parse(data)
  if (method === 'change') events.value = [params, ...events.value].slice(0, KEPT_EVENTS)
  else if (error) waiting.get(id)?.reject(new Error(error.message))
  else waiting.get(id)?.resolve(result)
  waiting.delete(id)
})

/** Cache hits make no event, so the list is asked for again and again. */
async function poll() {
  if (!isConnected.value) return
  if (!document.hidden || !project.value.root) project.value = await call<Project>('components')
  setTimeout(poll, POLL_MS)
}

export async function follow() {
  events.value = (await call<{ events: ChangeEvent[] }>('subscribe')).events.toReversed()
  await poll()
}

export function shortPath(file: string): string {
  const prefix = `${project.value.root}/`
  return file.startsWith(prefix) ? file.slice(prefix.length) : file
}
