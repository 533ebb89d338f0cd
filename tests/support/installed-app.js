import { MAIN, PAGE } from './project.js'

/** An app for both bundlers, which reaches vuebridge through `require`. */
export const APP_FILES = {
  'package.json': '{ "private": true }',
  'index.html': PAGE,
  'main.js': MAIN,
  'App.vue': '<template><p>From the template</p></template>',
  'vite.config.cjs': "module.exports = { plugins: [require('vuebridge/vite')()] }",
  'webpack.cjs': `const { VueLoaderPlugin } = require('vuebridge/webpack')
    require('webpack')({
      mode: 'development', entry: './main.js', plugins: [new VueLoaderPlugin()],
      output: { path: __dirname + '/packed' },
      module: { rules: [{ test: /vue$/, loader: 'vuebridge/webpack' }] },
    }, (error, stats) => console.log(error ?? stats.toString('errors-only')))`,
}
