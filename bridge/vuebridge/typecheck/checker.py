"""TypeScript 7's API server, which keeps programs in memory and asks us for every file."""

import os
import posixpath
import sys
from collections.abc import Sequence
from subprocess import PIPE, Popen
from typing import Any

import msgspec

from ..project.disk import portable
from ..rpc.jsonrpc import Client, Handler
from . import READER_VARIABLE
from .disk_view import QUESTIONS
from .errors import CheckError, errors_from


class Tools(msgspec.Struct, frozen=True):
    """What the shim has found for us."""

    # The path of TypeScript 7's executable.
    checker: str
    node: str
    # The folder js-shim/typecheck.
    shim: str
    # The bytes of memory that the machine or container has.
    memory: int

    @property
    def libraries(self) -> str:
        """The folder of the checker's `lib.*.d.ts` files."""
        return posixpath.dirname(portable(os.path.realpath(self.checker)))

    @property
    def helpers(self) -> str:
        """The declarations that every component's generated code refers to."""
        return f"{self.shim}/helpers.d.ts"

    @property
    def manifest(self) -> str:
        """The path of vuebridge's package.json."""
        return posixpath.normpath(f"{self.shim}/../../package.json")

    def own_paths(self, mapper_folder: str) -> tuple[str, ...]:
        """How the paths of our own files and the checker's start. A version stands for their text."""
        checker = posixpath.dirname(self.libraries)
        return f"{checker}/", f"{self.shim}/", self.manifest, f"{mapper_folder}/"

    def mapper_manifest(self) -> str:
        """The package.json through which TypeScript starts our content mapper."""
        python = [sys.executable, "-E", "-P", "-X", "utf8", "-m", "vuebridge.typecheck"]
        mapper = {"exec": [*python, "map", self.shim, self.node], "dynamicConfig": True}
        manifest = {
            "name": "vuebridge",
            "version": "1.0.0",
            "typescript": {"contentMapper": mapper},
        }
        return msgspec.json.encode(manifest).decode()

    def environment(self, *, is_long_lived: bool = False) -> dict[str, str]:
        """Most of what one check allocates stays alive, so it collects only when memory runs short."""
        tuning = {"GOGC": "200" if is_long_lived else "1600", "GOMEMLIMIT": str(self.memory // 2)}
        return tuning | dict(os.environ) | {READER_VARIABLE: "checker"}


def _use_disk(_question: str, _path: object) -> dict[str, str]:
    """For a call that is about no project, whose questions need no record."""
    return {"kind": "useOS"}


class Checker:
    """`is_long_lived` is for a checker that goes through many programs, and must free the old ones."""

    def __init__(self, tools: Tools, *, is_long_lived: bool = False, threads: int = 0) -> None:
        self.tools = tools
        self.is_long_lived = is_long_lived
        # More than four mostly repeat each other's work, and each needs its own memory.
        self.threads = threads or min(os.cpu_count() or 1, 4)
        minds_case = str(not os.path.exists(tools.checker.upper())).lower()
        words = ["--api", "--async", "--runExternalCode", f"--callbacks={','.join(QUESTIONS)}"]
        self._process = Popen(
            [tools.checker, *words, f"--useCaseSensitiveFileNames={minds_case}"],
            stdin=PIPE,
            stdout=PIPE,
            env=tools.environment(is_long_lived=is_long_lived)
            | ({"GOMAXPROCS": str(threads)} if threads else {}),
        )
        assert self._process.stdin is not None and self._process.stdout is not None
        self._client = Client(self._process.stdout, self._process.stdin)
        self._retired: list[Snapshot] = []
        self.call("initialize", None)

    def call(self, method: str, params: object, files: Handler = _use_disk) -> Any:
        """`files` answers TypeScript's questions about the disk."""
        return self.call_at_once(method, [params], files)[0]

    def call_at_once(self, method: str, calls: Sequence[object], files: Handler) -> list[Any]:
        try:
            return self._client.call_at_once(method, calls, files)
        except ConnectionError as error:
            raise OSError(f"TypeScript exited with status {self._process.wait()}.") from error

    def open(self, tsconfig: str, files: Handler) -> "Snapshot":
        number, handles = self._load([tsconfig], files)
        return Snapshot(self, files, number, handles[tsconfig])

    def open_together(self, tsconfigs: list[str], files: Handler) -> list["Snapshot"]:
        """Each project gets a snapshot without the others, so that releasing it frees its types."""
        number, handles = self._load(tsconfigs, files)
        snapshots = []
        for tsconfig in tsconfigs:
            changes = {"closeProjects": [each for each in tsconfigs if each != tsconfig]}
            reply = self.call("updateSnapshot", {"snapshot": number, "changes": changes}, files)
            snapshots.append(Snapshot(self, files, reply["snapshot"], handles[tsconfig]))
        self.call("release", {"snapshot": number})
        return snapshots

    def _load(self, tsconfigs: list[str], files: Handler) -> tuple[int, dict[str, int]]:
        """A new snapshot's number, and the handle of each project in it."""
        reply = self.call("createSnapshot", {"openProjects": tsconfigs}, files)
        self.release_retired()
        handles = {each.get("configFileName"): each["handle"] for each in reply["projects"]}
        return reply["snapshot"], handles

    def retire(self, snapshot: "Snapshot") -> None:
        """It is released after the next one opens, so that the two share their parsed files."""
        self._retired.append(snapshot)

    def release_retired(self) -> None:
        while self._retired:
            self._retired.pop().release()

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class Snapshot:
    """One project at one moment."""

    def __init__(self, checker: Checker, files: Handler, number: int, project: int) -> None:
        self.checker = checker
        self.files = files
        self.number = number
        self.address = {"snapshot": number, "project": project}

    def ask(self, method: str, **params: object) -> Any:
        return self.checker.call(method, self.address | params, self.files)

    def ask_each(self, method: str, questions: list[dict[str, object]]) -> list[Any]:
        answers: list[Any] = []
        requests = [{"method": method, "params": self.address | each} for each in questions]
        page: dict[str, object] = {"requests": requests}
        while len(answers) < len(requests):
            reply = self.checker.call("batchRequests", page, self.files)
            answers += [each.get("result") for each in reply["responses"]]
            page = {"requests": None, "continuationToken": reply.get("continuationToken")}
        return answers

    def errors(self, kind: str, **params: object) -> list[CheckError]:
        return errors_from(self.ask(f"get{kind}Diagnostics", **params))

    def after_edits(self, files: list[str]) -> "Snapshot":
        changes = {"fileNotifications": {"changed": files}, "ensurePrograms": True}
        params = {"snapshot": self.number, "changes": changes}
        reply = self.checker.call("updateSnapshot", params, self.files)
        return Snapshot(self.checker, self.files, reply["snapshot"], self.address["project"])

    def release(self) -> None:
        self.checker.call("release", {"snapshot": self.number})
