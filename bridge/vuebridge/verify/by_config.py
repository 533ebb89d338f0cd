"""Records both plugins by running the project's Vite or webpack config."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from ..builds.discovery import BuildError, ProjectBuild
from ..builds.packages import dependency
from ..builds.sandbox import Sandbox
from ..engine.terminal import counted
from .comparison import Comparison
from .random_texts import random_texts
from .request import (
    OURS,
    UNFIXED,
    WITH_DEFAULTS,
    ModeRuns,
    Variant,
    VerifyOutcome,
    VerifyRequest,
    is_vue2,
    name_of,
)

# By bundler, the official package's names for Vue 3 and for Vue 2.
_OFFICIAL = {
    "vite": (["@vitejs/plugin-vue"], ["@vitejs/plugin-vue2"]),
    "webpack": (["vue-loader"], ["@vue/vue-loader-v15", "vue-loader"]),
}
_KEEP_STATE_NOTE = (
    "Not compared: the code that `keepState` adds in development, which Vue does not have."
    " It compiles and parses."
)


class SeveralConfigs(Exception):
    """The file exports several webpack configs with a Vue loader, and only one can be run here."""


class _BuildReach(NamedTuple):
    """What a real build compiles."""

    files: list[str]
    has_entry: bool
    # Why the build stopped, so that there may be more files.
    failure: str | None
    seconds: float


def _official_name(build: ProjectBuild) -> str | None:
    """None if it is not installed here, as when a shared config imports its own copy."""
    names = _OFFICIAL[build.bundler][is_vue2()]
    return next((name for name in names if dependency(name, os.path.dirname(build.config))), None)


class _ConfigRecorder:
    def __init__(self, sandbox: Sandbox, build: ProjectBuild, request: VerifyRequest) -> None:
        self.sandbox = sandbox
        self.build = build
        self.timed = request.timed
        self.theirs: Variant = {
            "use": "official",
            "official": request.official or _official_name(build),
        }

    def _run(self, module: str, variant: Variant, mode: str, **job: object) -> Any:
        job |= {**self.build.job(), **variant, "mode": mode, "isVue2": is_vue2()}
        try:
            return self.sandbox.task(f"verify/{module}.js", job, self.build.variables)
        except BuildError as error:
            what = f"{self.build.name} could not be run for {mode} with {name_of(variant)}"
            raise BuildError(f"{what}. {error}") from error

    def reach(self, variant: Variant) -> _BuildReach:
        found = self._run("reach", variant, "production", isWhole=self.timed)
        if found.get("hasOthers"):
            raise SeveralConfigs
        return _BuildReach(
            found["files"], found["hasEntry"], found.get("failure"), found["seconds"]
        )

    def record(self, mode: str, files: list[str]) -> tuple[ModeRuns, str]:
        """Also gives a file of the official package."""

        def run(variant: Variant) -> Any:
            return {"texts": {}} | self._run(self.build.bundler, variant, mode, files=files)

        with ThreadPoolExecutor(1) as pool:
            official = pool.submit(run, self.theirs)
            # This comes first, so that the next run compares styles from the cache.
            with_defaults = run(WITH_DEFAULTS)["recordings"] if mode == "development" else {}
            ours = run(OURS)
        theirs = official.result()
        if texts := random_texts(theirs["texts"], ours["texts"], lambda: run(self.theirs)["texts"]):
            ours = run(OURS | {"texts": texts})
        actual = unfixed = ours["recordings"]
        if any(each["fixes"] for each in actual.values()):
            # Every file again, since other plugins may number the components that they meet.
            unfixed = run(UNFIXED | {"texts": texts})["recordings"]
        return ModeRuns(theirs["recordings"], actual, unfixed, with_defaults), theirs["source"]


def _note_reach(
    comparison: Comparison, reach: _BuildReach | None, before: _BuildReach | None
) -> None:
    """`before` is the official plugin's build, which is given if vuebridge's has failed."""
    if reach is None:
        comparison.notes.append("Left out: the components outside the named paths.")
    elif not reach.has_entry:
        comparison.notes.append("The build has no entry, so only the files on disk were compared.")
    elif reach.failure and before and not before.failure:
        comparison.has_unlisted = True
        comparison.notes.append(
            f"NOT LISTED: the build fails only with vuebridge.\n{reach.failure}"
        )
    elif reach.failure:
        comparison.has_gap = True
        gap = "The build fails with both plugins, so it may import more components:"
        comparison.notes.append(f"{gap}\n{reach.failure}")
    else:
        others = len(comparison.compared - set(reach.files))
        more = f"; also compared: {others} that it does not import" if others else ""
        compiled = counted(len(reach.files), "component")
        comparison.notes.insert(0, f"The build compiles {compiled}{more}.")


def verify_config(sandbox: Sandbox, build: ProjectBuild, request: VerifyRequest) -> VerifyOutcome:
    recorder = _ConfigRecorder(sandbox, build, request)
    before = recorder.reach(recorder.theirs) if request.timed else None
    reach = None if request.only else recorder.reach(WITH_DEFAULTS)
    if reach and reach.failure and reach.has_entry:
        before = before or recorder.reach(recorder.theirs)
    reached = reach.files if reach else []
    files = sorted({*reached, *request.named})
    runs, source = recorder.record(request.modes[0], files)
    comparison = Comparison(sandbox, request, source, reached)
    comparison.add(request.modes[0], runs)
    for mode in request.modes[1:]:
        comparison.add(mode, recorder.record(mode, files)[0])
    comparison.leave_out(files, "the plugin's `include` and `exclude` do not take them")
    if "development" in request.modes:
        comparison.notes.append(_KEEP_STATE_NOTE)
    _note_reach(comparison, reach, before)
    if before and reach and not before.failure and not reach.failure:
        return VerifyOutcome(comparison.finish(), (before.seconds, reach.seconds))
    return VerifyOutcome(comparison.finish())
