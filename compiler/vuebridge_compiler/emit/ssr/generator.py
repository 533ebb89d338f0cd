"""Walks the template once, and makes the statements of its `ssrRender` function."""

from typing import Final, final

from mypy_extensions import i64

from ...analysis.template.branches import Branch, Choice
from ...analysis.template.model import Template
from ...source.limits import MAX_SERVER_SLOT_NESTING
from ...source.text import quote
from ...syntax.markup import nodes as n
from ...syntax.markup.expressions import Loop
from ...syntax.markup.nodes import (
    Attribute,
    Comment,
    Element,
    Interpolation,
    Node,
    Text,
    find_prop,
)
from ..code import Call, Code, Function, Raw, Wrapped
from ..context import Context
from ..coverage.plan import after_call
from ..render.assets import with_assets
from ..render.html import escape, with_style_objects
from ..render.props import outlet_parts
from ..render.resolve import resolve_component
from ..render.rewrite import counted, import_helpers_of, loop_parameters, rewrite, test_of, value_of
from ..render.slots import CodegenNode, SlotCode, filled_slots, has_changing_names, slots_object
from ..vdom.generator import VNodeGenerator
from .built_in_slots import call_default_slot, given_slots, has_slot_syntax
from .output import HtmlText, IfChain, SlotChild, Statement, as_fragment, statements
from .props import ServerProps
from .roots import root_bindings
from .select import SelectedOptions, selection_of
from .start_tag import StartTag, interpolate
from .transition_group import transition_group

# About what the code for one takes, besides the text that it has from the source.
_LENGTH_OF_A_VNODE: Final = 100

# How a parent treats its direct children.
_NORMAL: Final = 0
_FLATTENED: Final = 1  # v-if and v-for leave no fragment markers
_FLATTENED_BARE: Final = 2  # nor is there any comment


@final
class ServerGenerator:
    def __init__(self, context: Context) -> None:
        self.context = context
        # Slots also get a vnode form, for components that render them without a template.
        self.vnodes = VNodeGenerator(context)
        self.added: dict[Element, list[Attribute]] = {}
        self.in_slot = False
        self.slot_depth: i64 = 0
        self.selection: SelectedOptions | None = None
        # Each <slot> that is the only element of a transition.
        self.transition_outlets: set[Node] = set()

    def root(self, template: Template, has_css_variables: bool) -> list[Code]:
        grouped = template.content
        self.added = root_bindings(self.context, template, has_css_variables=has_css_variables)
        pieces = self._grouped(grouped, _NORMAL)
        is_fragment = len(grouped) > 1 and not all(
            isinstance(node, (Text, Interpolation)) for node in grouped
        )
        self.vnodes.import_factories()
        return statements(as_fragment(pieces) if is_fragment else pieces)

    def _children(self, parent: Element, mode: i64 = _NORMAL) -> list[Code]:
        return self._grouped(parent.content, mode)

    def _grouped(self, nodes: list[Node], mode: i64) -> list[Code]:
        pieces: list[Code] = []
        for node in nodes:
            if isinstance(node, Text):
                pieces.extend(self._counted(node, [HtmlText(escape(node.content), node.start)]))
            elif isinstance(node, Interpolation):
                value = counted(self.context, node, rewrite(self.context, node.expression))
                pieces.append(interpolate(self.context, value))
            elif isinstance(node, Comment):
                if (
                    mode != _FLATTENED_BARE
                    or not self.context.settings.target.drops_comments_in_groups
                ):
                    pieces.append(HtmlText(f"<!--{node.content}-->", node.start))
            elif isinstance(node, Choice):
                pieces.append(self._choice(node, mode))
            elif isinstance(node, Element) and not node.is_slot_template():
                pieces.extend(self._repeated(node, mode))
        return pieces

    def _counted(self, node: Node, pieces: list[Code]) -> list[Code]:
        coverage = self.context.coverage
        return pieces if coverage is None else _after_call(coverage.node_call(node), pieces)

    def _choice(self, choice: Choice, mode: i64) -> Code:
        chain = IfChain()
        for branch in choice.branches:
            test = test_of(self.context, branch.condition)
            nodes = branch.body()
            pieces = self._grouped(nodes, _NORMAL)
            is_single = len(nodes) == 1 and isinstance(nodes[0], Element)
            chain.branches.append(
                (test, statements(pieces if is_single or mode != _NORMAL else as_fragment(pieces)))
            )
        if chain.branches[-1][0] is not None and mode != _FLATTENED_BARE:
            chain.branches.append((None, statements([HtmlText("<!---->")])))
        return Statement(chain)

    def _repeated(self, element: Element, mode: i64) -> list[Code]:
        loop = None if element.loop is None else element.loop.loop
        if loop is None:
            return self._element(element)
        pieces = [self._loop(element, loop, mode)]
        return as_fragment(pieces) if mode == _NORMAL else pieces

    def _loop(self, element: Element, loop: Loop, mode: i64) -> Code:
        context = self.context
        subject = rewrite(context, loop.subject)
        parameters = loop_parameters(context, loop)
        if element.kind == n.WRAPPER:
            nodes = element.content
            only = nodes[0] if len(nodes) == 1 else None
            pieces = self._grouped(nodes, _NORMAL)
            if mode == _NORMAL and not (isinstance(only, Element) and only.loop is None):
                pieces = as_fragment(pieces)
            pieces = self._counted(element, pieces)
        else:
            pieces = self._element(element)
        return Statement(
            Call(
                context.helper("_ssrRenderList"),
                [subject, Function(parameters, statements(pieces))],
            )
        )

    def _element(self, element: Element) -> list[Code]:
        context = self.context
        for attribute in element.attributes:
            # Vue imports the helpers that these values need, whether or not the server uses them.
            is_spread = attribute.directive == "on" and not attribute.has_argument()
            if attribute.expression and (is_spread or attribute.directive in ("bind", "memo")):
                import_helpers_of(context, attribute.expression)
        attributes = element.attributes + self.added.get(element, [])
        if element.kind != n.SLOT_OUTLET:
            attributes = with_assets(context, element.tag, attributes)
        selection = self.selection
        if element.tag != "optgroup":
            self.selection = None
        if element.kind == n.SLOT_OUTLET:
            pieces = [self._outlet(element)]
        elif element.kind == n.COMPONENT:
            pieces = self._component(element, with_style_objects(attributes))
        else:
            pieces = self._plain(element, attributes, selection)
        self.selection = selection
        return self._counted(element, pieces)

    def _plain(
        self, element: Element, attributes: list[Attribute], selection: SelectedOptions | None
    ) -> list[Code]:
        if element.tag == "select":
            self.selection = selection_of(self.context, element)
        content = self._children(element)
        tag = StartTag(self.context, element, attributes)
        tag.build()
        if selection is not None and element.tag == "option":
            tag.pieces.extend(selection.mark(element))
        pieces = tag.pieces
        if self.in_slot:
            pieces.append(Raw("_scopeId"))
        pieces.append(HtmlText(">"))
        replacement = tag.raw_content or tag.text
        pieces.extend(content if replacement is None else [replacement])
        if not element.is_void:
            pieces.append(HtmlText(f"</{element.tag}>", element.inner_end))
        return pieces

    def _outlet(self, element: Element) -> Code:
        context = self.context
        name, props = outlet_parts(
            ServerProps(context, element, become_html=False), element.attributes
        )
        fallback = (
            Function([], statements(self._children(element))) if element.children else Raw("null")
        )
        arguments = [
            Raw("_ctx.$slots"),
            name,
            props or Raw("{}"),
            fallback,
            Raw("_push"),
            Raw("_parent"),
        ]
        is_inner = element in self.transition_outlets
        is_slotted = context.settings.scope_id and context.settings.has_slotted_styles
        scopes = (
            [quote(context.settings.scope_id + "-s")]
            if is_slotted
            else ["null"]
            if is_inner
            else []
        )
        if self.in_slot:
            scopes.append("_scopeId")
        if scopes:
            arguments.append(Raw(" + ".join(scopes)))
        if is_inner:
            arguments.append(Raw("true"))
        helper = context.helper("_ssrRenderSlotInner" if is_inner else "_ssrRenderSlot")
        return Statement(Call(element.ssr_callee or helper, arguments, element.start))

    def _component(self, element: Element, attributes: list[Attribute]) -> list[Code]:
        context = self.context
        built_in = element.built_in
        if built_in:
            return self._built_in(element, attributes, built_in)
        component = resolve_component(context, element)
        slots = self._slots(element, has_vnode_form=True) if element.children else Raw("null")
        props = ServerProps(context, element, become_html=False).merged(attributes) or Raw("null")
        tail: list[Code] = [Raw("_parent"), Raw("_scopeId")] if self.in_slot else [Raw("_parent")]
        if isinstance(component, Call):
            vnode = Call(context.helper("_createVNode"), [component, props, slots], element.start)
            return [
                Statement(Call(context.helper("_ssrRenderVNode"), [Raw("_push"), vnode, *tail]))
            ]
        call = Call(
            context.helper("_ssrRenderComponent"), [component, props, slots, *tail], element.start
        )
        return [Statement(Call("_push", [call]))]

    def _slots(self, element: Element, has_vnode_form: bool) -> Code:
        context = self.context
        if self.slot_depth >= MAX_SERVER_SLOT_NESTING:
            context.report.add(
                "limit-server-slots", element.start, element.tag_end(), str(MAX_SERVER_SLOT_NESTING)
            )
            return Raw("null")
        self.slot_depth += 1
        was_in_slot = self.in_slot
        self.in_slot = was_in_slot or has_vnode_form
        own = SlotCode(context, element, is_template=False)
        for node in element.content:
            if isinstance(node, Element) and node.is_slot_template():
                slot = SlotCode(context, node, is_template=True)
                slot.children = self._slot_content(node.content, has_vnode_form)
                own.children.append(slot)
            else:
                own.children.extend(self._slot_content([node], has_vnode_form))
        self.in_slot = was_in_slot
        self.slot_depth -= 1
        slots = filled_slots(context, own)
        for slot in slots:
            body = statements(
                [
                    piece
                    for child in slot.children
                    if isinstance(child, SlotChild)
                    for piece in child.pieces
                ]
            )
            body = _after_call(slot.probe_call, body)
            slot.function = (
                self._slot_function(slot, body) if has_vnode_form else Function([], body)
            )
        is_dynamic = element.scope.in_slot or element.scope.in_loop or has_changing_names(slots)
        return slots_object(context, element, slots, is_dynamic)

    def _slot_content(self, nodes: list[Node], always_pushes: bool) -> list[CodegenNode]:
        children: list[CodegenNode] = []
        for node in nodes:
            pieces = self._grouped([node], _NORMAL)
            is_see_through = (
                isinstance(node, Element)
                and node.loop is None
                and node.built_in in ("Transition", "BaseTransition", "KeepAlive")
            )
            # The empty push tells the runtime that the slot has content, whatever the child renders.
            children.append(
                SlotChild(
                    node, [HtmlText(""), *pieces] if is_see_through and always_pushes else pieces
                )
            )
        return children

    def _slot_function(self, slot: SlotCode, body: list[Code]) -> Code:
        context = self.context
        element = slot.element
        nodes = element.content
        if element.slot_templates:
            nodes = [_without_comments(node) for node in element.default_content or []]
        if context.report.failed or not context.may_repeat(
            sum([node.end - node.start for node in element.children]), element.start
        ):
            nodes = []
        earlier = len(self.vnodes.vnodes)
        vnodes = self.vnodes.server_slot(nodes)
        context.may_repeat((len(self.vnodes.vnodes) - earlier) * _LENGTH_OF_A_VNODE, element.start)
        both = IfChain()
        both.branches = [
            (Raw("_push"), body),
            (None, [Wrapped("return ", after_call(slot.probe_call, vnodes), "")]),
        ]
        given = slot.parameters
        first = given if given is not None and given.text().strip() else Raw("_")
        function = Function([first, Raw("_push"), Raw("_parent"), Raw("_scopeId")], [both])
        return Wrapped("_withCtx(", function, slot.context_arguments + ")")

    def _built_in(self, element: Element, attributes: list[Attribute], name: str) -> list[Code]:
        context = self.context
        if name == "Suspense":
            if not element.children:
                return []
            return [
                Statement(
                    Call(
                        context.helper("_ssrRenderSuspense"),
                        [Raw("_push"), self._slots(element, has_vnode_form=False)],
                    )
                )
            ]
        if name == "Teleport":
            return [self._teleport(element, attributes)]
        if name not in ("Transition", "TransitionGroup"):
            return self._default_slot(element, _NORMAL)
        if name == "TransitionGroup":
            content = self._default_slot(element, _FLATTENED_BARE)
            return transition_group(context, element, attributes, content)
        pieces = self._default_slot(element, _FLATTENED)
        appears = find_prop(attributes, "appear", allow_bare=True) is not None
        return [HtmlText("<template>"), *pieces, HtmlText("</template>")] if appears else pieces

    def _default_slot(self, built_in: Element, mode: i64) -> list[Code]:
        """What a built-in component shows. Vue's server ignores `v-slot` there, unlike its client."""
        if not has_slot_syntax(built_in) or not self.context.report.applies_fix("built-in-slot"):
            return self._built_in_content(built_in.content, mode)
        slots = given_slots(self.context, built_in)
        for slot in slots:
            content = self._built_in_content(slot.element.content, mode)
            body = statements(_after_call(slot.probe_call, content))
            slot.function = Function([] if slot.parameters is None else [slot.parameters], body)
        return [call_default_slot(self.context, built_in, slots)]

    def _built_in_content(self, nodes: list[Node], mode: i64) -> list[Code]:
        if mode != _NORMAL:
            self._note_lone_outlets(nodes)
        if mode == _FLATTENED:
            nodes = [node for node in nodes if not isinstance(node, Comment)]
        return self._grouped(nodes, mode)

    def _note_lone_outlets(self, nodes: list[Node]) -> None:
        lone = _lone_element(nodes)
        if lone is not None:
            self.transition_outlets.add(lone)
        for node in nodes:
            for branch in node.branches if isinstance(node, Choice) else []:
                body = branch.body()
                if _lone_element(body) is (body[0] if body else node):
                    self.transition_outlets.add(body[0])

    def _teleport(self, element: Element, attributes: list[Attribute]) -> Code:
        context = self.context
        target = find_prop(attributes, "to")
        if target is None:
            return HtmlText("")
        switch = find_prop(attributes, "disabled", allow_bare=True)
        disabled = (
            Raw("false")
            if switch is None
            else value_of(context, switch)
            if switch.directive
            else Raw("true")
        )
        content = Function([Raw("_push")], statements(self._default_slot(element, _NORMAL)))
        arguments = [Raw("_push"), content, value_of(context, target), disabled, Raw("_parent")]
        return Statement(Call(context.helper("_ssrRenderTeleport"), arguments, element.start))


def _after_call(probe_call: str, pieces: list[Code]) -> list[Code]:
    return [Statement(Raw(probe_call)), *pieces] if probe_call else pieces


def _without_comments(node: Node) -> Node:
    """Beside slot templates, Vue drops the comments between branches from the vnode form."""
    if not isinstance(node, Choice):
        return node
    branches = [Branch(each.element, each.condition, []) for each in node.branches]
    bare = Choice(branches[0])
    bare.branches = branches
    return bare


def _lone_element(nodes: list[Node]) -> Element | None:
    """The only element, where Vue leaves out any before it that has v-if or v-for."""
    lone: Element | None = None
    for node in nodes:
        if lone is not None and isinstance(node, (Element, Choice)):
            return None
        if isinstance(node, Element) and node.loop is None:
            lone = node
    return lone
