// Vue looks a `template` up here. `_rc` tells it that the function reads its names through `with`.
Vue.registerRuntimeCompiler((name) => Object.assign(templates[name], { _rc: true }))

Vue.createApp({
  template: 'guest-book',
  components: { GuestCard: { template: 'guest-card', props: ['number'] } },
  data: () => ({ name: '', guests: ['Python'] }),
  methods: {
    sign() {
      this.guests.push(this.name)
      this.name = ''
    },
  },
}).mount('#app')
