import { createSSRApp } from 'vue'
import { createRouter, type RouterHistory } from 'vue-router'
import App from '../tasks/src/App.vue'
import { routes } from '../tasks/src/routes'

export async function createTasksApp(history: RouterHistory, url: string) {
  const router = createRouter({ history, routes })
  const app = createSSRApp(App).use(router)
  await router.replace(url)
  return app
}
