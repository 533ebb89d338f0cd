// Whether two plugins made the same program, leaving aside layout, comments and types.
import { eachMapping, TraceMap } from '@jridgewell/trace-mapping'
import postcss from 'postcss'
import { parseSync, transformWithOxc } from 'vite'

function styleOutline(node) {
  const head = (node.selector ?? node.params ?? node.value ?? '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([,>+~]) ?/g, '$1')
  const children = node.nodes?.filter((child) => child.type !== 'comment').map(styleOutline)
  return `${node.name ?? node.prop ?? ''}|${head.trim()}${node.important ? '!' : ''}${children ? `{\n${children.join('\n')}\n}` : ''}`
}

function withoutLayout(key, value) {
  if (['start', 'end', 'raw', 'shorthand'].includes(key)) return undefined
  if (value?.type === 'ImportDeclaration') {
    return {
      ...value,
      specifiers: value.specifiers.toSorted((a, b) => (a.local.name < b.local.name ? -1 : 1)),
    }
  }
  if (value?.type === 'VariableDeclarator' && value.init?.name === '_Vue' && value.id.properties) {
    const names = value.id.properties.map(({ key, value }) => `${key.name}: ${value.name}`)
    return { ...value, id: names.sort() }
  }
  return typeof value === 'bigint' ? String(value) : value
}

async function withoutTypes(code, id) {
  const lang = /lang\.([jt]sx?)$/.exec(id)?.[1].replace(/^js$/, 'jsx') ?? 'jsx'
  const options = {
    lang,
    jsx: 'preserve',
    tsconfig: false,
    typescript: { onlyRemoveTypeImports: true },
  }
  return (await transformWithOxc(code, `module.${lang}`, options)).code
}

async function outline(code, id) {
  if (/type=(?!script|template)/.test(id)) {
    const text = /\.(css|postcss)$/.test(id) ? styleOutline(postcss.parse(code)) : code
    return { text, form: text }
  }
  const text = await withoutTypes(code, id)
  const { body } = parseSync('module.jsx', text, { preserveParens: false }).program
  return { text, form: JSON.stringify([body, text.split('__PURE__').length], withoutLayout) }
}

/** Whether the official plugin made modules that parse. */
export async function isValid({ modules }) {
  try {
    await Promise.all(Object.entries(modules).map(([id, { code }]) => outline(code, id)))
    return true
  } catch {
    return false
  }
}

/** The first module that differs, as readable texts; or nothing. */
export async function difference(expected, actual) {
  if (actual.error) return { expected: 'no error', actual: actual.error.message }
  for (const [id, { code }] of Object.entries(expected.modules)) {
    const ours = actual.modules[id]?.code
    if (ours === code) continue
    if (ours === undefined) return { expected: id, actual: Object.keys(actual.modules).join('\n') }
    const want = await outline(code, id)
    const got = await outline(ours, id).catch((error) => ({ text: `${error.message}\n${ours}` }))
    if (want.form !== got.form) return { expected: want.text, actual: got.text }
  }
  return undefined
}

const ACCESS = /^(?:_ctx\.|_vm\.|_setup\.|\$\w+\.|__props\.|_unref\()/

/** The places in `source` where a word starts that some script's map ties to that same word. */
export function mappedWords({ modules }, source) {
  const sourceLines = source.split('\n')
  const places = new Set()
  for (const [id, { code, map }] of Object.entries(modules)) {
    if (id.includes('type=style') || !map?.mappings) continue
    const lines = code.split('\n')
    eachMapping(
      new TraceMap(JSON.stringify(map)),
      ({ generatedLine, generatedColumn, originalLine, originalColumn }) => {
        const pattern = /(?<![\w$])[A-Za-z_$][\w$]*/y
        pattern.lastIndex = originalColumn
        const word = pattern.exec(sourceLines[originalLine - 1] ?? '')?.[0]
        const generated =
          lines[generatedLine - 1]?.slice(generatedColumn, generatedColumn + 200) ?? ''
        if (
          word &&
          [generated, generated.replace(ACCESS, '')].some((text) => text.startsWith(word))
        ) {
          places.add(`${originalLine}:${originalColumn}`)
        }
      },
    )
  }
  return places
}
