import { createMemoryHistory } from 'vue-router'
import { renderToString } from 'vue/server-renderer'
import { createTasksApp } from './app'

export const render = async (url: string) =>
  renderToString(await createTasksApp(createMemoryHistory(), url))
