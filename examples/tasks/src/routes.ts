import type { RouteRecordRaw } from 'vue-router'
import TaskListPage from './pages/TaskListPage.vue'

export const routes: RouteRecordRaw[] = [
  { path: '/', component: TaskListPage },
  { path: '/tasks/:id', component: () => import('./pages/TaskPage.vue'), props: true },
  { path: '/progress', component: () => import('./pages/ProgressPage.vue') },
]
