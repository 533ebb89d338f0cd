// The tasks app on webpack. The same configuration works on Rspack.
import path from 'node:path'
import { VueLoaderPlugin } from 'vuebridge/webpack' // was 'vue-loader'

const here = import.meta.dirname

const FEATURE_FLAGS = {
  __VUE_OPTIONS_API__: true,
  __VUE_PROD_DEVTOOLS__: false,
  __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: false,
}

export default {
  mode: 'development',
  context: path.join(here, '../tasks'),
  entry: './src/main.ts',
  output: { path: path.join(here, 'dist'), publicPath: '/' },
  resolve: { extensions: ['.ts', '.js'] },
  module: {
    rules: [
      { test: /\.vue$/, loader: 'vuebridge/webpack' }, // was 'vue-loader'
      {
        test: /\.ts$/,
        loader: 'ts-loader',
        options: {
          appendTsSuffixTo: [/\.vue$/],
          transpileOnly: true,
          compilerOptions: { noEmit: false },
        },
      },
      {
        test: /\.css$/,
        oneOf: [
          {
            resourceQuery: /module/,
            use: [
              'style-loader',
              { loader: 'css-loader', options: { modules: { namedExport: false } } },
            ],
          },
          { use: ['style-loader', 'css-loader'] },
        ],
      },
      { test: /\.svg$/, type: 'asset' },
    ],
  },
  plugins: [
    new VueLoaderPlugin(),
    (compiler) => new compiler.webpack.DefinePlugin(FEATURE_FLAGS).apply(compiler),
  ],
  devServer: { static: here, historyApiFallback: true },
}
