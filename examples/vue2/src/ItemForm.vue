<script setup>
import { computed, ref } from 'vue'

const emit = defineEmits(['add'])
const name = ref('')
const color = computed(() => (name.value ? 'green' : 'gray'))

function submit() {
  if (name.value) emit('add', name.value)
  name.value = ''
}
</script>

<template>
  <form @submit.prevent="submit">
    <input v-model.trim="name" aria-label="New item" @keyup.esc="name = ''" />
    <button>Add</button>
  </form>
</template>

<style scoped>
form {
  display: flex;
  gap: 8px;
}

button {
  color: v-bind(color);
}
</style>
