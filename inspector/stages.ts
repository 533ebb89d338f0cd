// Asks for the stages of the text that is shown, whenever it or the view changes.
import { shallowRef, watchEffect, type Ref } from 'vue'
import { call, project } from './companion.js'
import type { Inspected } from './types.js'

const PRODUCTION = { production: true, debug: false, devtools: false }
const TYPING_PAUSE_MS = 60

export const VIEWS = {
  Tokens: { stage: 'tokens', options: {} },
  AST: { stage: 'ast', options: {} },
  Transformed: { stage: 'transformed', options: {} },
  Optimiser: { stage: 'optimizations', options: {} },
  Scopes: { stage: 'scopes', options: {} },
  Dev: { stage: 'code', options: {} },
  Production: { stage: 'code', options: PRODUCTION },
  SSR: { stage: 'code', options: { ...PRODUCTION, ssr: true } },
}

export type View = keyof typeof VIEWS

export interface Subject {
  filename: string
  source: string
  vueVersion: string
}

export function useStages(subject: Ref<Subject>, view: Ref<View>) {
  const stages = shallowRef<{ view: View; tokens: Inspected; marks: Inspected; shown: Inspected }>()
  const failure = shallowRef('')

  watchEffect((onCleanup) => {
    const { filename, source, vueVersion } = subject.value
    const wanted = view.value
    let isStale = false
    const inspect = (name: View) => {
      const options = { root: project.value.root, vueVersion, ...VIEWS[name].options }
      return call<Inspected>('inspect', { filename, source, stage: VIEWS[name].stage, options })
    }
    const timer = setTimeout(async () => {
      try {
        const [tokens, marks, shown] = await Promise.all([
          inspect('Tokens'),
          inspect('Optimiser'),
          inspect(wanted),
        ])
        if (!isStale) [stages.value, failure.value] = [{ view: wanted, tokens, marks, shown }, '']
      } catch (error) {
        failure.value = (error as Error).message
      }
    }, TYPING_PAUSE_MS)
    onCleanup(() => {
      isStale = true
      clearTimeout(timer)
    })
  })
  return { stages, failure }
}
