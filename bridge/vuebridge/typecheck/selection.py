"""`--changed` and named files: narrows a check to the files that some changes can affect."""

import os
import posixpath
import subprocess

from ..project.disk import portable
from .check import ProjectCheck
from .disk_view import READ
from .errors import UsageError
from .moving import LOCK_FILES

# A diff with such a line may have removed a declaration that every file could see.
_GLOBAL_DECLARATION = "declare[[:space:]]+(global|module)|export[[:space:]]+as[[:space:]]+namespace"


class Selection:
    def __init__(self, files: set[str], were_global: set[str] | None = None) -> None:
        self.files = files
        self.were_global = were_global or set()

    def affected(self, check: ProjectCheck) -> set[str] | None:
        """The project's files whose errors can depend on the selected ones. None means all."""
        project, program = check.project, set(check.files())
        sources = self.files & program
        for file in self.files:
            name = posixpath.basename(file)
            if name == "package.json":
                steers = file in check.inputs.recorded(READ)
            else:
                steers = file in check.inputs.answers[READ] and file not in program
            was_source = file.endswith(project.extensions) and not os.path.exists(file)
            if steers or was_source or name in LOCK_FILES:
                return None
        if sources & self.were_global:
            return None
        return check.affected_by(sources) if sources else set()


def changed_since(ref: str) -> Selection:
    """All that differs from where this branch left `ref`, whether it is committed or not."""
    root = portable(os.path.realpath(_git(".", "rev-parse", "--show-toplevel").rstrip("\r\n")))
    base = _git(root, "merge-base", "--end-of-options", ref, "HEAD").strip()

    def paths(*words: str) -> set[str]:
        return {f"{root}/{name}" for name in _git(root, *words).split("\0") if name}

    diff = ("diff", "--name-only", "--no-renames", "-z", base)
    edited = paths(*diff)
    untracked = paths("ls-files", "--others", "--exclude-standard", "-z")
    declarations = {file for file in edited if file.endswith(".d.ts")}
    return Selection(edited | untracked, declarations | paths(*diff, f"-G{_GLOBAL_DECLARATION}"))


def _git(folder: str, *words: str) -> str:
    try:
        done = subprocess.run(["git", *words], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError as error:
        raise UsageError("--changed needs git.") from error
    if done.returncode:
        reason = done.stderr.decode(errors="replace").strip()
        shallow = "No common commit was found. A shallow clone may need `git fetch --unshallow`."
        raise UsageError(f"--changed: {reason or shallow}")
    return os.fsdecode(done.stdout)
