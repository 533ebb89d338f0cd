import vue from 'vuebridge/vite' // was '@vitejs/plugin-vue2'

export default { plugins: [vue()] }
