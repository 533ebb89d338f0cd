<script setup lang="ts">
import { computed } from 'vue'
import PrioritySelect from '../components/PrioritySelect.vue'
import { useTasks } from '../tasks'

const { id } = defineProps<{ id: string }>()

const tasks = useTasks()
const task = computed(() => tasks.find((each) => each.id === Number(id)))
</script>

<template>
  <section v-if="task">
    <h2>{{ task.title }}</h2>
    <PrioritySelect v-model="task.priority" />
    <textarea v-model="task.notes" aria-label="Notes" placeholder="Notes" rows="5" />
  </section>
  <p v-else>There is no task {{ id }}.</p>
</template>

<style scoped>
section {
  display: grid;
  gap: 0.75rem;
}
</style>
