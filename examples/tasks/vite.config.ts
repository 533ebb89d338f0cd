import { defineConfig } from 'vite'
import vue from 'vuebridge/vite' // was '@vitejs/plugin-vue'

export default defineConfig({ plugins: [vue()] })
