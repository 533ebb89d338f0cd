"""Finds a project's components."""

import os
import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import NamedTuple

from .disk import portable

_NEVER_SEARCHED = ("node_modules", ".git", ".venv")


class Finder(NamedTuple):
    # Files, and folders to search; all absolute.
    paths: list[str]
    # Patterns for names, or for paths relative to `base`.
    exclude: tuple[str, ...]
    base: str

    def is_excluded(self, path: str) -> bool:
        name = posixpath.basename(path)
        return name in _NEVER_SEARCHED or any(
            fnmatchcase(spelling, pattern.rstrip("/"))
            for pattern in self.exclude
            for spelling in (name, posixpath.relpath(path, self.base))
        )

    def walk(self) -> Iterator[tuple[str, list[str]]]:
        """Each folder, and the components in it."""
        for path in self.paths:
            if not os.path.isdir(path):
                yield posixpath.dirname(path), [path]
            for place, folders, names in os.walk(path):
                folder = portable(place)
                prefix = folder.rstrip("/") + "/"
                folders[:] = sorted(name for name in folders if not self.is_excluded(prefix + name))
                files = [prefix + name for name in sorted(names) if name.endswith(".vue")]
                yield folder, [file for file in files if not self.is_excluded(file)]

    def components(self) -> list[str]:
        return list(dict.fromkeys(file for _, files in self.walk() for file in files))

    def has_component(self, path: str) -> bool:
        """For a file in a folder that `walk` gave."""
        is_inside = any(path.startswith(each.rstrip("/") + "/") for each in self.paths)
        return path in self.paths or (
            is_inside and path.endswith(".vue") and not self.is_excluded(path)
        )
