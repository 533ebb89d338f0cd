<script setup lang="ts">
import { computed, ref } from 'vue'
import { project, shortPath } from './companion.js'
import LongList from './LongList.vue'
import type { ComponentInfo } from './types.js'

const chosen = defineModel<string | undefined>()
const filter = ref('')

const count = ({ diagnostics }: ComponentInfo, severity: string) =>
  diagnostics.filter((each) => each.severity === severity).length
const plural = (number: number, noun: string) => `${number} ${noun}${number === 1 ? '' : 's'}`

const rows = computed(() =>
  project.value.components
    .map((each) => ({
      ...each,
      path: shortPath(each.file),
      errors: count(each, 'error'),
      warnings: count(each, 'warning'),
    }))
    .filter(({ path }) => path.toLowerCase().includes(filter.value.toLowerCase()))
    .sort((a, b) => Math.sign(b.errors) - Math.sign(a.errors)),
)
</script>

<template>
  <nav class="pane" aria-label="Components">
    <button class="bar" :aria-current="!chosen" @click="chosen = undefined">
      <h2>Playground</h2>
      <span class="dim">try any text</span>
    </button>
    <label class="bar">
      <input
        v-model="filter"
        type="search"
        :placeholder="`Filter ${plural(project.components.length, 'component')}`"
      />
    </label>
    <LongList v-slot="{ index }" :count="rows.length" :row-height="44">
      <button
        v-for="row in [rows[index]]"
        :key="row.file"
        class="component"
        :title="row.path"
        :aria-current="row.file === chosen"
        @click="chosen = row.file"
      >
        <span class="clipped">{{ row.path.split('/').at(-1) }}</span>
        <span v-if="row.errors" class="badge error">{{ plural(row.errors, 'error') }}</span>
        <span v-else-if="row.warnings" class="badge warning">{{
          plural(row.warnings, 'warning')
        }}</span>
        <span v-else />
        <small class="clipped dim">{{ row.path.split('/').slice(0, -1).join('/') || '.' }}</small>
        <small class="dim">
          {{ row.milliseconds === null ? 'from cache' : `${row.milliseconds.toFixed(1)} ms` }} ·
          {{ plural(row.hits, 'hit') }}
        </small>
      </button>
    </LongList>
  </nav>
</template>

<style scoped>
input {
  width: 100%;
  border: 0;
  outline: 0;
  background: none;
}

.component {
  display: grid;
  grid-template-columns: 1fr auto;
  gap: 0 8px;
  align-content: center;
  align-items: center;
  width: 100%;
  height: 100%;
  padding: 0 12px;
}

.badge {
  justify-self: end;
}

button:hover {
  background: var(--page);
}

button[aria-current='true'] {
  background: var(--chosen);
}
</style>
