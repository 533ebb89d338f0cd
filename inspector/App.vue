<script setup lang="ts">
import { computed, ref, watch } from 'vue'
import { call, events, isConnected, project } from './companion.js'
import ComponentList from './ComponentList.vue'
import { SAMPLE } from './sample.js'
import UpdateTimeline from './UpdateTimeline.vue'
import Workbench from './Workbench.vue'

const chosen = ref<string>()
const playground = ref(SAMPLE)
const opened = ref<{ file: string; source: string }>()
const lastSave = computed(() =>
  events.value.find((each) => [each.file, each.from].includes(chosen.value)),
)

watch([chosen, lastSave], async ([file]) => {
  const answer =
    file && (await call<{ source: string }>('source', { filename: file }).catch(() => undefined))
  if (file === chosen.value) opened.value = answer ? { file, source: answer.source } : undefined
})
</script>

<template>
  <div class="page">
    <header>
      <h1>vuebridge <span class="dim">inspector</span></h1>
      <span class="clipped dim">{{ project.root.split('/').at(-1) }}</span>
      <span class="badge" :class="isConnected ? 'cached' : 'error'" role="status">
        {{ isConnected ? 'live' : 'stopped: run vuebridge dev again, and open its new address' }}
      </span>
    </header>
    <ComponentList v-model="chosen" class="list" />
    <Workbench
      v-if="project.root"
      :file="opened?.file"
      :model-value="opened?.source ?? playground"
      @update:model-value="playground = $event"
    />
    <UpdateTimeline class="timeline" @choose="chosen = $event" />
  </div>
</template>

<style scoped>
.page {
  display: grid;
  grid-template: auto minmax(0, 1fr) 170px / 250px minmax(0, 1fr);
  gap: 10px;
  min-width: 900px;
  height: 100vh;
  padding: 10px;
}

header {
  display: flex;
  grid-column: 1 / -1;
  gap: 14px;
  align-items: baseline;
  padding-inline: 4px;
}

h1 {
  margin: 0;
  color: var(--green);
  font-size: 16px;
}

h1 span {
  font-weight: 400;
}

[role='status'] {
  margin-left: auto;
}

.list {
  grid-row: 2 / 4;
}

.timeline {
  grid-area: 3 / 2;
}
</style>
