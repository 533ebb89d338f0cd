"""Follows a project's components, and the files that they rest on."""

import os
import posixpath
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from watchfiles import Change, watch

from .disk import portable, read_source
from .finder import Finder

# An editor may empty or remove a file for a moment while it saves it.
_GRACE_SECONDS = 0.04


class Edit(NamedTuple):
    """A text is None where the file was not there. Equal texts mean that another file may have changed."""

    file: str
    before: str | None
    after: str | None
    # The changed files that it rests on, where those are known.
    causes: list[str]


class Watch:
    def __init__(self, finder: Finder, stop: threading.Event) -> None:
        self.finder = finder
        self.stop = stop
        self.sources: dict[str, str] = {}
        # The caller keeps these: for each component, the other files that its output rests on.
        self.dependencies: dict[str, frozenset[str]] = {}
        self._outer_folders: set[str] = set()
        self._has_new_folder = False

    def rests_on(self, file: str, dependencies: dict[str, list[str]]) -> None:
        self.dependencies[file] = frozenset(dependencies["read"] + dependencies["missing"])
        folders = {
            posixpath.dirname(path) for path in dependencies["read"] if "/node_modules/" not in path
        }
        self._has_new_folder = self._has_new_folder or not folders <= self._outer_folders
        self._outer_folders |= folders

    def edits(self) -> Iterator[list[Edit]]:
        """The first batch has every component. Ends when `stop` is set."""
        for paths, own_folders in self._changed_paths():
            if paths is None:
                files = dict.fromkeys([*self.finder.components(), *self.sources])
            else:
                near = [path for path in sorted(paths) if posixpath.dirname(path) in own_folders]
                files = dict.fromkeys(filter(self.finder.has_component, near))
                files |= {
                    file: None for file, others in self.dependencies.items() if others & paths
                }
            yield self._read(list(files), paths)

    def _read(self, files: list[str], paths: set[str] | None) -> list[Edit]:
        texts = {file: _text_of(file) for file in files}
        doubtful = [
            file for file, text in texts.items() if not text and text != self.sources.get(file)
        ]
        if doubtful:
            time.sleep(_GRACE_SECONDS)
            texts |= {file: _text_of(file) for file in doubtful}
        edits: list[Edit] = []
        for file, after in texts.items():
            before, others = self.sources.get(file), self.dependencies.get(file, frozenset())
            causes = sorted(others & (paths or set()) - {file})
            if after != before or causes or (paths is None and others):
                edits.append(Edit(file, before, after, causes))
            if after is None:
                self.sources.pop(file, None)
                self.dependencies.pop(file, None)
            else:
                self.sources[file] = after
        return edits

    def _folders(self) -> tuple[set[str], set[str]]:
        own = {folder for folder, _ in self.finder.walk()}
        self._has_new_folder = False
        return own, set(filter(os.path.isdir, own | self._outer_folders))

    def _changed_paths(self) -> Iterator[tuple[set[str] | None, set[str]]]:
        """Folders are watched one by one, to spare the system a watch on all of node_modules.

        When they change, the watcher starts again, and gives None: anything may have happened meanwhile.
        """
        while not self.stop.is_set():
            own, folders = self._folders()
            if not folders:
                yield None, own
                self.stop.wait(1)
                continue
            batches = watch(
                *folders,
                watch_filter=None,
                recursive=False,
                step=5,
                debounce=50,
                rust_timeout=100,
                yield_on_timeout=True,
                stop_event=self.stop,
                ignore_permission_denied=True,
            )
            with suppress(FileNotFoundError):
                for count, changes in enumerate(batches):
                    if count == 0 or changes:
                        yield {portable(path) for _, path in changes} if count else None, own
                    places = [portable(path) for kind, path in changes if kind != Change.modified]
                    is_replaced = any(path in folders for path in places)
                    may_differ = (
                        count == 0 or self._has_new_folder or any(map(os.path.isdir, places))
                    )
                    if is_replaced or (may_differ and self._folders()[1] != folders):
                        break


def _text_of(file: str) -> str | None:
    try:
        return read_source(file)
    except OSError:
        return None
