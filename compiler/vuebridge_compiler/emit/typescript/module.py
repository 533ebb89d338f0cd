"""Puts a component's module together: its scripts, its template, and its public type."""

import re
from typing import Final, final

from ...analysis.script.plain import declared_keys, option_name
from ...analysis.script.scripts import Scripts
from ...analysis.script.setup import SetupScript
from ...analysis.template.branches import Choice
from ...analysis.template.model import Template
from ...source.diagnostics import Report
from ...source.text import camelize, capitalize, quote, stem
from ...syntax.descriptor import Block, Descriptor
from ...syntax.js import kinds as k
from ...syntax.js.literals import string_value
from ...syntax.js.nodes import Node
from ...syntax.js.parser import parse_type_parameters
from ...syntax.markup import nodes as n
from ...syntax.markup.whitespace import is_blank_or_comment
from .composables import Composables, from_template
from .declared import declared_names
from .editor.sites import NameSite
from .editor.writer import CHECKER, LSP, EditorWriter
from .macros import MacroTypeWriter
from .names import Offered, TemplateNames
from .notes import find_notes
from .output import DEFINITION, MappedCode
from .public import JSX_CHILDREN, PublicType, emit_type
from .registry import Registry
from .routes import page_of
from .scripts import CheckedSetupWriter, find_renamed_macros, write_plain
from .settings import CheckSettings
from .styles import css_modules, css_variables
from .template import TemplateWriter
from .thorough import check_imports, slot_rules

_PRAGMA: Final = re.compile(r"^\s*//\s*(@ts-(?:no)?check)\b", re.MULTILINE)
_SCRIPT_EXTENSION: Final = re.compile(r"\.([cm]?)ts(x?)$")
_WORD: Final = re.compile(r"[\w$]+")
_READS_ATTRIBUTES: Final = re.compile(r"\$attrs|useAttrs")
_NAMING_OPTIONS: Final = ("components", "directives", "emits", "props")


@final
class ModuleWriter:
    def __init__(
        self,
        descriptor: Descriptor,
        scripts: Scripts,
        template: Template | None,
        places: list[int] | None,
        settings: CheckSettings,
        reader: str,
    ) -> None:
        """`places` has the offset in the file for each one in a template that was translated."""
        self.extension: Final = "." + (_language(descriptor) if scripts.is_readable else "js")
        is_typescript = "ts" in self.extension
        self.out: Final = MappedCode(descriptor.source, settings.lib, is_typescript=is_typescript)
        self.descriptor: Final = descriptor
        self.scripts: Final = scripts
        self.template: Final = template
        self.places: Final = places
        self.settings: Final = settings
        self.reader: Final = reader
        # For an editor: the names in Vue's own syntax, and a type that locates the events.
        self.sites: list[NameSite] = []
        self._listeners = ""
        self.page: Final = page_of(descriptor.report.filename, settings)
        self.css_modules: Final = css_modules(descriptor, settings)
        self.public: Final = PublicType(self.out.vue, settings)
        # The plain script has a default export, which is in `__options`.
        self.has_options = scripts.default_export.statement is not None

    def write(self) -> None:
        out, scripts, settings = self.out, self.scripts, self.settings
        out.write(f"/// <reference path={quote(settings.helpers)} />\n")
        if self.reader != CHECKER:
            out.write(f"/// <reference path={quote(_editor_helpers(settings))} />\n")
        plain = self.descriptor.script if scripts.is_readable else None
        if scripts.setup is not None:
            self._write_pragma(scripts.setup)
        if plain is not None and plain.src:
            self._external(plain)
        elif plain is not None:
            write_plain(out, plain, scripts.default_export, settings)
        if scripts.setup is not None:
            self._with_setup(scripts.setup)
        elif self.has_options:
            self._template(None, "__vue.Instance<typeof __options>", wants_refs=False)
            located = f"typeof __options&(new(...args:any[])=>{{$props:{self._listeners}}})"
            self._declare_self(out.value_of(located) if self._listeners else "__options")
        else:
            self._parts(None, wants_refs=False)
            self._declare_self(out.value_of(self._type("__Parts")))
        if settings.is_thorough:
            check_imports(out, scripts.plain_body + scripts.setup_body())
        out.write(JSX_CHILDREN if settings.jsx_slots and out.is_typescript else "")
        # An editor names an anonymous export after its file, in hover and in imports.
        value = "__self" if self.reader == CHECKER else "(0,__self)"
        out.declare(f"export default {value};\n", 0, 0)
        out.drop_errors_so_far()
        if settings.skips_packages and "/node_modules/" in self.descriptor.report.filename:
            out.drop_all_errors()

    def _write_pragma(self, setup: SetupScript) -> None:
        """`// @ts-nocheck` counts only at the top of the module."""
        head = setup.program.body[0].start if setup.program.body else setup.block.end
        pragma = _PRAGMA.search(self.descriptor.source[setup.block.start : head])
        self.out.write("" if pragma is None else f"// {pragma[1]}\n")

    def _type(self, parts: str) -> str:
        export = self.scripts.default_export.statement
        value = None if export is None else export.declaration
        if value is not None and value.kind == k.CAST and value.text == "as":
            return "typeof __options"
        blocks = self.descriptor.blocks()
        is_vapor = self.settings.is_vapor or any(block.has("vapor") for block in blocks)
        return self.public.vapor(parts) if is_vapor else self.public.component(parts)

    def _declare_self(self, value: str) -> None:
        value = value if self.out.is_typescript or self.settings.reads_javascript else "__any"
        self.out.declare(f"const __self={value};", 0, 0)

    def _external(self, block: Block) -> None:
        out, given = self.out, n.find_prop(block.element.attributes, "src")
        assert given is not None
        module = quote(_SCRIPT_EXTENSION.sub(r".\1js\2", block.src))
        out.write(f"export*from {module};import __options from ")
        out.stand_for(module, given.value_start, given.value_end, DEFINITION)
        out.write(";\n")
        self.has_options = True

    def _needs_own_scope(self, setup: SetupScript) -> bool:
        """Whether the plain script spells a name that `<script setup>` declares, but must not see."""
        plain = self.descriptor.script
        return plain is not None and not setup.setup_kinds.keys().isdisjoint(
            _WORD.findall(plain.source, plain.start, plain.end)
        )

    def _with_setup(self, setup: SetupScript) -> None:
        out = self.out
        if self.settings.macros:
            find_renamed_macros(setup, self.settings.macros)
        if self.page is not None:
            self.page.type_calls(out, setup)
        composables = Composables(out, setup, self.css_modules, self.settings)
        writer = CheckedSetupWriter(composables)
        generic = n.find_prop(setup.block.element.attributes, "generic", allow_bare=True)
        generic = generic if out.is_typescript else None
        parameters = "" if generic is None else (generic.value or "").strip()
        names = _type_parameters(self.descriptor.report, generic) if parameters else []
        if generic is None and not self._needs_own_scope(setup) and not setup.program.awaits:
            writer.write(is_in_function=False)
            self._parts(writer.types, wants_refs=composables.wants_refs)
            self._declare_self(out.value_of(self._type("__Parts")))
            return
        writer.write_module_part(names)
        # A function with a name would show in messages, before each type that it declares.
        out.write("const [__setup]=[async")
        if generic is not None and names:
            out.write("<")
            out.quote(generic.value or "", generic.value_start)
            out.write("\n>" if parameters.endswith(",") else "\n,>")
        out.write("()=>{\n")
        writer.write(is_in_function=True)
        self._parts(writer.types, wants_refs=composables.wants_refs)
        out.write(f"return {out.value_of('__Parts[]')}}}];\n")
        arguments = f"<{','.join(names)}>" if names else ""
        parts = f"Awaited<ReturnType<typeof __setup{arguments}>>[0]"
        type = self._type(parts) if generic is None else self.public.generic(parts, parameters)
        self._declare_self(out.value_of(type))

    def _parts(self, types: MacroTypeWriter | None, *, wants_refs: bool) -> None:
        out, public, settings = self.out, self.public, self.settings
        own = "__vue.Instance<typeof __options>" if self.has_options else ""
        instance = own or f"{out.vue}.ComponentPublicInstance"
        received = "" if types is None else "&".join(types.received + types.listeners)
        instance += f"&{{$props:{received}}}&{received}" if received else ""
        writer = self._template(types, instance, wants_refs=wants_refs)
        if types is not None and self._listeners:
            types.listeners.append(self._listeners)
        slots = writer.slots
        if slots.declared:
            public.slots = slots.declared
        elif slots.outlets or slots.dynamic_slots:
            public.slots = self._spelled_out("slots")
        if settings.is_thorough and self.template is not None:
            public.slot_rules = slot_rules(
                out.source, public.slots, slots.with_fallback, is_declared=bool(slots.declared)
            )
        public.inherited = self._spelled_out("inherited") if writer.inherited else ""
        public.element = self._spelled_out("el") if settings.exposes_el else ""
        public.refs = self._spelled_out("refs") if settings.exposes_refs else ""
        has_heir = writer.roots_inherit and bool(writer.roots)
        public.drops_attributes = not has_heir and not _READS_ATTRIBUTES.search(out.source)
        public.write_parts(out, types)

    def _spelled_out(self, name: str) -> str:
        """A declaration file spells out a variable's type, so it needs nothing of the template."""
        self.out.write(f"const __{name}=__template()().{name};\n")
        return f"typeof __{name}"

    def _option(self, name: str) -> Node | None:
        """The value of an option in the default export or in `defineOptions`."""
        setup = self.scripts.setup
        defined = None if setup is None else setup.macros.options
        members = defined.items if defined is not None and defined.kind == k.OBJECT else []
        for member in reversed(self.scripts.default_export.options_under_casts() + members):
            if member.kind == k.PROPERTY and option_name(member) == name:
                return member.value
        return None

    def _option_type(self, name: str) -> str:
        out, value = self.out, self._option(name)
        # vue-tsc reads only an object that is written out.
        if value is None or not (value.kind == k.OBJECT or self.settings.is_thorough):
            return ""
        variable = out.new_name()
        out.write(f"const {variable}=({out.source[value.start : value.end]});\n")
        return "typeof " + variable

    def _registry(self, types: MacroTypeWriter | None) -> Registry:
        bindings, name = self.scripts.bindings, self._option("name")
        kinds = {} if bindings is None else bindings.kinds
        registry = Registry(self._names(types), kinds, self.settings)
        given = None if name is None else string_value(name)
        registry.own_name = given or stem(self.descriptor.report.filename)
        registry.components = self._option_type("components")
        registry.directives = self._option_type("directives")
        return registry

    def _names(self, types: MacroTypeWriter | None) -> TemplateNames:
        scripts, settings = self.scripts, self.settings
        offered = {name: Offered(type) for name, type in self.css_modules.items()}
        for name, is_inferred in {
            "attrs": settings.infers_attrs,
            "el": settings.infers_el,
            "refs": settings.infers_refs,
            "slots": settings.infers_slots,
        }.items():
            if is_inferred:
                offered["$" + name] = Offered(from_template(name))
        if self.page is not None:
            offered["$route"] = Offered(self.page.route)
        if types is not None:
            offered.update(types.offered)
            if types.emit:
                offered["$emit"] = Offered(emit_type(types))
        declared = declared_names(scripts.plain_body + scripts.setup_body())
        names = TemplateNames(self.out, {} if types is None else declared, offered)
        names.out_of_reach = declared if types is None else {}
        injected = self._option("inject")
        names.injected = [] if injected is None else list(declared_keys(injected))
        return names

    def _template(
        self, types: MacroTypeWriter | None, instance: str, *, wants_refs: bool
    ) -> TemplateWriter:
        out, template, settings = self.out, self.template, self.settings
        registry = self._registry(types)
        has_notes = template is not None and "@vue-" in template.report.source
        notes = find_notes(template.nodes, {}) if template is not None and has_notes else {}
        writer = TemplateWriter(registry, notes, "" if types is None else types.slots)
        writer.wants_refs = wants_refs or settings.infers_refs or settings.exposes_refs
        inherits = self._option("inheritAttrs")
        writer.roots_inherit = inherits is None or inherits.text != "false"
        out.write("const __template=()=>{\n")
        gap = out.reserve()
        editor = None if self.reader == CHECKER else self._editor(registry, types, instance)
        if template is not None:
            writer.roots = _roots(template.content, settings)
            out.places = self.places
            if editor is not None and self.descriptor.template is not None:
                editor.begin_template(self.descriptor.template.element, template)
                writer.on_element = editor.element
            writer.content(template.content, "")
            out.places = None
        variables = css_variables(self.descriptor, self.scripts.bindings)
        for expression in variables:
            registry.names.write_statement(expression)
        head = MappedCode(out.source, settings.lib, is_typescript=out.is_typescript)
        registry.names.write_declarations(head, instance)
        head.write("".join(registry.declarations))
        out.fill(gap, head)
        out.write(f"return {out.value_of(self._findings(writer))}}}}};\n__template;")
        registry.names.write_outer_reads()
        if editor is not None:
            self.sites = editor.end(variables)
            self._listeners = editor.listeners
        if wants_refs:
            # vue-tsc accepts any name while the template has no `ref`.
            out.write(out.alias("__Refs", from_template("refs") if writer.refs else "any"))
        return writer

    def _editor(
        self, registry: Registry, types: MacroTypeWriter | None, instance: str
    ) -> EditorWriter:
        values = {name: self._option(name) for name in _NAMING_OPTIONS}
        options = {name: value for name, value in values.items() if value is not None}
        return EditorWriter(registry, types, options, instance, is_alone=self.reader != LSP)

    def _findings(self, writer: TemplateWriter) -> str:
        """The type that the template's function returns: what only the template can tell."""
        out, settings = self.out, self.settings
        members = [f"slots:{writer.slots.declared or writer.slots.inferred_type()}"]
        members += [f"refs:{writer.refs_type()}"] if writer.wants_refs else []
        if settings.infers_el or settings.exposes_el:
            members.append(f"el:{'|'.join(writer.root_types) or 'any'}")
        if settings.infers_attrs:
            attributes = [f'{out.vue}.ComponentPublicInstance["$attrs"]', *writer.inherited]
            members.append(f"attrs:{'&'.join(attributes)}")
        if writer.inherited:
            out.write(f"const __attributes={out.value_of('&'.join(writer.inherited))};\n")
            members.append("inherited:typeof __attributes")
        return "{" + ";".join(members) + "}"


def _editor_helpers(settings: CheckSettings) -> str:
    return settings.helpers.rpartition("/")[0] + "/editor.d.ts"


def _language(descriptor: Descriptor) -> str:
    """Where the two scripts differ, the language that can read both."""
    scripts = [block for block in (descriptor.script, descriptor.script_setup) if block]
    languages = "".join([block.lang or "js" for block in scripts]) or descriptor.lang or "ts"
    return ("ts" if "ts" in languages else "js") + ("x" if "x" in languages else "")


def _type_parameters(report: Report, generic: n.Attribute | None) -> list[str]:
    assert generic is not None
    text = generic.value or ""
    found = parse_type_parameters(text, 0, len(text))
    if not found:
        report.add("js-expected", generic.value_start, generic.value_end, "type parameters")
    return [parameter.text for parameter in found]


def _roots(content: list[n.Node], settings: CheckSettings) -> list[n.Element]:
    """The elements that can be a template's only root."""
    visible = [node for node in content if not is_blank_or_comment(node)]
    only = visible[0] if len(visible) == 1 else None
    if isinstance(only, Choice):
        return [root for branch in only.branches for root in _roots(branch.body(), settings)]
    if not isinstance(only, n.Element) or only.loop is not None:
        return []
    is_transparent = capitalize(camelize(only.tag)) in settings.transparent
    return _roots(only.content, settings) if is_transparent else [only]
