import { createWebHistory } from 'vue-router'
import { createTasksApp } from './app'

const app = await createTasksApp(createWebHistory(), location.pathname)
app.mount('#app')
