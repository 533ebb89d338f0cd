"""Reads a tree that transforms have edited, as if the parser had made it."""

from typing import final

from ...options import Options
from ...source.diagnostics import Report
from ...source.limits import MAX_NESTING
from ...source.text import camelize, quote
from ...target import target_of
from . import nodes as n
from . import tree
from .attributes import AttributeReader, note_structure
from .compat import compat_syntax
from .expressions import VALUE, Expression, ExpressionReader
from .nodes import Attribute, Comment, Element, Interpolation, Node, Text
from .tags import TagRules
from .usage import Usage


def transformed_nodes(
    report: Report,
    rules: TagRules,
    options: Options,
    parsed: list[Node],
    edits: tree.Transformed | None,
) -> list[Node]:
    if edits is None or edits.children is None:
        return parsed
    return _TreeReader(report, rules, options, Usage(parsed).names).children(edits.children)


@final
class _TreeReader:
    def __init__(
        self, report: Report, rules: TagRules, options: Options, source_names: set[str]
    ) -> None:
        """`source_names` are those that the template used before it was transformed."""
        self.report = report
        self.lines = report.line_index()
        self.rules = rules
        self.expressions = ExpressionReader(
            report, options.template.jsx, target_of(options.vue_version).dialect
        )
        self.attributes = AttributeReader(report, self.expressions)
        self.compat = compat_syntax(options, self.expressions)
        self.source_names = source_names

    def children(self, nodes: list[tree.Child], depth: int = 0) -> list[Node]:
        if depth > MAX_NESTING and nodes:
            start, end = self._range(nodes[0])
            self.report.add("limit-nesting", start, end, str(MAX_NESTING))
            return []
        return [self._child(node, depth) for node in nodes]

    def _range(self, node: tree.Node) -> tuple[int, int]:
        length = len(self.report.source)
        start, end = node.loc.start.offset, node.loc.end.offset
        return (
            min(self.lines.from_utf16(min(max(start, 0), 2 * length)), length),
            min(self.lines.from_utf16(min(max(end, 0), 2 * length)), length),
        )

    def _child(self, node: tree.Child, depth: int) -> Node:
        start, end = self._range(node)
        if isinstance(node, tree.Text):
            return Text(start, end, node.content)
        if isinstance(node, tree.Comment):
            return Comment(start, end, node.content)
        if isinstance(node, tree.Interpolation):
            expression = self.expressions.parse(self._located(node.content), VALUE)
            self._keep_final_names(node.content, expression)
            if self.compat is not None:
                expression = self.compat.with_filters(expression)
            return Interpolation(start, end, expression)
        if not node.tag:
            self.report.add("transformed-name", start, end)
        element = Element(start, node.tag or "div", node.ns)
        element.end = end
        element.callee = node.callee or ""
        element.ssr_callee = node.ssr_callee or ""
        for prop in node.props:
            element.attributes.append(self._attribute(prop))
            note_structure(element, element.attributes[-1])
        self.rules.classify(element)
        if node.tag_type is not None:
            is_bare = node.tag_type == n.WRAPPER and element.kind != n.WRAPPER
            element.kind = n.ELEMENT if is_bare else node.tag_type
        if self.compat is not None:
            self.compat.read_start_tag(element)
        element.is_void = self.rules.is_void(element.tag)
        element.children = self.children(node.children, depth + 1)
        return element

    def _attribute(self, prop: tree.Attribute | tree.Directive) -> Attribute:
        start, end = self._range(prop)
        attribute = Attribute(prop.name, start, end)
        if not prop.name:
            self.report.add("transformed-name", start, end)
        if isinstance(prop, tree.Directive):
            self._fill_directive(attribute, prop)
        elif prop.value is not None:
            attribute.value = prop.value.content
            attribute.value_start = self._range(prop.value)[0]
        return attribute

    def _fill_directive(self, attribute: Attribute, prop: tree.Directive) -> None:
        attribute.directive = prop.name
        attribute.modifiers = [modifier.content for modifier in prop.modifiers]
        attribute.name = prop.raw_name or "v-" + prop.name
        argument, value = prop.arg, prop.exp
        if argument is not None and argument.is_static:
            attribute.argument = argument.content
            attribute.argument_start = self._range(argument)[0]
        elif argument is not None:
            attribute.dynamic_argument = self.expressions.parse(self._located(argument), VALUE)
            self._keep_final_names(argument, attribute.dynamic_argument)
        if value is None and prop.name == "bind" and attribute.argument:
            value = tree.Expression(camelize(attribute.argument), loc=prop.loc)
        if value is None:
            return
        expression = self._located(value)
        self.attributes.parse_expression(attribute, expression)
        self._keep_final_names(value, expression)
        if value.is_static:
            attribute.value = value.content

    def _located(self, node: tree.Expression) -> Expression:
        start, end = self._range(node)
        text = quote(node.content) if node.is_static else node.content
        if self.report.source[start:end] == text:
            return Expression(self.report.source, start, end, None)
        return Expression(text, 0, len(text), [start] * (len(text) + 1))

    def _keep_final_names(self, node: tree.Expression, expression: Expression) -> None:
        """A transform that wrote render code, such as `_imports_0`, must not have it prefixed again."""
        if node.is_final is not True:
            return
        if expression.word and expression.word not in self.source_names:
            expression.word = ""
            self.expressions.parse_tree(expression, expression.mode)
        for name in expression.names:
            name.is_free = name.is_free and name.text in self.source_names
