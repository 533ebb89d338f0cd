// What the daemon answers. docs/protocol.md describes each field.

export interface Position {
  line: number
  column: number
  offset: number
}

export interface Diagnostic {
  severity: 'error' | 'warning'
  code: string
  message: string
  hint: string
  file: string
  start: Position
  end: Position
  frame: string
}

export interface Module {
  code: string
  mappings: string
}

export interface Stylesheet extends Module {
  diagnostics: Diagnostic[]
}

export interface Block extends Module {
  lang: string
  src: string
}

export interface Compiled {
  id: string
  lang: string
  main?: Module
  mainHasTypes?: boolean
  script?: Module | null
  render?: Module | null
  template: Block | null
  scriptSrc: string
  styles: (Block & { rewritten?: Stylesheet })[]
  customBlocks: Block[]
  diagnostics: Diagnostic[]
  forTransforms?: {
    root: any
    components: string[]
    directives: string[]
    facts: { vapor: boolean }
  }
  dependencies?: Dependencies
}

export interface Dependencies {
  read: string[]
  missing: string[]
  links?: Record<string, string | null>
}

export interface Changes {
  action: 'reload' | 'rerender' | 'style' | 'none'
  reload: string[]
  template: boolean
  styles: number[]
  customBlocks: number[]
}
