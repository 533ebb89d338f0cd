<script lang="ts">
import { defineComponent } from 'vue'

export default defineComponent({
  props: {
    label: { type: String, required: true },
    done: { type: Number, default: 0 },
    total: { type: Number, default: 0 },
  },
})
</script>

<template>
  <label :class="$style.row">
    <span>{{ label }}</span>
    <progress :value="done" :max="total || 1" />
    <span>{{ done }} of {{ total }}</span>
  </label>
</template>

<style module>
.row {
  display: grid;
  grid-template-columns: 5rem 1fr 4rem;
  align-items: center;
  gap: 1rem;
  padding: 0.5rem 0;
  accent-color: var(--accent);
}
.row progress {
  width: 100%;
}
</style>
