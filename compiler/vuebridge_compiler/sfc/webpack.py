"""Wires a component into the modules that webpack asks for, under vue-loader's requests."""

import posixpath
from typing import Final, final

from ..options import WebpackOptions
from ..source.diagnostics import Report
from ..source.sourcemap import Module
from ..source.text import quote
from .component import Component, short_path
from .descriptor import Block
from .wiring import Wiring, attribute_query, percent_encode

_NOT_IN_QUERY: Final = ["id", "index", "src", "type"]


@final
class WebpackModules(Wiring):
    """Every block has a module of its own, so that the user's rules apply to it."""

    def __init__(self, component: Component, webpack: WebpackOptions, html: Report | None) -> None:
        super().__init__(component)
        self.webpack = webpack
        descriptor = component.descriptor
        self.is_hot = self.options.hmr and not self.options.ssr and not self.options.production
        template, script = descriptor.template, descriptor.script_setup or descriptor.script
        is_inline = component.is_template_inline()
        has_text = template is not None and (
            html is not None or not (template.lang or template.src)
        )
        render = component.render_function(template, html) if template and has_text else None
        template_request = ""
        if template is not None and not is_inline:
            template_request = self._add_template(template)
            if render is not None:
                self.template = self.render_module(render, html, "")
        if script is None:
            self.out.write("const script = {}\n")
        else:
            if not script.src:
                self.script = self.script_module(render if is_inline else None)
            request = self._request(script, "script", "js")
            self.out.write(f"import script from {request}\nexport * from {request}\n")
        self._add_styles()
        self._add_export(template_request)
        self.main = Module(self.out.text(), "")

    def _request(self, block: Block, query: str, default_lang: str) -> str:
        path = block.src or "./" + posixpath.basename(self.component.filename).replace("#", "\0#")
        query += attribute_query(block, _NOT_IN_QUERY)
        if default_lang and not block.has("lang"):
            query += "&lang=" + default_lang
        if self.webpack.query:
            query += "&" + self.webpack.query
        return quote(f"{path}?vue&type={query}{'&external' if block.src else ''}")

    def _add_template(self, block: Block) -> str:
        component = self.component
        name = "ssrRender" if self.options.ssr else "render"
        query = f"template&id={component.id()}"
        query += "&scoped=true" if component.descriptor.is_scoped() else ""
        query += "&ts=true" if component.has_typed_render() else ""
        request = self._request(block, query, "")
        self.out.write(f"import {{ {name} }} from {request}\n")
        self.attached.append((name, name))
        return request

    def _add_styles(self) -> None:
        component, out = self.component, self.out
        is_element = self.options.custom_element
        has_modules = False
        for index, block in enumerate(component.descriptor.styles):
            query = f"style&index={index}"
            query += f"&id={component.id()}" if block.has("scoped") or not block.src else ""
            request = self._request(block, query + ("&inline" if is_element else ""), "css")
            if not block.has("module"):
                self.import_style(index, request)
                continue
            if not has_modules:
                has_modules = True
                out.write("\nconst cssModules = {}")
                self.attached.append(("__cssModules", "cssModules"))
            assignment = f"cssModules[{quote(self.module_name(block))}] = style{index}"
            out.write(f"\nimport style{index} from {request}\n{assignment}")
            if self.is_hot:
                out.write(
                    f"\nif (module.hot) {{\n  module.hot.accept({request}, () => {{\n    {assignment}\n"
                )
                out.write(f"    __VUE_HMR_RUNTIME__.rerender({quote(component.id())})\n  }})\n}}")
        self.attach_element_styles()

    def _add_export(self, template_request: str) -> None:
        component, options, out = self.component, self.options, self.out
        filename = component.filename
        self.attach_scope()
        if not options.production:
            self.attached.append(("__file", quote(short_path(filename, options.root))))
        elif self.webpack.expose_filename:
            self.attached.append(("__file", quote(posixpath.basename(filename))))
        for index, block in enumerate(component.descriptor.custom_blocks):
            query = f"custom&index={index}&blockType={percent_encode(block.type)}"
            query += f"&issuerPath={percent_encode(filename)}" if block.src else ""
            self.apply_custom_block(index, self._request(block, query, ""), "script")
        if self.attached:
            out.write(f"\n\nimport exportComponent from {quote(self.webpack.helper)}")
            out.write(
                f"\nconst __exports__ = /*#__PURE__*/exportComponent(script, {self.attached_list()})"
            )
        else:
            out.write("\n\nconst __exports__ = script;")
        if self.is_hot:
            own = quote(component.id())
            out.write(
                f"\nif (module.hot) {{\n  __exports__.__hmrId = {own}\n  const api = __VUE_HMR_RUNTIME__\n"
            )
            out.write(f"  module.hot.accept()\n  if (!api.createRecord({own}, __exports__)) {{\n")
            out.write(f"    api.reload({own}, __exports__)\n  }}\n")
            if template_request:
                out.write(
                    f"  module.hot.accept({template_request}, () => {{\n    api.rerender({own}, render)\n  }})\n"
                )
            out.write("}")
        out.write("\n\nexport default __exports__")
