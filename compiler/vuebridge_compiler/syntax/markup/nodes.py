"""The parsed template. Analysis fills in the fields that are marked so, and builds no second tree."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from ..js.scopes import NO_SCOPE, UNRESOLVED, Binding
from .expressions import Expression, Loop

HTML: Final = 0
SVG: Final = 1
MATHML: Final = 2

ELEMENT: Final = 0
COMPONENT: Final = 1
SLOT_OUTLET: Final = 2
WRAPPER: Final = 3  # a <template> that only carries v-if, v-for or v-slot

_NO_MODIFIERS: Final[list[str]] = []


@final
@mypyc_attr(acyclic=True)
class Scope:
    """The variables that one v-for or v-slot declares."""

    def __init__(self, depth: i64, in_loop: bool, in_slot: bool) -> None:
        self.depth = depth
        # Whether this scope or an outer one belongs to a v-for, and whether to a slot with props.
        self.in_loop = in_loop
        self.in_slot = in_slot
        self.variables: list[Binding] = []


ROOT_SCOPE: Final = Scope(0, in_loop=False, in_slot=False)


@mypyc_attr(acyclic=True)
class Attribute:
    """A plain attribute or, if `directive` is set, a directive."""

    def __init__(self, name: str, start: i64, end: i64) -> None:
        self.name = name
        self.start = start
        self.end = end
        self.value_start: i64 = -1
        self.value_end: i64 = -1
        # The decoded value of a plain attribute, or the string that a transform gave a directive.
        self.value: str | None = None
        self.directive = ""
        self.argument = ""
        self.argument_start: i64 = start
        self.dynamic_argument: Expression | None = None
        self.modifiers: list[str] = _NO_MODIFIERS
        self.expression: Expression | None = None
        self.loop: Loop | None = None
        # Set by analysis: the script's binding behind a custom directive or a `ref`.
        self.binding: Binding = UNRESOLVED

    def has_argument(self) -> bool:
        return self.argument != "" or self.dynamic_argument is not None

    def binds(self, name: str) -> bool:
        return self.argument == name and self.directive == "bind"

    def copy(self) -> "Attribute":
        copy = Attribute(self.name, self.start, self.end)
        copy.value_start = self.value_start
        copy.value_end = self.value_end
        copy.value = self.value
        copy.directive = self.directive
        copy.argument = self.argument
        copy.argument_start = self.argument_start
        copy.dynamic_argument = self.dynamic_argument
        copy.modifiers = self.modifiers
        copy.expression = self.expression
        copy.loop = self.loop
        copy.binding = self.binding
        return copy


@mypyc_attr(acyclic=True)
class Node:
    def __init__(self, start: i64, end: i64) -> None:
        self.start = start
        self.end = end


@final
@mypyc_attr(acyclic=True)
class Text(Node):
    def __init__(self, start: i64, end: i64, content: str) -> None:
        super().__init__(start, end)
        self.content = content


@final
@mypyc_attr(acyclic=True)
class Comment(Node):
    def __init__(self, start: i64, end: i64, content: str) -> None:
        super().__init__(start, end)
        self.content = content


@final
@mypyc_attr(acyclic=True)
class Interpolation(Node):
    def __init__(self, start: i64, end: i64, expression: Expression) -> None:
        super().__init__(start, end)
        self.expression = expression


@final
@mypyc_attr(acyclic=True)
class Element(Node):
    def __init__(self, start: i64, tag: str, namespace: i64) -> None:
        super().__init__(start, start)
        self.tag = tag
        self.namespace = namespace
        self.kind: i64 = ELEMENT
        self.is_custom = False
        self.is_void = False
        # The element has v-pre.
        self.is_verbatim = False
        self.attributes: list[Attribute] = []
        self.children: list[Node] = []
        self.inner_start = start
        self.inner_end = start
        # The directives that shape the tree; they are in `attributes` too.
        self.condition: Attribute | None = None
        self.second_condition: Attribute | None = None
        self.loop: Attribute | None = None
        self.slot: Attribute | None = None
        self.memo: Expression | None = None
        self.once = False
        # For a <slot>: what a transform has put in place of Vue's helpers.
        self.callee = ""
        self.ssr_callee = ""

        # The fields below are set by analysis.
        # A <template> that is not in the source. It holds the v-else of an element with v-if too.
        self.is_implied = False
        # The scope of the element's attributes, which includes its own v-for.
        self.scope = ROOT_SCOPE
        # The scope of its children, which also includes the props of its own v-slot.
        self.inner_scope = ROOT_SCOPE
        # The least depth of a v-for or v-slot variable that the element or its content reads.
        self.outermost_use: i64 = NO_SCOPE
        # Its children, with each chain of v-if as one node.
        self.content = _NO_NODES
        self.holds_outlet = False
        # For a component: its name, and which of Vue's own or of the script's bindings that means.
        self.component = ""
        self.built_in = ""
        self.binding: Binding = UNRESOLVED
        # For a component: the templates that fill its slots, and the content that is left for `default`.
        self.slot_templates = _NO_ELEMENTS
        self.default_content: list[Node] | None = None

    def tag_end(self) -> i64:
        return self.start + 1 + len(self.tag)

    def is_slot_template(self) -> bool:
        return self.kind == WRAPPER and self.slot is not None


# Empty lists that elements share to save allocations. They must never be changed.
_NO_NODES: Final[list[Node]] = []
_NO_ELEMENTS: Final[list[Element]] = []


def find_prop(attributes: list[Attribute], name: str, allow_bare: bool = False) -> Attribute | None:
    """The attribute, or the v-bind, that gives `name` a value."""
    for attribute in attributes:
        if attribute.directive:
            if attribute.binds(name):
                return attribute
        elif attribute.name == name and (allow_bare or attribute.value is not None):
            return attribute
    return None


def find_directive(attributes: list[Attribute], name: str) -> Attribute | None:
    for attribute in attributes:
        if attribute.directive == name:
            return attribute
    return None


def has_unknown_keys(attributes: list[Attribute]) -> bool:
    """Whether a `v-bind="object"` or a `:[key]` may set any attribute."""
    return any(each.directive == "bind" and not each.argument for each in attributes)
