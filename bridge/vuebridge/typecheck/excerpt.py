"""Checks edited files in a part of their program, which is much quicker to load than all of it.

The part has those files, every file that may declare something global, and all that these import.
"""

import re
from collections.abc import Iterable

from .checker import Checker, Snapshot
from .corrections import corrected
from .disk_view import read_file
from .emit import declarations_of
from .errors import CheckError
from .file_options import option_faults
from .findings import Findings
from .global_files import may_be_global, roots_for
from .importers import ImportGraph

_UNION_OF_OBJECTS = re.compile(r"\} \| |\| \{")

# By kind and file.
Errors = dict[tuple[str, str], list[CheckError]]


class Excerpt:
    def __init__(
        self, checker: Checker, graph: ImportGraph, findings: Findings, edited: list[str]
    ) -> None:
        self.checker = checker
        self.graph = graph
        self.project = graph.project
        self.inputs = graph.inputs
        self.findings = findings
        self.edited = edited
        self.old = {file: self.inputs.contents[file] for file in edited}
        self.new = {file: read_file(file) or b"" for file in edited}
        self.by_kind = {"Semantic": findings.types, "Declaration": findings.declarations}
        self.known: Errors = {
            (kind, file): errors[file]
            for kind, errors in self.by_kind.items()
            for file in edited
            if file in errors
        }

    def take_edits(self) -> bool:
        """Updates the findings, if it is certain that the edits affect no other file."""
        found = self.findings
        if found.config or found.blocking or found.general:
            return False
        if found.quoting(self.edited) - self.new.keys() or not all(
            map(self._is_local, self.edited)
        ):
            return False
        errors = self._new_errors()
        for file in self.edited:
            del self.inputs.overlay[file]
        if errors is None:
            return False
        for (kind, file), own in errors.items():
            self.by_kind[kind][file] = own
        for file, data in self.new.items():
            self.inputs.replace(file, data)
            if file.endswith(self.project.component_extensions):
                found.notices[file] = option_faults(data)
        return True

    def _is_local(self, file: str) -> bool:
        """Whether the edit leaves the program the same files and globals, in the same order."""
        texts = self.old[file], self.new[file]
        if any(b"<reference" in data or self._may_be_global(file, data) for data in texts):
            return False
        before, after = (self.graph.outline_for(file, data) for data in texts)
        return before == after and not before.is_global and not file.endswith(".json")

    def _may_be_global(self, file: str, data: bytes) -> bool:
        is_component = file.endswith(self.project.component_extensions)
        return may_be_global(file, data, is_component=is_component)

    def _new_errors(self) -> Errors | None:
        self.inputs.overlay |= self.old
        before = self._open()
        loaded = before.ask("getSourceFileNames")
        self.findings.is_excerpt_futile = not self._has_all_globals(loaded)
        # The old texts must give the very errors that they gave in the whole program.
        if self.findings.is_excerpt_futile or self._errors(before) != self.known:
            return None
        declared = self._declarations(before)
        if None in declared:
            return None
        self.inputs.overlay |= self.new
        after = before.after_edits(self.edited)
        self.checker.retire(after)
        if (
            after.ask("getSourceFileNames") != loaded
            or after.errors("Syntactic", files=self.edited)
            or self._declarations(after) != declared
        ):
            return None
        errors = self._errors(after)
        changed = (each for key in errors if errors[key] != self.known[key] for each in errors[key])
        return None if _depend_on_file_order(changed) else errors

    def _open(self) -> Snapshot:
        found, project = self.findings, self.project
        if found.global_files is None:
            found.global_files = [
                file
                for file in found.files or []
                if file.startswith(self.inputs.unrecorded)
                or self._may_be_global(file, read_file(file) or b"")
            ]
        libraries = self.checker.tools.libraries
        files = [file for file in found.files or [] if not file.startswith(libraries)]
        roots = roots_for(found.global_files, files)
        self.inputs.overlay[project.excerpt_path] = project.excerpt_text(
            roots + self.edited
        ).encode()
        snapshot = self.checker.open(project.excerpt_path, self.inputs.handle)
        # If the whole program has to be opened after all, it shares the files that are parsed.
        self.checker.retire(snapshot)
        return snapshot

    def _has_all_globals(self, loaded: list[str]) -> bool:
        """Global declarations merge in the order of their files, so that must be the same."""
        wanted = set(self.findings.global_files or [])
        is_part = set(loaded) <= set(self.findings.files or [])
        return is_part and [file for file in loaded if file in wanted] == self.findings.global_files

    def _errors(self, snapshot: Snapshot) -> Errors:
        return {
            (kind, file): corrected(snapshot.errors(kind, files=[file]), self.project)
            for kind, file in self.known
        }

    def _declarations(self, snapshot: Snapshot) -> list[str | None]:
        return [declarations_of(file, self.project, snapshot) for file in self.edited]


def _depend_on_file_order(errors: Iterable[CheckError]) -> bool:
    """A message lists unnamed object types in the order of their files, which may differ here."""
    return any(
        _UNION_OF_OBJECTS.search(each.message) or _depend_on_file_order(each.related_information)
        for each in errors
    )
