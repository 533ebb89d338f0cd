<script setup lang="ts">
import { computed } from 'vue'
import type { TaskRowProps } from '../tasks'

const { task, compact = false } = defineProps<TaskRowProps>()
defineEmits<{ toggle: [] }>()

const color = computed(
  () => ({ low: '#8a94a6', normal: '#3b82c4', high: '#d4573b' })[task.priority],
)
</script>

<template>
  <li :class="{ done: task.done }">
    <input
      type="checkbox"
      :checked="task.done"
      :aria-label="task.title"
      @change="$emit('toggle')"
    />
    <RouterLink :to="`/tasks/${task.id}`">{{ task.title }}</RouterLink>
    <small v-if="!compact">{{ task.priority }}</small>
    <slot />
  </li>
</template>

<style scoped>
li {
  display: flex;
  align-items: center;
  gap: 0.6rem;
  padding: 0.6rem 0;
  border-bottom: 1px solid var(--line);
}
a {
  flex: 1;
  color: inherit;
  text-decoration: none;
}
.done a {
  color: var(--muted);
  text-decoration: line-through;
}
small {
  color: v-bind(color);
}
:slotted(button) {
  border: 0;
  background: none;
  color: var(--muted);
  cursor: pointer;
}
</style>
