"""Runs the compiler, and puts what it gives into the shapes that go over the wire."""

from typing import Any

from vuebridge_compiler import pipeline
from vuebridge_compiler.analysis.bindings import KIND_NAMES
from vuebridge_compiler.analysis.component import Component, Extras
from vuebridge_compiler.analysis.template.model import Template
from vuebridge_compiler.analysis.types.library import TypeLibrary
from vuebridge_compiler.emit.component import Emitter
from vuebridge_compiler.emit.context import Context
from vuebridge_compiler.emit.styles.stylesheet import write_stylesheet
from vuebridge_compiler.hot.changes import Changes
from vuebridge_compiler.link.wiring import HotUpdate
from vuebridge_compiler.source.diagnostics import Position, Report
from vuebridge_compiler.source.sourcemap import Module, SourceMapper
from vuebridge_compiler.source.writer import Writer
from vuebridge_compiler.syntax.descriptor import Block
from vuebridge_compiler.syntax.js.recent import RecentPrograms
from vuebridge_compiler.syntax.markup.tags import TagRules
from vuebridge_compiler.syntax.markup.tree import Transformed
from vuebridge_compiler.target import VAPOR, target_of

from ..project.non_utf8 import warn_if_undecoded
from .protocol import CompileParams, StyleParams, TemplateParams

Json = dict[str, Any]
# A key of a bundler's result that only the cache reads, to move the result to another folder.
REQUEST_OFFSETS = "requestOffsets"


def _position(position: Position) -> Json:
    return {"line": position.line, "column": position.column, "offset": position.offset}


def diagnostics(report: Report) -> list[Json]:
    return [
        {
            "severity": each.severity,
            "code": each.code,
            "message": each.message,
            "hint": each.hint,
            "file": each.file,
            "start": _position(each.start),
            "end": _position(each.end),
            "frame": each.frame,
        }
        for each in report.ordered()
    ]


def file_fault(error: OSError, file: str) -> Json:
    """A diagnostic that has no place in its file."""
    about = {"severity": "error", "code": "file-system", "file": error.filename or file}
    return about | {"message": error.strerror, "hint": "", "frame": "", "start": None, "end": None}


def has_errors(result: Json) -> bool:
    return any(each["severity"] == "error" for each in result["diagnostics"])


def _module(module: Module | None) -> Json | None:
    return None if module is None else {"code": module.code, "mappings": module.mappings}


def _block(emitter: Emitter, block: Block) -> Json:
    content = emitter.raw_block(block)
    return {
        "code": content.code,
        "mappings": content.mappings,
        "lang": block.lang,
        "src": block.src,
    }


def _style(emitter: Emitter, block: Block) -> Json:
    """Plain CSS is rewritten here already; that stands unless the bundler changes the CSS first."""
    result = _block(emitter, block)
    if (
        block.lang in ("", "css")
        and not block.src
        and (block.has("scoped") or "v-bind" in block.content())
    ):
        out = Writer(mapped=False)
        report = emitter.write_style(out, block)
        result["rewritten"] = {
            "code": out.text(),
            "mappings": "",
            "diagnostics": diagnostics(report),
        }
    return result


def _questions(rules: TagRules) -> Json:
    return {"questions": {name: sorted(tags) for name, tags in rules.questions.items()}}


def analyse(
    params: CompileParams, library: TypeLibrary, programs: RecentPrograms | None
) -> Component:
    html = None if params.html is None else Report(params.html.filename, params.html.source)
    extras = Extras(params.id, html, params.transformed, programs)
    component = pipeline.analyse(params.source, params.filename, params.options, library, extras)
    warn_if_undecoded(component.report)
    # HTML that a preprocessor made of the component's own text needs no second warning.
    if html is not None and (html.filename != params.filename or "\ufffd" not in params.source):
        component.report.include(warn_if_undecoded(Report(html.filename, html.source)))
    return component


def bundler_result(component: Component, update: HotUpdate) -> Json:
    descriptor, report = component.descriptor, component.report
    result: Json = {"id": component.id, "lang": descriptor.lang or "js"}
    if descriptor.rules.questions:
        return _questions(descriptor.rules)
    modules = pipeline.link_for_bundler(component, update)
    emitter = modules.emitter
    if (not report.failed and not modules.needs_html) or modules.main_outlives_errors:
        result["main"] = _module(modules.main)
        result[REQUEST_OFFSETS] = modules.request_offsets
    if not report.failed and not modules.needs_html:
        result["mainHasTypes"] = modules.main_has_user_code and descriptor.has_typescript()
        result["script"] = _module(modules.script)
        result["render"] = _module(modules.template)
    template, script = descriptor.template, descriptor.script
    result["template"] = (
        _block(emitter, template) if template and (template.lang or template.src) else None
    )
    result["scriptSrc"] = "" if script is None else script.src
    result["styles"] = [_style(emitter, block) for block in descriptor.styles]
    result["customBlocks"] = [_block(emitter, block) for block in descriptor.custom_blocks]
    result["diagnostics"] = diagnostics(report)
    if report.fixes:
        result["mends"] = list(report.fixes)
    if component.extras.transformed is not None and emitter.render and component.template:
        result["forTransforms"] = _for_transforms(
            component, component.template, emitter.render.context
        )
    return result


def _for_transforms(component: Component, template: Template, context: Context) -> Json:
    bindings: Json = {name: KIND_NAMES[kind] for name, kind in template.bindings.kinds.items()}
    if not template.bindings.from_script_setup:
        bindings["__isScriptSetup"] = False
    return {
        "root": component.tree,
        "components": list(context.preamble.components),
        "directives": list(context.preamble.directives),
        "facts": {
            "bindingMetadata": bindings,
            "selfName": context.settings.own_name,
            "scopeId": context.settings.scope_id or None,
            "inline": context.settings.is_inline,
            "isTS": context.settings.is_typed,
            "vapor": context.settings.target.back_end == VAPOR,
        },
    }


def standalone_result(component: Component) -> Json:
    files = pipeline.link_standalone(component).files()
    return {
        "files": {}
        if component.report.failed
        else {suffix: _module(module) for suffix, module in files.items()},
        "diagnostics": diagnostics(component.report),
    }


def all_diagnostics(result: Json) -> list[Json]:
    """The diagnostics of a bundler's result, including those of its style blocks."""
    found: list[Json] = list(result.get("diagnostics", []))
    for style in result.get("styles", []):
        found.extend(style.get("rewritten", {}).get("diagnostics", []))
    return found


def style_result(params: StyleParams) -> Json:
    out, report = Writer(params.source_map), Report(params.filename, params.source)
    target = target_of(params.vue_version)
    if report.is_readable():
        write_stylesheet(
            out, report, 0, len(params.source), params.id, params.scoped, params.production, target
        )
    module = SourceMapper(params.source).finish(out)
    return {
        "code": module.code,
        "mappings": module.mappings,
        "diagnostics": diagnostics(report),
    }


def template_result(params: TemplateParams, edits: Transformed | None = None) -> Json:
    report = Report(params.filename, params.source)
    template = pipeline.BareTemplate(report, params.options, params.mode == "module", edits)
    if template.rules.questions:
        return _questions(template.rules)
    warn_if_undecoded(report)
    result: Json = {}
    if not report.failed:
        result = {"code": template.module.code, "mappings": template.module.mappings}
    if not report.failed and template.bodies:
        result |= {"render": template.bodies[0], "staticRenderFns": template.bodies[1:]}
    return result | {"diagnostics": diagnostics(report)}


def changes_result(changes: Changes) -> Json:
    return {
        "action": changes.action(),
        "reload": changes.reload_reasons,
        "obstacle": changes.obstacle,
        "reset": [],
        "template": changes.template,
        "styles": changes.styles,
        "customBlocks": changes.custom_blocks,
    }
