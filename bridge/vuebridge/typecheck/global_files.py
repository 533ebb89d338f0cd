"""A quick guess at the files that others can see without importing them."""

import re

from .disk_view import is_installed

# Our parser would be exact, but is too slow for all of node_modules. These only err towards global.
_DECLARES_GLOBALS = (
    re.compile(rb"declare\s+(?:global|module)\b"),
    re.compile(rb"export\s+as\s+namespace\b"),
    re.compile(rb"<reference\s+(?:lib|no-default-lib)\b"),
)
_MODULE_SYNTAX = re.compile(rb"""(?m)^(?:export[\s{*]|import\s*[{*"']|import\s[^=(;]*?\bfrom\b)""")
_COMMENT = re.compile(rb"//.*|/\*(?s:.*?)\*/")
_MAY_ENCLOSE = re.compile(rb"/\*|\b(?:namespace|module)\s")
_PACKAGE = re.compile(r".*/node_modules/(?:@[^/]+/)?[^/]+/")


def may_be_global(file: str, data: bytes, *, is_component: bool) -> bool:
    if file.endswith(".json"):
        return False
    if any(pattern.search(data) for pattern in _DECLARES_GLOBALS):
        return True
    if is_component:
        return False
    if not (found := _MODULE_SYNTAX.search(data)):
        return True
    before = _COMMENT.sub(b"", data[: found.start()])
    return bool(_MAY_ENCLOSE.search(before) or before.count(b"`") % 2)


def roots_for(global_files: list[str], files: list[str]) -> list[str]:
    """The roots that load the global files in the order that they have in `files`, if all goes well.

    A package's files import each other in circles, so their order depends on where it is entered.
    A file is listed after its imports, so the entry is the package's last before one of the project's.
    """
    wanted = set(global_files)
    entries: dict[str, str] = {}
    roots: list[str] = []
    for file in reversed(files):
        if package := is_installed(file) and _PACKAGE.match(file):
            entry = entries.setdefault(package[0], file)
        else:
            entry, entries = file, {}
        if file in wanted:
            roots += [file, entry]
    return list(dict.fromkeys(reversed(roots)))
