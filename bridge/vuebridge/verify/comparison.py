"""Judges the recordings of each mode, prints what differs or was left out, and gives the exit code."""

import os
import re
from collections.abc import Iterable

from ..builds.discovery import BuildError
from ..builds.packages import dependency, package_of, provided
from ..builds.sandbox import Sandbox
from .report import ComponentVerdict, describe_left_out, describe_verdict, summarize
from .request import CANNOT_COMPARE, NOT_LISTED, ModeRuns, VerifyRequest

_BEFORE_VUE_2_7 = re.compile(r"vue-loader 15\.\d\..*")
_OLD_LOADER = """{} compiles with Vue 2.6's tools, whose code is not comparable with Vue 2.7's.
Install a newer one under another name, and pass that to `verify`:

  npm install -D official@npm:vue-loader@15
  npx vuebridge verify --official official"""


class Comparison:
    def __init__(
        self, sandbox: Sandbox, request: VerifyRequest, source: str, reached: Iterable[str]
    ) -> None:
        """`source` is a file of the official package, and the build needs what is in `reached`."""
        # Printed after the summary.
        self.notes: list[str] = []
        self.compared: set[str] = set()
        # Whether the build may need a component that was not compared.
        self.has_gap = False
        self.has_unlisted = False
        self._summaries: list[str] = []
        self._sandbox = sandbox
        self._full = request.full
        self._reached = set(reached)
        official = package_of(source)
        if _BEFORE_VUE_2_7.fullmatch(str(official)):
            raise BuildError(_OLD_LOADER.format(official))
        vue = provided("vue", os.getcwd()) or dependency("vue", os.path.dirname(source))
        self._versions = {each.name: each.version for each in (official, vue) if each}
        release = vue.version if vue else "of an unknown version"
        print(f"Comparing {official} (-) with vuebridge (+), on Vue {release}.\n", flush=True)

    def add(self, mode: str, runs: ModeRuns) -> None:
        files = sorted(runs.expected.keys() | runs.actual.keys())
        errors = {each.get("error") for each in runs.expected.values()}
        if len(runs.expected) > 1 and len(errors) == 1 and (error := errors.pop()):
            raise BuildError(f"The official package fails on every component:\n{error}")
        components = [_recordings_of(file, runs) for file in files]
        job = {"components": components, "versions": self._versions}
        verdicts: list[ComponentVerdict] = self._sandbox.task("verify/verdict.js", job)
        for file, verdict in zip(files, verdicts, strict=True):
            kind = verdict["kind"]
            if kind != "same" and (self._full or kind != "harmless"):
                print(
                    describe_verdict(file, mode, verdict, full=self._full), end="\n\n", flush=True
                )
            self.has_unlisted |= kind == "unlisted"
            self.has_gap |= kind == "unchecked" and mode == "production" and file in self._reached
        if all(verdict["kind"] == "unchecked" for verdict in verdicts):
            raise BuildError(f"No component could be compared for {mode}.")
        self.compared.update(files)
        self._summaries.append(summarize(mode, verdicts))

    def leave_out(self, files: list[str], reason: str) -> None:
        """Names those of `files` that were not compared in any mode."""
        if left := [file for file in files if file not in self.compared]:
            self.has_gap |= not self._reached.isdisjoint(left)
            self.notes.append(describe_left_out(left, reason, full=self._full))

    def finish(self) -> int:
        if not self._summaries:
            raise BuildError("No component could be compared.")
        print("\n".join([*self._summaries, "", *self.notes]).rstrip(), flush=True)
        return NOT_LISTED if self.has_unlisted else CANNOT_COMPARE if self.has_gap else 0


def _recordings_of(file: str, runs: ModeRuns) -> dict[str, object]:
    actual = runs.actual.get(file)
    return {
        "expected": runs.expected.get(file),
        "actual": actual,
        "unfixed": runs.unfixed.get(file) if actual and actual["fixes"] else actual,
        "byDefault": runs.with_defaults.get(file),
    }
