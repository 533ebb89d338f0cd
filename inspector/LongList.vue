<!-- Rows of one height, of which only those in view are rendered. -->
<script setup lang="ts">
import { computed, onMounted, onUnmounted, ref, useTemplateRef } from 'vue'

const SPARE_ROWS = 20

const { count, rowHeight = 20 } = defineProps<{ count: number; rowHeight?: number }>()
const scroller = useTemplateRef<HTMLElement>('scroller')
const top = ref(0)
const height = ref(0)

const observer = new ResizeObserver(([entry]) => (height.value = entry.contentRect.height))
onMounted(() => observer.observe(scroller.value!))
onUnmounted(() => observer.disconnect())

const first = computed(() => Math.max(0, Math.floor(top.value / rowHeight) - SPARE_ROWS))
const indexes = computed(() => {
  const length = Math.min(count - first.value, Math.ceil(height.value / rowHeight) + 2 * SPARE_ROWS)
  return Array.from({ length }, (_, index) => first.value + index)
})

function reveal(index: number) {
  const place = index * rowHeight
  const isVisible = place >= top.value && place + rowHeight <= top.value + height.value
  if (index >= 0 && !isVisible) scroller.value!.scrollTop = place - height.value / 3
}

defineExpose({ reveal })
</script>

<template>
  <div ref="scroller" class="scroller" @scroll="top = scroller!.scrollTop">
    <div
      class="rows"
      :style="{ height: `${count * rowHeight}px`, paddingTop: `${first * rowHeight}px` }"
    >
      <div v-for="index in indexes" :key="index" :style="{ height: `${rowHeight}px` }">
        <slot :index />
      </div>
      <slot name="over" />
    </div>
  </div>
</template>

<style scoped>
.scroller {
  flex: 1;
  min-height: 0;
  padding-block: 6px;
  overflow: auto;
}

.rows {
  position: relative;
  min-height: 100%;
}

.code > .rows {
  width: max-content;
  min-width: 100%;
}
</style>
