<script setup lang="ts">
import { ref } from 'vue'
import type { Priority } from '../tasks'
import PrioritySelect from './PrioritySelect.vue'

const emit = defineEmits<{ add: [title: string, priority: Priority] }>()

const title = ref('')
const priority = ref<Priority>('normal')

function submit() {
  emit('add', title.value, priority.value)
  title.value = ''
}
</script>

<template>
  <form @submit.prevent="submit">
    <input v-model.trim="title" aria-label="New task" placeholder="What needs doing?" />
    <PrioritySelect v-model="priority" />
    <button :disabled="!title">Add</button>
  </form>
</template>

<style scoped>
form {
  display: flex;
  gap: 8px;
}
input {
  flex: 1;
  min-width: 0;
  padding: 0.4rem 0.6rem;
}
</style>
