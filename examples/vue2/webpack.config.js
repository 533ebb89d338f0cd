import path from 'node:path'
import { VueLoaderPlugin } from 'vuebridge/webpack' // was 'vue-loader'

const here = import.meta.dirname
const cssModules = { loader: 'css-loader', options: { modules: { namedExport: false } } }

export default {
  mode: 'development',
  context: here,
  entry: './src/main.js',
  // The page asks for the script by the path that Vite serves it under.
  output: { path: path.join(here, 'dist'), filename: 'src/main.js', publicPath: '/' },
  module: {
    rules: [
      { test: /\.vue$/, loader: 'vuebridge/webpack' }, // was 'vue-loader'
      {
        test: /\.css$/,
        oneOf: [
          { resourceQuery: /module/, use: ['style-loader', cssModules] },
          { use: ['style-loader', 'css-loader'] },
        ],
      },
      { test: /\.svg$/, type: 'asset' },
    ],
  },
  plugins: [new VueLoaderPlugin()],
  devServer: { static: { directory: here, watch: false } },
}
