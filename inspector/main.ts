import { createApp } from 'vue'
import App from './App.vue'
import { follow } from './companion.js'
import './theme.css'

createApp(App).mount('#app')
void follow()
