"""The tsconfigs that TypeScript 7 is given.

Each extends the project's own and has a path beside it, though it exists only in memory. So every
relative path and default means what it did, and TypeScript itself reports a mistake in the original.
"""

import json
import posixpath
import re
import sys
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

from vuebridge_compiler.emit.typescript.settings import KNOWN
from vuebridge_compiler.resolve.configs import as_strings, as_table, read_json
from vuebridge_compiler.source.paths import folders_above

from ..project.disk import portable
from .errors import CheckError
from .legacy import overrides_for, paths_from
from .plugins import PLUGIN_SETTINGS, ignored_plugins, markdown_extensions, plugin_settings
from .tsconfig import Tsconfig, reads_javascript

# TypeScript starts a mapper in its package's folder, so that must exist. Its package.json need not.
MAPPER_FOLDER = posixpath.dirname(portable(sys.executable))
_TYPESCRIPT = (".ts", ".tsx", ".mts", ".cts")
_JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs")
_OUTPUT_PLACES = ("outDir", "declarationDir", "sourceRoot", "mapRoot")


class PlanRequest(NamedTuple):
    tsconfigs: list[str]
    # Compiler options that win over a tsconfig's.
    options: dict[str, Any]
    # Whether the projects that these refer to are checked too.
    checks_references: bool = False
    # If not, nothing is written, and a referenced project is read from its sources.
    may_write: bool = True
    # If so, the tsconfigs are those of a workspace's packages.
    is_workspace: bool = False
    is_thorough: bool = False
    # Named files can be checked without one, with the default options.
    needs_tsconfig: bool = True
    # For a tsconfig, the files to check besides those that it includes.
    extra_files: Mapping[str, list[str]] = MappingProxyType({})


class PlannedProject:
    def __init__(self, tsconfig: Tsconfig, request: PlanRequest, *, is_checked: bool) -> None:
        self.original = original = tsconfig.path
        self.path = f"{original.removesuffix('.json')}.generated-by-vuebridge.json"
        self.excerpt_path = f"{self.path.removesuffix('.json')}.excerpt.json"
        self.folder = posixpath.dirname(original)
        self.tsconfig = tsconfig
        self._exists = tsconfig.files.read(original) is not None
        self.references: list[PlannedProject] = []
        # The package.json files that were looked for, to learn versions.
        self.manifests: list[str] = []
        self.typescript_folder, version = self.installed("typescript")
        self.typescript_version = version or (7,)
        self.pug_version = self.installed("pug")[1]
        self._files = request.extra_files.get(original, [])
        flagged = request.options if is_checked else {}
        if not request.may_write:
            flagged = flagged | {"noEmit": True}
        self.may_write = request.may_write
        given = _without_unset(self.tsconfig.compiler_options | flagged)
        self.overrides = flagged | overrides_for(given, self.typescript_version[0])
        if not is_checked:
            # TypeScript 7 would refuse to import a JSON file that a referenced project lists.
            self.overrides["resolveJsonModule"] = True
        self.writes = not given.get("noEmit")
        # A project that others refer to must also have declarations under TypeScript 7's names.
        self.keeps_native_names = request.checks_references or bool(given.get("composite"))
        self._place_outputs(given)
        if base_url := flagged.get("baseUrl", self.tsconfig.config.base_url):
            self.overrides["paths"] = paths_from(base_url, self.tsconfig.config)
        self.overrides["disableSourceOfProjectReferenceRedirect"] = request.may_write
        self.options = _without_unset(given | self.overrides)
        self.component_extensions = tuple(
            (as_strings(tsconfig.vue_options.get("extensions")) or [".vue"])
            + markdown_extensions(tsconfig)
        )
        own_mapper, self.other_mappers = self._mappers()
        self.mapper_options = (
            {key: value for key, value in tsconfig.vue_options.items() if key in KNOWN}
            | plugin_settings(tsconfig)
            | as_table(own_mapper.get("options"))
            | ({"thorough": True} if request.is_thorough else {})
        )
        self.faults = self._faults(request)

    @property
    def extensions(self) -> tuple[str, ...]:
        """Those of every file that could be in the program."""
        others = [
            name for each in self.other_mappers for name in as_strings(each.get("extensions"))
        ]
        return (*_TYPESCRIPT, *_JAVASCRIPT, ".json", *self.component_extensions, *others)

    @property
    def checked_extensions(self) -> tuple[str, ...]:
        """Those of the files that can have type errors."""
        javascript = _JAVASCRIPT if reads_javascript(self.options) else ()
        return (*_TYPESCRIPT, *javascript, *self.component_extensions)

    @property
    def has_sources(self) -> bool:
        return bool(self._files) or not self.tsconfig.is_solution()

    def loose_extensions(self) -> tuple[str, ...]:
        """Those of the files in whose JSDoc `object` means `any`. Outputs must keep their comments."""
        is_strict = self.options.get("noImplicitAny", self.options.get("strict", True))
        is_loose = (
            self.typescript_version < (7,) and reads_javascript(self.options) and not is_strict
        )
        return _JAVASCRIPT + self.component_extensions if is_loose and not self.writes else ()

    def ignored_options(self) -> set[str]:
        """The `vueCompilerOptions` that ask for something that we do not do. Plugins are named."""
        names = {key for key, value in self.tsconfig.vue_options.items() if value}
        return (names - KNOWN - PLUGIN_SETTINGS - {"plugins"}) | ignored_plugins(self.tsconfig)

    def text(self, more: dict[str, Any] | None = None, mapper_folder: str = MAPPER_FOLDER) -> str:
        """The JSON of the tsconfig at `path`, with `more` compiler options."""
        config = self.tsconfig.config
        mapper = {
            "package": mapper_folder,
            "extensions": self.component_extensions,
            "options": self.mapper_options,
        }
        table: dict[str, object] = {
            "extends": [self.original] if self._exists else [],
            "compilerOptions": self.overrides | (more or {}),
            "contentMappers": [mapper, *self.other_mappers],
        }
        if self.references:
            table["references"] = [{"path": each.path} for each in self.references]
        if not self._exists:
            table["files"] = self._files
        elif self._files:
            table["files"] = [*config.places("files"), *self._files]
            if config.value("files") is None and config.value("include") is None:
                table["include"] = ["**/*"]
        return json.dumps(table, indent=1)

    def excerpt_text(self, roots: list[str]) -> str:
        """The JSON of the tsconfig at `excerpt_path`, which starts from these files alone."""
        # A composite project must list every file.
        more = {"composite": False, "declaration": True} if self.options.get("composite") else {}
        return json.dumps(json.loads(self.text(more)) | {"files": roots, "include": []})

    def with_references(self) -> list["PlannedProject"]:
        """This project, and all that it refers to directly or through others."""
        found = [self]
        for project in found:
            found += [each for each in project.references if each not in found]
        return found

    def _place_outputs(self, given: dict[str, Any]) -> None:
        """Before TypeScript 6, the default `rootDir` was the folder that holds all the sources."""
        has_root = "rootDir" in given or bool(given.get("composite"))
        infers_root = self.typescript_version[0] < 6 and not has_root
        if infers_root:
            self.overrides["rootDir"] = folders_above(self.folder)[-1]
        # If so, `rootDir` has to be worked out once the program's files are known.
        self.finds_root = infers_root and self.writes and any(map(given.get, _OUTPUT_PLACES))
        if "outFile" in given and not self.writes:
            self.overrides["outFile"] = None

    def installed(self, package: str) -> tuple[str, tuple[int, ...]]:
        """The package's folder and version."""
        for above in folders_above(self.folder):
            folder = f"{above.rstrip('/')}/node_modules/{package}"
            self.manifests.append(f"{folder}/package.json")
            version = read_json(self.tsconfig.files, self.manifests[-1]).get("version")
            if isinstance(version, str):
                return folder, tuple(map(int, re.findall(r"\d+", version)))
        return "", ()

    def _mappers(self) -> tuple[dict[str, object], list[dict[str, object]]]:
        """The tsconfig's own entry for vuebridge, and its entries for other kinds of file."""
        given = self.tsconfig.config.value("contentMappers")
        entries = [as_table(each) for each in given] if isinstance(given, list) else []
        ours = [each for each in entries if each.get("package") == "vuebridge"]
        components = set(self.component_extensions)
        return (ours[0] if ours else {}), [
            each
            for each in entries
            if each not in ours and components.isdisjoint(as_strings(each.get("extensions")))
        ]

    def _faults(self, request: PlanRequest) -> list[CheckError]:
        """What keeps the check from starting."""
        if request.needs_tsconfig and not self._exists:
            return [CheckError(5083, f"Cannot read file '{self.original}'.")]
        if self.installed("vue")[1][:1] == (2,):
            return [CheckError(2307, "vuebridge typecheck needs Vue 3, and this is Vue 2.")]
        return []


class CheckPlan:
    def __init__(self, request: PlanRequest) -> None:
        self.request = request
        self.projects: dict[str, PlannedProject] = {}
        # The projects to check, each after those that it refers to.
        self.checked: list[PlannedProject] = []
        self.faults: list[CheckError] = []
        self._tsconfig = cache(Tsconfig)
        self._to_check = list(request.tsconfigs)
        for path in self._to_check:
            tsconfig = self._tsconfig(path)
            if request.checks_references or (request.is_workspace and tsconfig.is_solution()):
                self._to_check += set(tsconfig.config.references()) - set(self._to_check)
        self._packages = {posixpath.dirname(path) for path in request.tsconfigs}
        for path in request.tsconfigs:
            self._add(path, [])

    def package_of(self, file: str) -> str | None:
        """The folder of the nearest requested tsconfig above a file."""
        while file := file.rpartition("/")[0]:
            if file in self._packages:
                return file
        return None

    def notices(self) -> list[str]:
        names = sorted({name for each in self.checked for name in each.ignored_options()})
        notice = (
            f"[vuebridge] Not supported in vueCompilerOptions, and ignored: {', '.join(names)}."
        )
        return [notice] if names else []

    def _add(self, path: str, referrers: list[str]) -> PlannedProject:
        if path in referrers:
            cycle = "\n".join(referrers[referrers.index(path) :])
            text = f"Project references may not form a circular graph. Cycle detected: {cycle}"
            self.faults.append(CheckError(6202, text))
        if path in self.projects:
            return self.projects[path]
        is_checked = path in self._to_check
        project = self.projects[path] = PlannedProject(
            self._tsconfig(path), self.request, is_checked=is_checked
        )
        self.faults += project.faults
        for reference in project.tsconfig.config.references():
            project.references.append(self._add(reference, [*referrers, path]))
        if is_checked:
            self.checked.append(project)
        return project


def nearest_project(file: str, projects: list[PlannedProject]) -> PlannedProject:
    """The one whose folder is nearest above the file, or else the first."""
    holders = [each for each in projects if file.startswith(f"{each.folder}/")]
    return max(holders or projects[:1], key=lambda each: len(each.folder))


def _without_unset(options: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value is not None}
