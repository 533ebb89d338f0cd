"""Writes compiled modules and their maps, over earlier ones but never over anything else."""

import errno
import json
import os
import posixpath
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote

_CODE_MARK = "/* Compiled by vuebridge. */"
_MAP_MARK = '{"version":3,"x_vuebridge":true,'
_WRITE: int = os.O_WRONLY | os.O_CREAT | getattr(os, "O_BINARY", 0)


def write_module(path: str, code: str, mappings: str, source: str) -> None:
    folder, _, name = path.rpartition("/")
    source_folder, _, source_name = source.rpartition("/")
    way_back = _way_back(folder, source_folder)
    link = f"\n/*# sourceMappingURL={quote(name, errors='replace')}.map */\n" if mappings else ""
    _write(path, _CODE_MARK, f"\n{code}{link}")
    if mappings:
        sources = json.dumps(f"{way_back}/{source_name}")
        _write(
            path + ".map", _MAP_MARK, f'"sources":[{sources}],"names":[],"mappings":";{mappings}"}}'
        )


def remove_module(path: str) -> None:
    for file, mark in ((path, _CODE_MARK), (path + ".map", _MAP_MARK)):
        with suppress(OSError):
            if _is_ours(file, mark):
                os.remove(file)


@lru_cache(maxsize=1024)
def _way_back(folder: str, source_folder: str) -> str:
    return posixpath.relpath(source_folder or "/", folder)


def _is_ours(path: str, mark: str) -> bool:
    with open(path, "rb", buffering=0) as existing:
        return existing.read(len(mark)) in (mark.encode(), b"")


def _write(path: str, mark: str, rest: str) -> None:
    try:
        descriptor = os.open(path, _WRITE | os.O_EXCL, 0o666)
    except FileExistsError:
        if not _is_ours(path, mark):
            refusal = "vuebridge did not write this file, and will not replace it"
            raise FileExistsError(errno.EEXIST, refusal, path) from None
        descriptor = os.open(path, _WRITE | os.O_TRUNC)
    except FileNotFoundError:
        os.makedirs(posixpath.dirname(path), exist_ok=True)
        descriptor = os.open(path, _WRITE | os.O_EXCL, 0o666)
    try:
        data = (mark + rest).encode("utf-8", "replace")
        while data:
            data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)
