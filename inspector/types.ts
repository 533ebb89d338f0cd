// What the companion answers. docs/protocol.md describes each field.
import type { Diagnostic, Position } from '../js-shim/compiler/results.js'

export type { Diagnostic }

/** Offsets into a text. */
export interface Range {
  start: number
  end: number
}

export interface Row {
  depth: number
  label: string
  detail: string
  loc: { start: Position; end: Position } | null
}

export interface Output {
  suffix: string
  code: string
  mappings: string
}

export interface Inspected {
  value: unknown
  outline: Row[]
  diagnostics: Diagnostic[]
}

export interface ComponentInfo {
  file: string
  milliseconds: number | null
  compiles: number
  hits: number
  diagnostics: Diagnostic[]
}

export interface Project {
  root: string
  vueVersion: string
  components: ComponentInfo[]
}

export interface ChangeEvent {
  file: string
  from?: string
  kind: 'added' | 'changed' | 'removed' | 'renamed'
  action: 'reload' | 'rerender' | 'style' | 'none'
  time: number
  milliseconds: number
  blocks: string[]
  reasons: { code: string; message: string }[]
  causes: string[]
  diagnostics: Diagnostic[]
}
