"""Checks the projects of one run, and can do so again as files change."""

import re
from collections.abc import Callable

from .cache import ResultCache
from .check import ProjectCheck
from .checker import Checker
from .disk_view import READ, DiskView, is_installed
from .errors import CheckError, ordered
from .inputs import Inputs
from .plan import CheckPlan, PlanRequest
from .report import shown_path
from .selection import Selection
from .together import load_together

# The mapper looks for these itself, and TypeScript keeps what the mapper answered until it exits.
_COMPONENT_DECLARATIONS = re.compile(r"\.d\.\w+\.ts$|\.vue\.d\.ts$")


class CheckSession:
    def __init__(self, checker: Checker, request: PlanRequest) -> None:
        self.tools = checker.tools
        self.disk = DiskView()
        self.checker = checker
        self.cache: ResultCache | None = None
        self.selection: Selection | None = None
        # Called with each project once it has been checked.
        self.on_checked: Callable[[ProjectCheck], None] = lambda _: None
        # Whether a project is skipped if one that it refers to has errors.
        self.stops_on_errors = False
        # Whether errors kept some project's outputs from being written.
        self.skipped_outputs = False
        # Whether projects may be loaded at once. A watch needs to know what each one depends on.
        self.may_share = False
        self.replan(request)

    def replan(self, request: PlanRequest) -> None:
        self.request = request
        self.disk.refresh()
        self.plan = CheckPlan(request)
        # The files that the plan was made from.
        self.settings = Inputs(self.disk)
        for project in self.plan.projects.values():
            for path in project.tsconfig.chain + project.manifests:
                self.settings.read(path)
        self.checks = [
            ProjectCheck(project, self.checker, self.disk)
            for project in ([] if self.plan.faults else self.plan.checked)
            if project.has_sources or not project.references
        ]
        self._unrestored = set(self.checks)

    def files_of(self, check: ProjectCheck) -> list[str]:
        self._restore(check)
        return check.files()

    def check(self) -> list[CheckError]:
        errors = list(self.plan.faults)
        written: set[str] = set()
        failed: set[str] = set()
        checked: set[str] = set()
        # For each project, the files of other packages that it imports.
        borrowed: dict[ProjectCheck, set[str]] = {}
        unlisted = self._unlisted_files()
        for check in self.checks:
            related = {each.path for each in check.project.with_references()}
            if self.stops_on_errors and related & failed:
                continue
            self._restore(check)
            check.notice(check.inputs.changed(written))
            wanted = self.selection.affected(check) if self.selection else None
            if self.request.is_workspace:
                wanted = set(check.files()) if wanted is None else wanted
                borrowed[check] = {file for file in wanted if self._is_borrowed(file, check)}
                wanted -= borrowed[check] - (unlisted - checked)
                checked |= wanted
            found = self._check_project(check, wanted)
            written |= _with_folders(list(check.findings.outputs or {}))
            failed |= {check.project.path} if found else set()
            errors += found
        # A file that its own package's tsconfig leaves out is checked where it is imported.
        for check, files in borrowed.items():
            if files - checked:
                errors += self._check_project(check, files - checked)
                checked |= files
        if self.cache is not None:
            self.cache.close()
        return ordered(errors)

    def notices(self) -> list[str]:
        """Warnings about the options of the last check."""
        notices = {
            f"[vuebridge] {shown_path(file)}: {fault}"
            for check in self.checks
            for file, faults in check.findings.notices.items()
            for fault in faults
        }
        return self.plan.notices() + sorted(notices)

    def blocking_errors(self) -> list[CheckError]:
        """Those of the last check that kept it from looking at types, or may have hidden files."""
        findings = [check.findings for check in self.checks]
        kinds = [(each.config, each.blocking, each.general or []) for each in findings]
        return self.plan.faults + [error for each in kinds for errors in each for error in errors]

    def notice(self, paths: set[str] | None) -> bool:
        """Looks at these paths, or at all. Returns whether the last result may no longer hold."""
        self.disk.refresh()
        changes = [list(check.inputs.changed(paths)) for check in self.checks]
        moved = (path for each in changes for question, path in each if question != READ)
        if any(self.settings.changed(paths)) or any(map(_COMPONENT_DECLARATIONS.search, moved)):
            self.restart()
            return True
        for check, changed in zip(self.checks, changes, strict=True):
            check.notice(changed)
        return any(changes)

    def restart(self) -> None:
        self.checker.close()
        self.checker = Checker(self.tools, is_long_lived=True)
        self.replan(self.request)

    def all_inputs(self) -> list[Inputs]:
        return [self.settings, *(check.inputs for check in self.checks)]

    def _loads_at_once(self) -> bool:
        # What one project writes, the next may read.
        return self.may_share and not any(each.project.writes for each in self.checks)

    def _unlisted_files(self) -> set[str]:
        """Those that their own package leaves out, if every project's files are known already.

        Checking them along with the project that imports them spares loading that again.
        """
        if not (self.request.is_workspace and self._loads_at_once()):
            return set()
        borrowed: set[str] = set()
        own: set[str] = set()
        for check in self.checks:
            self._restore(check)
            if check.findings.files is None or check.edited:
                return set()
            for file in check.findings.files:
                (borrowed if self._is_borrowed(file, check) else own).add(file)
        return borrowed - own

    def _restore(self, check: ProjectCheck) -> None:
        if check not in self._unrestored:
            return
        checks = self.checks if self._loads_at_once() else [check]
        self._unrestored.difference_update(checks)
        if self.cache is not None:
            for each in checks:
                self.cache.restore(each)
        load_together(checks)

    def _check_project(self, check: ProjectCheck, wanted: set[str] | None) -> list[CheckError]:
        project = check.project
        if check.inputs.shared is not None:
            # Projects that were loaded together open no snapshot, which would free the last one.
            self.checker.release_retired()
        errors = [] if wanted == set() and self.selection else check.errors(wanted)
        # A tsconfig that cannot be read whole may have lost its `noEmit` or its `outDir`.
        is_held_back = check.findings.config or (errors and project.options.get("noEmitOnError"))
        if project.writes and is_held_back:
            self.skipped_outputs = True
        elif project.writes:
            errors += check.write()
        check.inputs.confirm()
        if project.writes:
            self.disk.refresh()
        if self.cache is not None:
            self.cache.save(check)
        self.on_checked(check)
        return errors

    def _is_borrowed(self, file: str, check: ProjectCheck) -> bool:
        if is_installed(file):
            return False
        package = self.plan.package_of(file)
        return package not in (None, self.plan.package_of(check.project.original))


def _with_folders(files: list[str]) -> set[str]:
    """The files and the folders above them, which writing may have created."""
    return {file.rsplit("/", depth)[0] for file in files for depth in range(file.count("/"))}
