"""A plain `<script>`: its default export, and the bindings that its options declare."""

from typing import final

from ...syntax.js import kinds as k
from ...syntax.js.literals import key_name, string_value
from ...syntax.js.nodes import Node, without_casts
from .. import bindings as b


def declared_keys(value: Node) -> dict[str, Node]:
    """The strings of an array, or the keys of an object, by the name that each gives."""
    if value.kind == k.ARRAY:
        keys = [(string_value(item), item) for item in value.items if item.kind == k.STRING]
    else:
        members = value.items if value.kind == k.OBJECT else []
        keys = [(key_name(each), each.key) for each in members if each.kind != k.SPREAD]
    return {name: key for name, key in keys if name}


def option_name(member: Node) -> str:
    is_named = (
        member.kind != k.SPREAD and member.key.kind == k.IDENTIFIER and not member.has(k.COMPUTED)
    )
    return member.key.text if is_named else ""


@final
class DefaultExport:
    def __init__(self, body: list[Node]) -> None:
        self.statement: Node | None = None
        self.specifier: Node | None = None
        for statement in body:
            if statement.kind == k.EXPORT_DEFAULT and statement.expression.kind != k.INTERFACE:
                self.statement = statement
            elif statement.kind == k.EXPORT:
                for specifier in statement.items:
                    if specifier.text == "default":
                        self.statement, self.specifier = statement, specifier

    def options(self, may_be_call: bool) -> list[Node]:
        """The members of the exported object, or of the one that it passes to a function."""
        value = None if self.statement is None else self.statement.declaration
        return [] if value is None else _members(value, may_be_call)

    def options_under_casts(self) -> list[Node]:
        """The same, also in `defineComponent({…}) as any`, where Vue's compiler does not look."""
        value = None if self.statement is None else self.statement.declaration
        return [] if value is None else _members(without_casts(value), may_be_call=True)

    def has_option(self, name: str) -> bool:
        return any(option_name(member) == name for member in self.options(may_be_call=True))

    def declarations(self) -> list[tuple[int, dict[str, Node]]]:
        """For each option that declares names, their kind of binding and their keys."""
        found: list[tuple[int, dict[str, Node]]] = []
        for member in self.options(may_be_call=False):
            name = option_name(member)
            if member.kind == k.PROPERTY and name in ("props", "inject", "computed", "methods"):
                if name in ("props", "inject") or member.value.kind == k.OBJECT:
                    found.append(
                        (b.PROPS if name == "props" else b.OPTIONS, declared_keys(member.value))
                    )
            elif member.kind == k.METHOD and name in ("setup", "data"):
                found.append(
                    (b.DATA if name == "data" else b.SETUP_MAYBE_REF, _returned_keys(member.value))
                )
        return found

    def add_bindings(self, kinds: dict[str, int]) -> None:
        for kind, keys in self.declarations():
            kinds.update(dict.fromkeys(keys, kind))


def _returned_keys(function: Node) -> dict[str, Node]:
    keys: dict[str, Node] = {}
    for statement in function.body.items if function.body else []:
        returned = statement.returned if statement.kind == k.RETURN else None
        if returned is not None and returned.kind == k.OBJECT:
            keys.update(declared_keys(returned))
    return keys


def _members(value: Node, may_be_call: bool) -> list[Node]:
    if may_be_call and value.kind == k.CALL and value.items:
        value = value.items[0]
    return value.items if value.kind == k.OBJECT else []
