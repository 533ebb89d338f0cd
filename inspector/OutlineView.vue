<!-- A stage that is a list or a tree. -->
<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { rangeOf } from './lines.js'
import LongList from './LongList.vue'
import type { Range, Row } from './types.js'

const { rows, pointed } = defineProps<{ rows: Row[]; pointed?: Range }>()
const emit = defineEmits<{ point: [range: Range | undefined] }>()
const list = useTemplateRef<{ reveal(index: number): void }>('list')

/** The narrowest row that holds what is pointed at in the source. */
const current = computed(() => {
  let [best, width] = [-1, Infinity]
  for (const [index, row] of pointed ? rows.entries() : []) {
    const range = rangeOf(row)
    if (
      range &&
      range.start < pointed!.end &&
      pointed!.end <= range.end &&
      range.end - range.start <= width
    )
      [best, width] = [index, range.end - range.start]
  }
  return best
})

watch(current, (index) => list.value?.reveal(index))
</script>

<template>
  <LongList
    ref="list"
    v-slot="{ index }"
    :count="rows.length"
    @pointerleave="emit('point', undefined)"
  >
    <div
      class="row code"
      :class="{ pointed: index === current }"
      :style="{ paddingLeft: `${12 + 16 * rows[index].depth}px` }"
      @pointerenter="emit('point', rangeOf(rows[index]))"
    >
      <span class="label" :data-label="rows[index].label">{{ rows[index].label }}</span>
      <span v-if="rows[index].detail" class="clipped" :title="rows[index].detail">{{
        rows[index].detail
      }}</span>
      <span v-if="rows[index].loc" class="dim"
        >{{ rows[index].loc!.start.line }}:{{ rows[index].loc!.start.column }}</span
      >
    </div>
  </LongList>
</template>

<style scoped>
.row {
  display: flex;
  gap: 10px;
  padding-right: 12px;
}

.row:hover {
  background: var(--pointed);
}

.label {
  color: var(--blue);
}

[data-label='read'] {
  color: var(--green);
}

[data-label$='write'] {
  color: var(--amber);
}
</style>
