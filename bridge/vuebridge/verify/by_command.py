"""Records both plugins inside the project's own build command."""

import json
import os
from collections import defaultdict
from functools import partial

from ..builds.discovery import BuildError, ProjectBuild
from ..builds.sandbox import Sandbox
from ..engine.terminal import counted
from .comparison import Comparison
from .random_texts import Texts, random_texts
from .request import (
    OURS,
    UNFIXED,
    ModeRuns,
    Recordings,
    Variant,
    VerifyOutcome,
    VerifyRequest,
    is_vue2,
    name_of,
)


class _CommandRecording:
    """One run of the command, read from the entries that `verify/command-observer.js` logs."""

    def __init__(self, sandbox: Sandbox, build: ProjectBuild, variant: Variant) -> None:
        job = {**variant, "isVue2": is_vue2()}
        try:
            run = sandbox.command(build, "verify/command-observer.js", job)
        except BuildError as error:
            raise BuildError(f"With {name_of(variant)}: {error}") from error
        # A process that was killed may have left half a line.
        lines = [line for log in run.logs for line in log.read_bytes().split(b"\n")[:-1]]
        entries = [json.loads(line) for line in lines]
        self.seconds = run.seconds
        self.source = next((each["source"] for each in entries if "source" in each), "")
        self.texts: Texts = {each["key"]: each["text"] for each in entries if "text" in each}
        self.fixes: dict[str, list[str]] = defaultdict(list)
        self.modes: dict[str, Recordings] = defaultdict(dict)
        for entry in entries:
            if "fixes" in entry:
                self.fixes[entry["file"]] += entry["fixes"]
            elif "id" in entry:
                path, mark, query = entry["id"].partition("?")
                file = os.path.normpath(path)
                blank = {"modules": {}, "fixes": self.fixes[file]}
                recording = self.modes[entry["mode"]].setdefault(file, blank)
                recording["modules"][mark + query] = entry["module"]


def verify_command(sandbox: Sandbox, build: ProjectBuild, request: VerifyRequest) -> VerifyOutcome:
    # One after another, since they share the project's output folders.
    run = partial(_CommandRecording, sandbox, build)
    theirs: Variant = {"use": "official", "official": request.official}
    expected = run(theirs)
    if not expected.source:
        raise BuildError(f"`{build.name}` ran no Vue plugin or loader.")
    reached = {file for recordings in expected.modes.values() for file in recordings}
    comparison = Comparison(sandbox, request, expected.source, reached)
    actual = run(OURS)
    if texts := random_texts(expected.texts, actual.texts, lambda: run(theirs).texts):
        actual = run(OURS | {"texts": texts})
    unfixed = run(UNFIXED | {"texts": texts}) if any(actual.fixes.values()) else actual
    missing = [mode for mode in request.modes if mode not in {*expected.modes, *actual.modes}]
    for mode in request.modes:
        if mode not in missing:
            runs = ModeRuns(expected.modes[mode], actual.modes[mode], unfixed.modes[mode], {})
            comparison.add(mode, runs)
    comparison.notes.append(f"The build compiles {counted(len(reached), 'component')}.")
    unreached = [file for file in request.named if file not in reached]
    comparison.leave_out(unreached, "the build does not import them")
    if missing:
        modes = " and ".join(missing)
        comparison.notes.append(f"Not compared: {modes}, which the command does not build.")
    return VerifyOutcome(comparison.finish(), (expected.seconds, actual.seconds))
