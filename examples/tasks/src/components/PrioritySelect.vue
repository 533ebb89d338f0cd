<script setup lang="ts">
import { PRIORITIES, type Priority } from '../tasks'

const priority = defineModel<Priority>({ required: true })
</script>

<template>
  <select v-model="priority" aria-label="Priority">
    <option v-for="each in PRIORITIES" :key="each" :value="each">{{ each }}</option>
  </select>
</template>
