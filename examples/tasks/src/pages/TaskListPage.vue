<script setup lang="ts">
import { computed, ref } from 'vue'
import TaskForm from '../components/TaskForm.vue'
import TaskRow from '../components/TaskRow.vue'
import { useTasks, type Priority } from '../tasks'

const tasks = useTasks()
const hidesDone = ref(false)
const shown = computed(() => tasks.filter((task) => !(hidesDone.value && task.done)))

function add(title: string, priority: Priority) {
  const id = Math.max(0, ...tasks.map((task) => task.id)) + 1
  tasks.push({ id, title, priority, done: false, notes: '' })
}
</script>

<template>
  <TaskForm @add="add" />
  <TransitionGroup v-if="shown.length" tag="ul">
    <TaskRow v-for="task in shown" :key="task.id" :task @toggle="task.done = !task.done">
      <button :aria-label="`Remove ${task.title}`" @click="tasks.splice(tasks.indexOf(task), 1)">
        &times;
      </button>
    </TaskRow>
  </TransitionGroup>
  <p v-else>Nothing to do.</p>
  <label><input v-model="hidesDone" type="checkbox" /> Hide what is done</label>
</template>

<style scoped>
ul {
  padding: 0;
}
.v-enter-active {
  animation: appear 0.2s;
}
@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
