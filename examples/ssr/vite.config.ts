// The tasks app, rendered on the server and hydrated in the browser.
import fs from 'node:fs'
import path from 'node:path'
import { defineConfig, type Plugin } from 'vite'
import vue from 'vuebridge/vite'

const renderPages: Plugin = {
  name: 'render-pages',
  configureServer: (server) => () => {
    server.middlewares.use(async (request, response, next) => {
      try {
        const url = request.originalUrl ?? '/'
        const shell = fs.readFileSync(path.join(import.meta.dirname, 'index.html'), 'utf8')
        const page = await server.transformIndexHtml(url, shell)
        const html = await (await server.ssrLoadModule('/ssr/render.ts')).render(url)
        response.setHeader('content-type', 'text/html')
        response.end(page.replace('<!--app-->', () => html))
      } catch (error) {
        next(error)
      }
    })
  },
}

export default defineConfig({
  root: path.dirname(import.meta.dirname),
  appType: 'custom',
  plugins: [vue(), renderPages],
})
