<!-- Compiled code, tied to the source by its map. -->
<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { outputLines, overlap, type Line } from './lines.js'
import LongList from './LongList.vue'
import type { Output, Range } from './types.js'

const { outputs, source, pointed } = defineProps<{
  outputs: Output[]
  source: Line[]
  pointed?: Range
}>()
const emit = defineEmits<{ point: [range: Range | undefined] }>()
const list = useTemplateRef<{ reveal(index: number): void }>('list')
const lines = computed(() => outputLines(outputs, source))

watch(
  () => pointed,
  () =>
    list.value?.reveal(
      lines.value.findIndex((line) => line.some((piece) => overlap(piece, pointed))),
    ),
)
</script>

<template>
  <LongList
    ref="list"
    v-slot="{ index }"
    class="code output"
    :count="lines.length"
    @pointerleave="emit('point', undefined)"
  >
    <span
      v-for="(piece, place) in lines[index]"
      :key="place"
      :class="[piece.kind, { pointed: overlap(piece, pointed) }]"
      @pointerenter="emit('point', piece.end ? piece : undefined)"
      v-text="piece.text"
    />
  </LongList>
</template>

<style scoped>
.output {
  padding-inline: 12px;
}

.generated,
.comment {
  color: var(--dim);
}

.mapped:hover {
  background: var(--pointed);
}
</style>
