"""Finds the files whose errors can change when other files' exports do."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable

from vuebridge_compiler.emit.typescript.markdown import as_component

from .checker import Snapshot
from .disk_view import REAL_PATH, as_text, is_installed, read_file
from .inputs import Inputs
from .outline import Outline, outline_of
from .plan import PlannedProject
from .plugins import markdown_extensions

# TypeScript files a resolved import under ESM, CommonJS or neither, by how it is written.
_MODES = (99, 1, 0)


class ImportGraph:
    """It is built on first use, since most edits leave a file's exports as they were."""

    def __init__(self, project: PlannedProject, inputs: Inputs) -> None:
        self.project = project
        self.inputs = inputs
        self._outlines: dict[str, Outline] = {}
        self._imported: dict[str, set[str]] = {}

    def forget(self, file: str) -> None:
        self._outlines.pop(file, None)
        self._imported.pop(file, None)

    def outline(self, file: str) -> Outline:
        if file not in self._outlines:
            self._outlines[file] = self.outline_for(file, self._data(file))
        return self._outlines[file]

    def outline_for(self, file: str, data: bytes) -> Outline:
        is_component = file.endswith(self.project.component_extensions)
        text = as_text(data)
        if file.endswith(tuple(markdown_extensions(self.project.tsconfig))):
            text = as_component(text).text
        return outline_of(file, text, is_component=is_component)

    def is_global(self, file: str) -> bool:
        """The checker's `lib` files and our own helper types are, and need no parsing."""
        return file.startswith(self.inputs.unrecorded) or self.outline(file).is_global

    def affected_by(
        self, changed: Iterable[str], snapshot: Snapshot, files: list[str]
    ) -> set[str] | None:
        """`changed`, and all that import them directly or not. None means any file."""
        found = list(changed)
        if any(map(self.is_global, found)):
            return None
        self._resolve(snapshot, files)
        importers = defaultdict(list)
        for importer in files:
            for file in self._imported[importer]:
                importers[file].append(importer)
        if found:
            found += [file for file, outline in self._outlines.items() if not outline.is_parsed]
        affected = set(found)
        for file in found:
            if is_installed(file) or self.is_global(file):
                return None
            found += [each for each in importers[file] if each not in affected]
            affected.update(importers[file])
        return affected

    def _data(self, file: str) -> bytes:
        return self.inputs.contents.get(file) or read_file(file) or b""

    def _resolve(self, snapshot: Snapshot, files: list[str]) -> None:
        own_name = self._own_names()
        questions = []
        for file in files:
            if file in self._imported:
                continue
            self._imported[file] = set()
            if file.startswith(self.inputs.unrecorded):
                continue
            if not is_installed(file) or own_name.search(self._data(file)):
                questions += [(file, name) for name in self.outline(file).imports]
        for mode in _MODES:
            asked: list[dict[str, object]] = [
                {"file": file, "moduleName": name, "mode": mode} for file, name in questions
            ]
            answers = snapshot.ask_each("getResolvedModule", asked)
            for (file, _), answer in zip(questions, answers, strict=True):
                if answer:
                    self._imported[file].add(answer["resolvedFileName"])

    def _own_names(self) -> re.Pattern[bytes]:
        """Matches an installed file that might import the project's own: by `paths`, or by a link."""
        starts = [
            path.rpartition("/node_modules/")[2]
            for path, real in self.inputs.recorded(REAL_PATH).items()
            if real and is_installed(path) and not is_installed(real)
        ]
        names = {"/".join(each.split("/")[: 2 if each[0] == "@" else 1]) for each in starts}
        for pattern, targets in self.project.options.get("paths", {}).items():
            if prefix := pattern.partition("*")[0]:
                names.add(prefix)
            else:
                folders = filter(os.path.isdir, (self._folder_of(each) for each in targets))
                names |= {name.partition(".")[0] for each in folders for name in os.listdir(each)}
        choices = b"|".join(re.escape(os.fsencode(name)) for name in names if name)
        return re.compile(rb"""["'](?:%b)""" % (choices or b"(?!)"))

    def _folder_of(self, target: str) -> str:
        config = self.project.tsconfig.config
        return os.path.join(config.paths_folder, config.expanded(target).partition("*")[0])
