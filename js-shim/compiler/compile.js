// One compile, with the extra rounds in which the daemon asks for what only this process can do.
import { createRequire } from 'node:module'
import path from 'node:path'
import { refusal } from './template-options.js'

/** @typedef {import('../options.js').TemplateCompilerOptions} CompilerOptions */

const PREDICATES = /** @type {const} */ ([
  'isCustomElement',
  'isNativeTag',
  'isVoidTag',
  'isPreTag',
  'isIgnoreNewlineTag',
])

/** @type {WeakMap<Function, Map<string, boolean>>} */
const verdicts = new WeakMap()

/**
 * Only the verdicts that a file needs are sent with it, since they are part of its cache key.
 *
 * @param {Function} predicate
 * @param {Iterable<string>} tags
 */
function verdictsOn(predicate, tags) {
  const known = verdicts.get(predicate) ?? new Map()
  verdicts.set(predicate, known)
  /** @type {Record<string, boolean>} */
  const answers = Object.create(null)
  for (const tag of tags) {
    if (!known.has(tag)) known.set(tag, Boolean(predicate(tag)))
    answers[tag] = known.get(tag)
  }
  return answers
}

/**
 * @param {import('../rpc/client.js').Client} client
 * @param {string} method
 * @param {{ filename: string, options: { template: object } } & Record<string, unknown>} params
 * @param {CompilerOptions} compilerOptions
 */
export async function callWithVerdicts(client, method, params, compilerOptions) {
  const names = PREDICATES.filter((name) => compilerOptions[name])
  if (!names.length) return client.call(method, params)
  /** @type {Record<string, string[]>} */
  const asked = Object.fromEntries(names.map((name) => [name, []]))
  for (;;) {
    const answers = names.map((name) => [
      name,
      verdictsOn(Object(compilerOptions[name]), asked[name]),
    ])
    const template = { ...params.options.template, tagVerdicts: Object.fromEntries(answers) }
    const result = await client.call(method, {
      ...params,
      options: { ...params.options, template },
    })
    if (!result.questions) return result
    for (const name of names) asked[name] = asked[name].concat(result.questions[name] ?? [])
  }
}

/**
 * @param {string} source
 * @param {string} lang
 * @param {string} filename
 * @param {{ preprocessOptions?: object, preprocessCustomRequire?: (id: string) => any }} options
 * @returns {Promise<string>}
 */
export async function preprocess(
  source,
  lang,
  filename,
  { preprocessOptions, preprocessCustomRequire },
) {
  if (lang === '' || lang === 'html') return source
  const options = { filename, ...(lang === 'pug' && { doctype: 'html' }), ...preprocessOptions }
  if (preprocessCustomRequire) {
    return new Promise((resolve, reject) =>
      preprocessCustomRequire(lang).render(
        source,
        options,
        (/** @type {Error | null} */ error, /** @type {string} */ html) =>
          error ? reject(error) : resolve(html),
      ),
    )
  }
  if (lang !== 'pug')
    throw refusal(
      `<template lang="${lang}">`,
      'Supply it through `template.preprocessCustomRequire`.',
    )
  const require = createRequire(path.resolve(filename))
  try {
    require.resolve('pug')
  } catch {
    throw new Error(
      `[vuebridge] ${filename} has a Pug template, but the package pug is not installed.`,
    )
  }
  return require('pug').render(source, options)
}
