<!-- Each save, what the page had to do about it, and why. -->
<script setup lang="ts">
import { events, shortPath } from './companion.js'
import type { ChangeEvent } from './types.js'

defineEmits<{ choose: [file: string] }>()

const OUTCOMES = {
  reload: ['reloaded', 'State was lost.'],
  rerender: ['re-rendered', 'State was kept.'],
  style: ['style swapped', 'State was kept.'],
  none: ['no effect', 'Nothing that runs has changed.'],
}

function describe(event: ChangeEvent) {
  const error = event.diagnostics.find(({ severity }) => severity === 'error')
  if (error)
    return { kind: 'error', label: 'error', why: `Line ${error.start.line}: ${error.message}` }
  if (event.kind !== 'changed')
    return {
      kind: event.kind,
      label: event.kind,
      why: event.from ? `It was ${shortPath(event.from)}.` : '',
    }
  const [label, outcome] = OUTCOMES[event.action]
  const reasons = event.reasons.map(({ message }) => message)
  return {
    kind: event.action,
    label,
    why: [outcome, ...reasons, ...event.causes.map((file) => `(${shortPath(file)})`)].join(' '),
  }
}
</script>

<template>
  <section class="pane" aria-label="Hot updates">
    <header class="bar">
      <h2>Hot updates</h2>
      <span class="dim">what each save did to the running page, and why</span>
    </header>
    <p v-if="!events.length" class="dim">Save a component, and it shows here.</p>
    <ol v-else>
      <li v-for="event in events" :key="`${event.time} ${event.file}`">
        <time class="dim">{{ new Date(event.time).toLocaleTimeString('en-GB') }}</time>
        <span class="badge" :class="describe(event).kind">{{ describe(event).label }}</span>
        <button
          class="clipped"
          :disabled="event.kind === 'removed'"
          @click="$emit('choose', event.file)"
        >
          {{ shortPath(event.file) }}
        </button>
        <span class="dim">{{ event.blocks.join(', ') }}</span>
        <span>{{ describe(event).why }}</span>
        <span class="dim">{{ event.milliseconds.toFixed(1) }} ms</span>
      </li>
    </ol>
  </section>
</template>

<style scoped>
p {
  margin: auto;
}

ol {
  display: grid;
  grid-template-columns: auto auto minmax(0, auto) auto 1fr auto;
  gap: 7px 14px;
  align-content: start;
  align-items: center;
  margin: 0;
  padding: 9px 12px;
  overflow: auto;
  font-variant-numeric: tabular-nums;
}

li {
  display: contents;
}

.badge {
  text-align: center;
}

button:enabled:hover {
  text-decoration: underline;
}
</style>
