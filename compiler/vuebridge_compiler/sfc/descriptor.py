"""A component's blocks."""

import re
from textwrap import dedent
from typing import Final, final

from ..options import Options
from ..source.diagnostics import Report
from ..source.limits import MAX_SOURCE_LENGTH
from ..source.text import trim
from ..style.variables import Use, find_live_uses
from ..template.nodes import Element, Text
from ..template.parser import parse_blocks
from ..template.tags import TagRules

_VISIBLE: Final = re.compile(r"[^\s\ufeff]")


@final
class Block:
    def __init__(self, source: str, element: Element) -> None:
        self.source = source
        self.element = element
        self.type = element.tag
        # The range of the content.
        self.start: int = element.inner_start
        self.end: int = element.inner_end
        # An attribute without a value has "".
        self.attributes = {each.name: each.value or "" for each in element.attributes}
        self.lang = self.attributes.get("lang", "")
        self.src = self.attributes.get("src", "")

    def has(self, attribute: str) -> bool:
        return attribute in self.attributes

    def content(self) -> str:
        text = self.source[self.start : self.end]
        return dedent(text.replace("\r\n", "\n")) if self.is_indented_language() else text

    def is_indented_language(self) -> bool:
        return self.type == "template" and self.lang in ("pug", "jade")

    def is_inline_html(self) -> bool:
        return not self.src and self.lang in ("", "html")


@final
class Descriptor:
    def __init__(self, report: Report, options: Options) -> None:
        self.report = report
        self.source = report.source
        self.rules = TagRules(options.template.tag_verdicts)
        self.template: Block | None = None
        self.script: Block | None = None
        self.script_setup: Block | None = None
        self.styles: list[Block] = []
        self.custom_blocks: list[Block] = []
        # Even an empty script's language counts, since it allows types in the template.
        self.lang = ""
        if len(self.source) > MAX_SOURCE_LENGTH:
            report.add("limit-size", 0, 0, str(MAX_SOURCE_LENGTH))
            return
        if self.source[:8].count("\0") > 1:
            report.add("wrong-encoding", 0, 0)
            return
        for node in parse_blocks(report, options, self.rules):
            if isinstance(node, Element):
                self._add(Block(self.source, node))
            elif isinstance(node, Text) and trim(node.content) and not report.failed:
                text = _VISIBLE.search(self.source, node.start, node.end)
                report.add("root-text", text.start() if text else node.start, node.end)
        self._check()

    def error(self, code: str, block: Block, detail: str = "") -> None:
        self.report.add(code, block.element.start, block.start, detail)

    def is_scoped(self) -> bool:
        return any(style.has("scoped") for style in self.styles)

    def has_slotted_styles(self) -> bool:
        return any(
            style.has("scoped") and self.source.find(marker, style.start, style.end) >= 0
            for style in self.styles
            for marker in (":slotted(", "::v-slotted(")
        )

    def css_variables(self) -> list[Use]:
        """The first use of each expression."""
        uses: dict[str, Use] = {}
        for style in self.styles:
            for use in find_live_uses(self.source, style.start, style.end):
                uses.setdefault(use.expression, use)
        return list(uses.values())

    def sets_css_variables_in_script(self, options: Options) -> bool:
        """On the server a template writes them itself, but Vite's plugin knows that only if there is one."""
        is_for_server = options.ssr and (self.template is not None or options.webpack is not None)
        return not is_for_server and bool(self.css_variables())

    def _add(self, block: Block) -> None:
        if block.type == "script":
            self.lang = self.lang or block.lang
        if (
            block.type != "template"
            and not block.has("src")
            and not _VISIBLE.search(self.source, block.start, block.end)
        ):
            return
        if block.type == "style":
            self.styles.append(block)
        elif block.type not in ("template", "script"):
            self.custom_blocks.append(block)
        elif block.type == "template" and self.template is None:
            self.template = block
        elif block.type == "script" and block.has("setup") and self.script_setup is None:
            self.script_setup = block
        elif block.type == "script" and not block.has("setup") and self.script is None:
            self.script = block
        else:
            self.error(
                "duplicate-block", block, block.type + (" setup" if block.has("setup") else "")
            )

    def _check(self) -> None:
        template, script, setup = self.template, self.script, self.script_setup
        main_script = setup or script
        if main_script is not None:
            self.lang = main_script.lang
        elif template is None and not self.report.failed:
            self.report.add("no-blocks", 0, 0)
        if template is not None and template.has("functional"):
            self.error("functional-template", template)
        for block in (template, script, setup):
            if block is not None and block.has("vapor"):
                self.error("vapor", block)
            if block is not None and block is not template and block.src and setup is not None:
                self.error("src-with-setup", block)
        if script is not None and setup is not None and script.lang != setup.lang:
            self.error("mixed-languages", setup)
        for style in self.styles:
            if style.has("vars"):
                self.error("style-vars", style)
