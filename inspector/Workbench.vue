<!-- One component, or the playground: its source beside a stage. -->
<script setup lang="ts">
import { computed, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { project, shortPath } from './companion.js'
import { sourceLines } from './lines.js'
import OutlineView from './OutlineView.vue'
import OutputView from './OutputView.vue'
import SourceView from './SourceView.vue'
import { useStages, VIEWS, type View } from './stages.js'
import type { Output, Range } from './types.js'

const TARGETS = { 'Vue 3': '3.5.', 'Vue 2.7': '2.7.' }

const { file } = defineProps<{ file?: string }>()
const source = defineModel<string>({ required: true })
const view = ref<View>('Transformed')
const chosenTarget = ref<string>()
const installed = computed(() => project.value.vueVersion || TARGETS['Vue 3'])
const vueVersion = computed(() =>
  chosenTarget.value && !installed.value.startsWith(chosenTarget.value)
    ? chosenTarget.value
    : installed.value,
)
const filename = computed(() => file ?? `${project.value.root}/Playground.vue`)
const subject = computed(() => ({
  filename: filename.value,
  source: source.value,
  vueVersion: vueVersion.value,
}))
const { stages, failure } = useStages(subject, view)

const lines = computed(() => sourceLines(source.value, stages.value?.tokens.outline ?? []))
// The early stages do not get as far as most errors.
const problems = computed(() => {
  const { view: shownView = 'Dev', shown, marks } = stages.value ?? {}
  return (VIEWS[shownView].stage === 'code' ? shown : marks)?.diagnostics ?? []
})
const ownDiagnostics = computed(() => problems.value.filter((each) => each.file === filename.value))

const inSource = shallowRef<Range>()
const inStage = shallowRef<Range>()
const sourceView = useTemplateRef<{ reveal(offset: number): void }>('sourceView')
watch(inStage, (range) => range && sourceView.value?.reveal(range.start))
</script>

<template>
  <main>
    <section class="pane" aria-label="Source">
      <header class="bar">
        <h2 class="clipped">{{ file ? shortPath(file) : 'Playground' }}</h2>
        <div class="targets">
          <button
            v-for="(prefix, name) in TARGETS"
            :key="name"
            :aria-pressed="vueVersion.startsWith(prefix)"
            @click="chosenTarget = prefix"
          >
            {{ name }}
          </button>
        </div>
      </header>
      <SourceView
        ref="sourceView"
        v-model="source"
        :lines
        :marks="stages?.marks.outline ?? []"
        :diagnostics="ownDiagnostics"
        :highlight="inStage ?? inSource"
        :is-editable="!file"
        @point="inSource = $event"
      />
      <ul v-if="problems.length || failure" class="problems" aria-label="Problems">
        <li v-if="failure" class="error">{{ failure }}</li>
        <li v-for="(each, index) in problems" :key="index">
          <span class="badge" :class="each.severity">{{ each.code }}</span>
          {{ each.message }} {{ each.hint }}
          <span class="dim"
            >{{ shortPath(each.file) }}:{{ each.start.line }}:{{ each.start.column + 1 }}</span
          >
        </li>
      </ul>
    </section>

    <section class="pane" aria-label="Stage">
      <header class="bar tabs" role="tablist">
        <button
          v-for="(_, name) in VIEWS"
          :key="name"
          role="tab"
          :aria-selected="name === view"
          @click="view = name"
        >
          {{ name }}
        </button>
      </header>
      <template v-if="stages">
        <p
          v-if="!stages.shown.outline.length && !(stages.shown.value as Output[]).length"
          class="empty dim"
        >
          {{
            problems.length
              ? 'There is nothing to show until the errors are mended.'
              : 'This stage has nothing for this file.'
          }}
        </p>
        <OutputView
          v-else-if="VIEWS[stages.view].stage === 'code'"
          :key="`${filename} ${stages.view}`"
          :outputs="stages.shown.value as Output[]"
          :source="lines"
          :pointed="inSource"
          @point="inStage = $event"
        />
        <OutlineView
          v-else
          :key="`${stages.view} ${filename}`"
          :rows="stages.shown.outline"
          :pointed="inSource"
          @point="inStage = $event"
        />
      </template>
    </section>
  </main>
</template>

<style scoped>
main {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 10px;
  min-height: 0;
}

.targets {
  display: flex;
  flex: none;
  margin-left: auto;
  overflow: hidden;
  border: 1px solid var(--line);
  border-radius: 6px;
}

.targets button {
  padding: 2px 9px;
  color: var(--dim);
}

.targets [aria-pressed='true'] {
  background: var(--chosen);
  color: var(--green);
}

.tabs {
  gap: 0;
  align-items: stretch;
  padding: 0 4px;
  overflow-x: auto;
}

.tabs button {
  padding: 0 8px;
  color: var(--dim);
}

.tabs [aria-selected='true'] {
  box-shadow: inset 0 -2px var(--green);
  color: var(--text);
}

.problems {
  max-height: 30%;
  margin: 0;
  padding: 8px 12px;
  overflow: auto;
  border-top: 1px solid var(--line);
  line-height: 1.7;
  list-style: none;
}

.empty {
  margin: auto;
}
</style>
