"""What template nodes become in a render function, and how each is written."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from ...source.text import quote
from ...source.writer import Writer
from ...syntax.markup.nodes import Attribute, Element, Node
from ..code import (
    STRINGIFIABLE,
    VARIABLE,
    Call,
    Code,
    Conditional,
    Object,
    Property,
    Raw,
    String,
    cache_opener,
    write_list,
)
from ..context import Context
from ..coverage.plan import after_call
from ..render import flags as f
from ..render.slots import CodegenNode, SlotCode

UNCACHED: Final = -1
_NO_ATTRIBUTES: Final[list[Attribute]] = []


@mypyc_attr(acyclic=True)
class VNodeExpression(CodegenNode):
    """A child that gives a vnode, which may be kept in the component's cache."""

    def __init__(self, node: Node) -> None:
        super().__init__(node)
        self.cache_index: i64 = UNCACHED
        self.once_index: i64 = UNCACHED
        # The cache that v-once and v-memo use.
        self.own_cache = "_cache"
        self.is_static = False
        # Whether the enclosing block must track it in spite of v-once.
        self.stays_tracked = False

    def write(self, out: Writer) -> None:
        if self.cache_index != UNCACHED:
            out.write(cache_opener(self.cache_index))
            self.write_uncached(out)
            out.write(")")
        elif self.stays_tracked:
            out.write("_withMemo([], () => ")
            self.write_uncached(out)
            out.write(f", {self.own_cache}, {self.once_index})")
        elif self.once_index != UNCACHED:
            slot = f"{self.own_cache}[{self.once_index}]"
            out.write(f"{slot} || (")
            out.indent()
            out.write("_setBlockTracking(-1, true),")
            out.newline()
            out.write(f"({slot} = ")
            self.write_uncached(out)
            out.write(f").cacheIndex = {self.once_index},")
            out.newline()
            out.write("_setBlockTracking(1),")
            out.newline()
            out.write(slot)
            out.dedent()
            out.write(")")
        else:
            self.write_uncached(out)

    def write_uncached(self, out: Writer) -> None:
        raise NotImplementedError

    def add_key(self, context: Context, key: Code) -> None:
        raise NotImplementedError


@final
@mypyc_attr(acyclic=True)
class Children(Code):
    """An array of vnodes, which may be cached as a whole."""

    def __init__(self, items: list[CodegenNode]) -> None:
        super().__init__(VARIABLE, is_atom=False)
        self.items = items
        self.cache_index: i64 = UNCACHED

    def write(self, out: Writer) -> None:
        is_cached = self.cache_index != UNCACHED
        out.write(f"[...({cache_opener(self.cache_index)}[" if is_cached else "[")
        out.level += 1
        is_first = True
        for item in self.items:
            if not is_first:
                out.write(",")
            is_first = False
            out.newline()
            item.write(out)
        out.dedent()
        out.write("]))]" if is_cached else "]")


@final
@mypyc_attr(acyclic=True)
class SlotFunction(Code):
    def __init__(self, slot: SlotCode) -> None:
        super().__init__(VARIABLE, is_atom=False)
        self.parameters = slot.parameters
        self.children = Children(slot.children)
        self.result = after_call(slot.probe_call, self.children)
        self.context_arguments = slot.context_arguments

    def write(self, out: Writer) -> None:
        out.write("_withCtx((")
        if self.parameters is not None:
            self.parameters.write(out)
        out.write(") => ")
        self.result.write(out)
        out.write(self.context_arguments)
        out.write(")")


@final
@mypyc_attr(acyclic=True)
class ConstantVNode(VNodeExpression):
    """A comment, or static content made into a string."""

    def __init__(self, node: Node, code: Code) -> None:
        super().__init__(node)
        self.code = code
        self.level = STRINGIFIABLE

    def write_uncached(self, out: Writer) -> None:
        self.code.write(out)


@final
@mypyc_attr(acyclic=True)
class TextRun(VNodeExpression):
    """Adjacent text and interpolations: a string expression, or a text vnode."""

    def __init__(self, node: Node, first: Code, debug: bool) -> None:
        super().__init__(node)
        self.nodes = [node]
        self.parts = [first]
        self.level = first.level
        self.is_vnode = False
        self.flags_cached_space = True
        self.debug = debug

    def is_blank_or_comment(self) -> bool:
        return len(self.parts) == 1 and super().is_blank_or_comment()

    def absorb(self, other: "TextRun") -> None:
        self.nodes.extend(other.nodes)
        self.parts.extend(other.parts)
        self.level = min(self.level, other.level)

    def write_uncached(self, out: Writer) -> None:
        if not self.is_vnode:
            write_list(out, self.parts, " + ")
            return
        out.write("_createTextVNode(")
        first = self.parts[0]
        is_space = len(self.parts) == 1 and isinstance(first, String) and first.value == " "
        if is_space and not (self.is_static and self.flags_cached_space):
            out.write(")")
            return
        write_list(out, self.parts, " + ")
        if self.is_static or self.level == VARIABLE:
            out.write(", ")
            out.write(f.spell(f.CACHED if self.is_static else f.TEXT, self.debug))
        out.write(")")


@final
@mypyc_attr(acyclic=True)
class VNodeCall(VNodeExpression):
    def __init__(self, node: Node, tag: Code, is_component: bool, debug: bool) -> None:
        super().__init__(node)
        self.tag = tag
        # Made by `createVNode` or `createBlock`, and not by their quicker forms for elements.
        self.is_component = is_component
        self.debug = debug
        self.attributes = _NO_ATTRIBUTES
        self.props: Code | None = None
        # The children in template order, and how they are passed: as text, array or slots.
        self.children: list[CodegenNode] = []
        self.content: Code | None = None
        self.own_slot: SlotCode | None = None
        self.flags: i64 = 0
        self.changing: Code | None = None
        self.directives: Code | None = None
        self.is_block = False
        self.needs_block = False
        # A directive or `@vue:before-update` may change the children, which is why it needs a block.
        self.has_update_hooks = False
        self.needs_patch = False
        self.skips_tracking = False
        self.memo: Code | None = None
        self.memo_index: i64 = UNCACHED
        # Without our fixes: a row's key, which Vue passes to `withMemo` in vain.
        self.ignored_key: Code | None = None
        self.bindings_level: i64 = STRINGIFIABLE
        self.is_level_known = False

    def is_wrapped(self) -> bool:
        """Whether v-once or v-memo already decides when it is re-rendered."""
        return self.once_index != UNCACHED or self.memo_index != UNCACHED

    def factory(self) -> str:
        if self.is_block:
            return "_createBlock" if self.is_component else "_createElementBlock"
        return "_createVNode" if self.is_component else "_createElementVNode"

    def add_key(self, context: Context, key: Code) -> None:
        self.props = _with_key(context, self.props, key)

    def write_uncached(self, out: Writer) -> None:
        if self.memo is not None:
            out.write("_withMemo(")
            self.memo.write(out)
            out.write(", () => ")
        if self.directives is not None:
            out.write("_withDirectives(")
        if self.is_block:
            out.write("(_openBlock(true), " if self.skips_tracking else "(_openBlock(), ")
        out.write_from(self.factory(), self.node.start)
        out.write("(")
        self.tag.write(out)
        has_flags = self.flags != 0 or self.changing is not None
        if has_flags or self.content is not None or self.props is not None:
            _write_argument(out, self.props)
        if has_flags or self.content is not None:
            _write_argument(out, self.content)
        if has_flags:
            out.write(", ")
            out.write(f.spell(self.flags, self.debug) if self.flags else "null")
        if self.changing is not None:
            _write_argument(out, self.changing)
        out.write("))" if self.is_block else ")")
        if self.directives is not None:
            _write_argument(out, self.directives)
            out.write(")")
        if self.memo is not None:
            out.write(f", {self.own_cache}, {self.memo_index}")
            if self.ignored_key is not None:
                out.write(", undefined")
                _write_argument(out, self.ignored_key)
            out.write(")")


@final
@mypyc_attr(acyclic=True)
class RenderSlotCall(VNodeExpression):
    def __init__(self, element: Element, name: Code, props: Code | None, hides_scope: bool) -> None:
        super().__init__(element)
        self.callee = element.callee or "_renderSlot"
        self.name = name
        self.props = props
        self.fallback = Children([])
        # Tells the runtime that no `:slotted` style needs a scope id on the slot's content.
        self.hides_scope = hides_scope
        self.key: Code | None = None
        self.is_in_with = False

    def add_key(self, context: Context, key: Code) -> None:
        props = _unnormalized(self.props)
        if not context.settings.target.has_slot_key_argument:
            self.props = _with_key(context, self.props, key)
        elif not isinstance(props, Object) or props.find("key") is None:
            self.key = key

    def write_uncached(self, out: Writer) -> None:
        slots = "($slots, " if self.is_in_with else "(_ctx.$slots, "
        out.write_from(self.callee + slots, self.node.start)
        self.name.write(out)
        has_tail = self.hides_scope or self.key is not None
        if self.props is not None:
            _write_argument(out, self.props)
        elif has_tail or self.fallback.items:
            out.write(", {}")
        if self.fallback.items:
            out.write(", () => ")
            self.fallback.write(out)
        elif has_tail:
            out.write(", undefined")
        if has_tail:
            out.write(", true" if self.hides_scope else ", undefined")
        if self.key is not None:
            _write_argument(out, self.key)
        out.write(")")


@final
@mypyc_attr(acyclic=True)
class ControlFlow(VNodeExpression):
    """A v-if chain or a v-for: its code, and the children of each of its branches."""

    def __init__(self, node: Node, code: Code, bodies: list[list[CodegenNode]]) -> None:
        super().__init__(node)
        self.code = code
        self.bodies = bodies

    def is_loop(self) -> bool:
        return isinstance(self.code, VNodeCall)

    def tests(self) -> list[str]:
        """The code of a chain's conditions, and "else" after them."""
        code = self.code
        return (
            [*[test.text() for test in code.tests], "else"] if isinstance(code, Conditional) else []
        )

    def is_blank_or_comment(self) -> bool:
        return False

    def write_uncached(self, out: Writer) -> None:
        self.code.write(out)


def name_list(names: list[str]) -> Code:
    return Raw("[" + ", ".join([quote(name) for name in names]) + "]")


def _with_key(context: Context, props: Code | None, key: Code) -> Code:
    """The key goes first, so that one of the user's own wins."""
    keyed = Object([Property("key", key)])
    inner = _unnormalized(props)
    if props is None or inner is None:
        return keyed
    is_merge = isinstance(inner, Call) and inner.callee == "_mergeProps"
    layers = inner.arguments if isinstance(inner, Call) and is_merge else [inner]
    first = layers[0]
    if isinstance(first, Object):
        if first.find("key") is None:
            first.properties.insert(0, keyed.properties[0])
        return props
    merged = Call(context.helper("_mergeProps"), [keyed, *layers])
    return merged if inner is props else Call("_normalizeProps", [merged])


def _unnormalized(props: Code | None) -> Code | None:
    while isinstance(props, Call) and props.callee in ("_normalizeProps", "_guardReactiveProps"):
        props = props.arguments[0]
    return props


def _write_argument(out: Writer, argument: Code | None) -> None:
    if argument is None:
        out.write(", null")
    else:
        out.write(", ")
        argument.write(out)
