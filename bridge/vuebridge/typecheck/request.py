"""Turns the command's flags into a session: which projects, and which of their files."""

import os
import posixpath

from ..project.disk import portable
from .cache import ResultCache
from .checker import Checker
from .errors import UsageError
from .flags import Flags, nearest_tsconfig
from .plan import PlanRequest, nearest_project
from .selection import Selection, changed_since
from .session import CheckSession
from .workspace import workspace_tsconfigs


def session_for(flags: Flags, checker: Checker) -> CheckSession:
    for file in flags.files:
        if not os.path.isfile(file):
            raise UsageError(f"{file} is not a file.")
    named = [portable(os.path.realpath(file)) for file in flags.files]
    selection = Selection(set(named)) if named else None
    if flags.changed_since:
        selection = changed_since(flags.changed_since)
        selection.files.update(named)
    session = CheckSession(checker, _request(flags, is_partial=selection is not None))
    session.selection = selection
    session.may_share = not flags.run.get("watch")
    session.stops_on_errors = flags.has("--stopbuildonerrors")
    if not (flags.has("--no-cache") or flags.run.get("watch")):
        session.cache = ResultCache(checker.tools, is_read=not flags.has("--force"))
    if named:
        _adopt_strays(session, named)
    return session


def _request(flags: Flags, *, is_partial: bool) -> PlanRequest:
    is_workspace = flags.has("--workspace")
    tsconfigs = flags.projects
    if is_workspace:
        tsconfigs = workspace_tsconfigs(portable(os.getcwd()))
    elif flags.files and not flags.run.get("project"):
        nearest = (nearest_tsconfig(posixpath.dirname(file)) for file in flags.files)
        tsconfigs = list(dict.fromkeys(each or flags.projects[0] for each in nearest))
    only_checks = is_partial or ((is_workspace or flags.has("--compare")) and not flags.builds)
    return PlanRequest(
        tsconfigs,
        flags.options,
        checks_references=flags.builds or (is_partial and not is_workspace),
        may_write=not only_checks,
        is_workspace=is_workspace,
        is_thorough=flags.has("--thorough"),
        needs_tsconfig=not flags.files or bool(flags.run.get("project")),
    )


def _adopt_strays(session: CheckSession, named: list[str]) -> None:
    """A named source file that no project includes is checked with the nearest project's options."""
    included = {file for check in session.checks for file in session.files_of(check)}
    extra: dict[str, list[str]] = {}
    projects = [check.project for check in session.checks]
    for file in named if projects else []:
        project = nearest_project(file, projects)
        if file not in included and file.endswith(project.checked_extensions):
            extra.setdefault(project.original, []).append(file)
    if extra:
        session.replan(session.request._replace(extra_files=extra))
