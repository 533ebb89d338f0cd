export const SAMPLE = `<script setup>
import { ref } from 'vue'

const { items } = defineProps(['items'])
const count = ref(0)
</script>

<template>
  <section class="counter">
    <h2>Type here</h2>
    <button @click="count++">{{ count }}</button>
    <ul v-if="items.length">
      <li v-for="item in items" :key="item.id">
        {{ item.name }}
      </li>
    </ul>
  </section>
</template>

<style scoped>
h2 { color: teal }
</style>
`
