import Vue from 'vue'
import App from './App.vue'

Vue.config.productionTip = false
Vue.filter('price', (cents) => (cents / 100).toFixed(2))
new Vue({ render: (createElement) => createElement(App) }).$mount('#app')
