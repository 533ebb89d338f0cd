<script setup lang="ts">
import ProgressBar from '../components/ProgressBar.vue'
import { PRIORITIES, useTasks, type Priority } from '../tasks'

const tasks = useTasks()

function counts(priority: Priority) {
  const matching = tasks.filter((task) => task.priority === priority)
  return { total: matching.length, done: matching.filter((task) => task.done).length }
}
</script>

<template>
  <ProgressBar
    v-for="priority in PRIORITIES"
    :key="priority"
    :label="priority"
    v-bind="counts(priority)"
  />
</template>
