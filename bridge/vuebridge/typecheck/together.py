"""Loads several projects at once, so that TypeScript parses each file and asks each question only once.

It does not say which project a question is for. So the projects share one record of the answers,
and a change to any of those resets them all. Only what is surely a project's own is recorded apart.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable

from .check import ProjectCheck
from .disk_view import LIST, READ
from .inputs import Inputs


def load_together(checks: Iterable[ProjectCheck]) -> None:
    """Gives a snapshot to each check that has no findings, if another reads files in the same way."""
    groups: dict[object, list[ProjectCheck]] = defaultdict(list)
    for check in checks:
        project = check.project
        if check.findings.files is None and not project.other_mappers:
            reading = project.typescript_folder, project.extensions, project.loose_extensions()
            groups[reading].append(check)
    for group in groups.values():
        if len(group) > 1:
            _load(group)


def _load(checks: list[ProjectCheck]) -> None:
    checker, shared = checks[0].checker, checks[0].new_inputs()
    for check in checks:
        check.inputs.overlay |= check.generated_files()
        shared.overlay |= check.inputs.overlay
        # This records which folders its `include` lists.
        for project in check.project.with_references():
            checker.call("parseConfigFile", {"file": project.path}, check.inputs.handle)
    snapshots = checker.open_together([check.project.path for check in checks], shared.handle)
    shared.confirm()
    taken: set[tuple[str, str]] = set()
    for check, snapshot in zip(checks, snapshots, strict=True):
        own = _own_questions(check, snapshot.ask("getSourceFileNames") or [], shared)
        for question, path in own:
            check.inputs.copy_from(shared, question, path)
        taken.update(own)
        check.adopt(snapshot, shared)
    for question, path in taken:
        del shared.answers[question][path]


def _own_questions(check: ProjectCheck, files: list[str], shared: Inputs) -> list[tuple[str, str]]:
    """Its sources and its folders' listings. Another project that depends on one has it too."""
    listed = shared.answers[LIST]
    # Apart from `include`, only a search for global types lists a folder.
    folders = listed if check.project.options.get("typeRoots") else check.inputs.answers[LIST]
    return [
        *((LIST, each) for each in folders if each in listed and "/node_modules/" not in each),
        *(
            (READ, file)
            for file in files
            if file in shared.contents and posixpath.basename(file) != "package.json"
        ),
    ]
