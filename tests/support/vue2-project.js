import fs from 'node:fs'
import path from 'node:path'
import { PACKAGE_ROOT } from '../../js-shim/package-info.js'
import { VUE2_ROOT } from '../vue2/tools/index.js'
import { Project } from './project.js'

/** A project in which Vue 2 is installed. */
export function vue2Project(t, files) {
  const project = new Project(t, files)
  fs.mkdirSync(project.path('node_modules'), { recursive: true })
  const links = { vue: path.join(VUE2_ROOT, 'node_modules/vue'), vuebridge: PACKAGE_ROOT }
  for (const [name, target] of Object.entries(links))
    fs.symlinkSync(target, project.path(`node_modules/${name}`), 'junction')
  return project
}
