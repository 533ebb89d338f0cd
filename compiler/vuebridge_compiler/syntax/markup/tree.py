"""A template in the shape of Vue's syntax tree: what `inspect` shows, and what transforms edit."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType, field


class Position(Struct, frozen=True):
    """`offset` counts UTF-16 units from zero; `line` and `column` count from one."""

    offset: int = 0
    line: int = 1
    column: int = 1


class Location(Struct, frozen=True):
    start: Position = Position()
    end: Position = Position()
    source: str | UnsetType = UNSET


class Node(Struct, kw_only=True, rename="camel", tag_field="type"):
    loc: Location = Location()


class Text(Node, tag=2):
    content: str


class Comment(Node, tag=3):
    content: str


class Expression(Node, tag=4):
    """JavaScript or, if `is_static`, a string."""

    content: str
    is_static: bool = False
    # The content is render code already: only names that the original template uses get a prefix.
    is_final: bool | UnsetType = UNSET


class Interpolation(Node, tag=5):
    content: Expression


class Attribute(Node, tag=6):
    name: str
    value: Text | None = None


class Directive(Node, tag=7):
    """`v-name:arg.modifiers="exp"`."""

    name: str
    arg: Expression | None = None
    exp: Expression | None = None
    modifiers: list[Expression] = field(default_factory=list)
    raw_name: str = ""


class Element(Node, tag=1):
    tag: str
    props: list[Attribute | Directive] = field(default_factory=list)
    children: "list[Child]" = field(default_factory=list)
    # 0 for an element, 1 for a component, 2 for <slot>, 3 for a <template> that only has directives.
    # Without one, the tag decides.
    tag_type: Literal[0, 1, 2, 3] | None = None
    # 0 for HTML, 1 for SVG, 2 for MathML.
    ns: Literal[0, 1, 2] = 0
    # For a <slot>: code to call in place of Vue's `renderSlot`, and of its `ssrRenderSlot`.
    callee: str | UnsetType = UNSET
    ssr_callee: str | UnsetType = UNSET


Child = Element | Text | Comment | Interpolation


class Root(Node, tag=0):
    children: list[Child]


class Import(Struct):
    """`import exp from path`."""

    exp: str
    path: str


class Transformed(Struct, forbid_unknown_fields=True):
    """What transforms made of a template. A field that is None is as the source has it."""

    children: list[Child] | None = None
    # The names to resolve at run time.
    components: list[str] | None = None
    directives: list[str] | None = None
    imports: list[Import] = field(default_factory=list)
