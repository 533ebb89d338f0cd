"""Checks one project, and after an edit checks again only what the edit can have changed."""

import posixpath
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .checker import Checker, Snapshot
from .corrections import corrected
from .disk_view import IS_FILE, READ, DiskView, digest, is_installed, read_file
from .emit import common_source_folder, declarations_of, with_usual_names, write_changed
from .errors import CheckError, errors_from
from .file_options import option_faults
from .findings import Findings
from .inputs import UNSTABLE, Inputs
from .legacy import is_about_referenced_types
from .libraries import library_substitutes
from .parallel import may_lack_global_type, type_errors
from .plan import MAPPER_FOLDER, PlannedProject
from .tsconfig import declaration_files, emits_declarations

if TYPE_CHECKING:
    from .importers import ImportGraph

# With more edited files than this, comparing their declarations costs more than it saves.
_MOST_EDITS = 100
# With fewer files of its own, most of a program is packages, which an excerpt must load too.
_FEWEST_FOR_EXCERPT = 1000


class ProjectCheck:
    def __init__(self, project: PlannedProject, checker: Checker, disk: DiskView) -> None:
        self.project = project
        self.checker = checker
        self.tools = checker.tools
        self.disk = disk
        # How many files have had their types checked, as opposed to taken from earlier findings.
        self.checked_count = 0
        self._snapshot: Snapshot | None = None
        self.reset()

    def reset(self) -> None:
        """Forgets everything, so that the next check starts from nothing."""
        self.close()
        self.findings = Findings()
        self.inputs = self.new_inputs()
        # The files whose text has changed since `findings` was true.
        self.edited: set[str] = set()
        self._graph: ImportGraph | None = None
        self._declared: dict[str, str | None] = {}

    def new_inputs(self) -> Inputs:
        project, tools = self.project, self.tools
        inputs = Inputs(self.disk, project.extensions, tools.own_paths(MAPPER_FOLDER))
        inputs.substitutes = library_substitutes(
            tools.libraries, f"{project.typescript_folder}/lib", project.typescript_version
        )
        inputs.loose_extensions = project.loose_extensions()
        return inputs

    def adopt(self, snapshot: Snapshot, shared: Inputs) -> None:
        """Takes a program that was loaded with others, and the answers that led to all of them."""
        self._snapshot, snapshot.files = snapshot, self.inputs.handle
        self.inputs.shared = shared
        self._survey(snapshot)

    def close(self) -> None:
        if self._snapshot is not None:
            self.checker.retire(self._snapshot)
        self._snapshot = None

    def notice(self, changes: Iterable[tuple[str, str]]) -> None:
        """Takes the answers that have changed. Anything but an edit of a source file resets the check."""
        for question, path in changes:
            if not self._is_edit(question, path) or len(self.edited) >= _MOST_EDITS:
                return self.reset()
            self.edited.add(path)
        return None

    def files(self) -> list[str]:
        found = self.findings
        program = found.files or []
        if self.edited and not found.general and may_lack_global_type(program, self.edited):
            found.general = None
        if self.edited and not self._take_edits_in_excerpt():
            self._take_edits()
        if self.findings.files is None:
            self._survey(self._open())
        return self.findings.files or []

    def errors(self, wanted: set[str] | None = None) -> list[CheckError]:
        """In tsc's stages, each only if the one before found nothing. `wanted` narrows the files."""
        files = [file for file in self.files() if wanted is None or file in wanted]
        found = self.findings
        errors = list(found.blocking)
        if not errors:
            if found.general is None and wanted is None:
                found.general = self._general_errors(files)
            self.checked_count += sum(file not in found.types for file in files)
            errors = found.general or self._by_file("Semantic", found.types, files)
        if not (errors or self.project.writes) and emits_declarations(self.project.options):
            errors = self._by_file("Declaration", found.declarations, files)
        return found.config + errors

    def write(self) -> list[CheckError]:
        """Writes the outputs, unless they are all there as they were last written."""
        found = self.findings
        written = found.outputs
        if written is None or any(digest(read_file(file)) != written[file] for file in written):
            reply = self._open().ask("emitToString")
            texts = {each["fileName"]: each["text"] for each in reply["outputFiles"] or []}
            texts = with_usual_names(texts, keeps_native=self.project.keeps_native_names)
            found.outputs = write_changed(texts)
            found.output_errors = corrected(errors_from(reply["diagnostics"]), self.project)
        return found.output_errors

    def affected_by(self, changed: Iterable[str]) -> set[str] | None:
        """The files whose errors can depend on these. None means all."""
        files = self.files()
        return self.graph().affected_by(changed, self._open(), files)

    def graph(self) -> "ImportGraph":
        if self._graph is None:
            # The parser is slow to load, and only edits need it.
            from .importers import ImportGraph

            self._graph = ImportGraph(self.project, self.inputs)
        return self._graph

    def _is_edit(self, question: str, path: str) -> bool:
        return (
            question == READ
            and not is_installed(path)
            and path in self.inputs.contents
            and self.inputs.answers[READ][path] != UNSTABLE
            and path in (self.findings.files or [])
            # These can be imported as JSON, and also steer how every other file is read.
            and posixpath.basename(path) != "package.json"
            and path not in self.project.tsconfig.chain
            and bool(self.inputs.current(IS_FILE, path))
        )

    def generated_files(self) -> dict[str, bytes]:
        """What TypeScript needs to open the project, besides what is on disk."""
        files = {each.path: each.text().encode() for each in self.project.with_references()}
        return files | {f"{MAPPER_FOLDER}/package.json": self.tools.mapper_manifest().encode()}

    def _open(self) -> Snapshot:
        if self._snapshot is None:
            overlay, project = self.inputs.overlay, self.project
            overlay |= self.generated_files()
            snapshot = self.checker.open(project.path, self.inputs.handle)
            if project.finds_root:
                root = common_source_folder(project, snapshot)
                overlay[project.path] = project.text({"rootDir": root}).encode()
                self.checker.retire(snapshot)
                snapshot = self.checker.open(project.path, self.inputs.handle)
            self._snapshot = snapshot
        return self._snapshot

    def _ask(self, kind: str, **params: object) -> list[CheckError]:
        return self._corrected(self._open().errors(kind, **params))

    def _general_errors(self, files: list[str]) -> list[CheckError]:
        if not may_lack_global_type(files, files):
            return []
        # Left to itself, TypeScript would check the files in a random order.
        self._open().errors("Semantic", files=files)
        return self._ask("Global")

    def _file_errors(self, kind: str, files: list[str]) -> list[CheckError]:
        if kind != "Semantic":
            return self._ask(kind, files=files)
        helpers = self.tools.helpers if self.tools.helpers in (self.findings.files or []) else None
        return self._corrected(type_errors(self._open(), files, self.inputs.overlay, helpers))

    def _corrected(self, errors: list[CheckError]) -> list[CheckError]:
        errors = corrected(errors, self.project)
        if self.project.typescript_version[0] >= 7:
            return errors
        sources = self.inputs.contents.values()
        return [each for each in errors if not is_about_referenced_types(each, sources)]

    def _survey(self, snapshot: Snapshot) -> None:
        """Asks all that is quick to answer."""
        found = self.findings
        known = set(found.files or [])
        found.files = files = snapshot.ask("getSourceFileNames") or []
        found.global_files = None
        found.config = self._ask("ConfigFileParsing")
        found.blocking = self._ask("Syntactic") or self._ask("Program")
        components = [file for file in files if file.endswith(self.project.component_extensions)]
        # The mapper looks for these in a process of its own, where nothing records it.
        for file in set(components) - known:
            for sibling in declaration_files(file):
                self.inputs.ask(IS_FILE, sibling)
        own = self.inputs.contents
        found.notices = {
            file: faults for file in components if (faults := option_faults(own.get(file, b"")))
        }

    def _by_file(
        self, kind: str, known: dict[str, list[CheckError]], files: list[str]
    ) -> list[CheckError]:
        if unknown := [file for file in files if file not in known]:
            errors = self._file_errors(kind, unknown)
            answers: dict[str, list[CheckError]] = {file: [] for file in unknown}
            for error in errors:
                answers.get(error.file_name, answers[unknown[0]]).append(error)
            known |= answers
        return [error for file in files for error in known[file]]

    def _take_edits_in_excerpt(self) -> bool:
        """After a restart from the cache, this spares loading the whole program."""
        if self._snapshot is not None or self.project.writes or self.findings.is_excerpt_futile:
            return False
        if sum(not is_installed(file) for file in self.findings.files or []) < _FEWEST_FOR_EXCERPT:
            return False
        from .excerpt import Excerpt

        self.inputs.overlay |= self.generated_files()
        excerpt = Excerpt(self.checker, self.graph(), self.findings, sorted(self.edited))
        if not excerpt.take_edits():
            return False
        self.checked_count += len(self.edited & self.findings.types.keys())
        self.edited = set()
        return True

    def _take_edits(self) -> None:
        edited, self.edited = sorted(self.edited), set()
        old_contents = {file: self.inputs.contents[file] for file in edited}
        old_files = self.findings.files or []
        # After a restart from the cache, the program from before the edits has to be loaded first.
        self.inputs.overlay |= old_contents
        before = self._open()
        old_declared = {file: self._declarations(file, before) for file in edited}
        for file in edited:
            del self.inputs.overlay[file], self._declared[file]
            self.inputs.forget(file)
            if self._graph is not None:
                self._graph.forget(file)
        self._snapshot = after = before.after_edits(edited)
        self.checker.retire(before)
        self._survey(after)
        files = self.findings.files or []
        if self.project.finds_root and set(files) != set(old_files):
            return self.reset()
        exporting = [
            file
            for file in edited
            if file not in files
            or old_declared[file] is None
            or old_declared[file] != self._declarations(file, after)
        ]
        affected: set[str] | None = set()
        if self._globals_differ(old_files, files, {file: old_contents[file] for file in exporting}):
            affected = None
        elif exporting:
            affected = self.affected_by(exporting)
        return self._invalidate(edited, affected)

    def _declarations(self, file: str, snapshot: Snapshot) -> str | None:
        if file not in self._declared:
            self._declared[file] = declarations_of(file, self.project, snapshot)
        return self._declared[file]

    def _globals_differ(self, old: list[str], new: list[str], edits: dict[str, bytes]) -> bool:
        """Whether global declarations were edited away, or came, went or moved with an import."""
        if any(self.graph().outline_for(file, data).is_global for file, data in edits.items()):
            return True
        if old == new:
            return False
        start = _common_length(old, new)
        end = _common_length(old[start:][::-1], new[start:][::-1])
        before, after = (
            list(filter(self.graph().is_global, files[start : len(files) - end]))
            for files in (old, new)
        )
        return before != after

    def _invalidate(self, edited: list[str], affected: set[str] | None) -> None:
        found = self.findings
        found.outputs = None
        if affected is None or found.general:
            found.general, found.types, found.declarations = None, {}, {}
            self._declared = {}
            return
        present = set(found.files or [])
        stale = {*edited, *affected, *found.quoting(edited)}
        for known in (found.types, found.declarations):
            for file in list(known):
                if file in stale or file not in present:
                    del known[file]
        for file in list(self._declared):
            if file not in present or (file in affected and file not in edited):
                del self._declared[file]


def _common_length(first: list[str], second: list[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))
