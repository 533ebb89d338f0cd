"""Keeps each project's findings between runs, with every answer from the disk that led to them."""

import json
import os
from hashlib import sha256

import msgspec

from ..build import build_id
from ..engine.cache.store import Store
from ..engine.encoding import decode, encode
from ..project.user_cache import user_cache_folder
from .check import ProjectCheck
from .checker import Tools
from .disk_view import READ, digest, read_file
from .findings import Findings
from .inputs import Answers, Inputs
from .moving import forget_old_parents, project_home, survives_move, with_home


class SavedCheck(msgspec.Struct):
    answers: Answers
    findings: Findings
    # The digest of the answers that it shares with other projects, which are stored once.
    shared: str = ""


class ResultCache:
    """With `is_read` false, as for `--force`, results are only written."""

    def __init__(self, tools: Tools, *, is_read: bool = True) -> None:
        self.is_read = is_read
        self.store = Store(user_cache_folder())
        shim = sorted(entry.path for entry in os.scandir(tools.shim) if entry.is_file())
        manifests = [f"{tools.libraries}/../package.json", tools.manifest]
        self._versions = [
            build_id(),
            os.path.getsize(tools.checker),
            *(digest(read_file(file)) for file in manifests + shim),
        ]
        self._restored: dict[str, bytes] = {}
        # By their digest and their old and new home, the shared answers. None if they do not hold.
        self._shared: dict[tuple[str, str, str], Inputs | None] = {}
        self._shared_digests: dict[Inputs, str] = {}

    def restore(self, check: ProjectCheck) -> None:
        """Gives the check its last findings, and tells it what has changed since."""
        if not self.is_read or not _is_cacheable(check):
            return
        home, shared_key = self._identity(check)
        old_home = home
        data = self.store.get(shared_key + os.fsencode(home))
        if data is None and (latest := self.store.get(shared_key)):
            old_home = os.fsdecode(latest)
            data = self.store.get(shared_key + latest)
        if data is None:
            return
        saved = msgspec.convert(_moved(data, old_home, home), SavedCheck)
        inputs = check.inputs
        if saved.shared:
            inputs.shared = self._restore_shared(check, saved.shared, old_home, home)
            if inputs.shared is None:
                return
        inputs.answers, check.findings = saved.answers, saved.findings
        if old_home != home:
            forget_old_parents(inputs, old_home)
        changes = list(inputs.changed())
        for question, path in changes:
            if question == READ and (old := self.store.get(_text_key(inputs.answers[READ][path]))):
                inputs.contents[path] = old
        if old_home == home:
            self._restored[check.project.path] = data
        elif not survives_move(inputs, old_home, home):
            check.reset()
            return
        check.notice(changes)

    def save(self, check: ProjectCheck) -> None:
        errors = check.findings.config + check.findings.blocking
        if not _is_cacheable(check) or any(each.is_tool_failure for each in errors):
            return
        shared = self._save_shared(check.inputs.shared)
        data = encode(SavedCheck(check.inputs.answers, check.findings, shared))
        if data == self._restored.pop(check.project.path, None):
            return
        home, shared_key = self._identity(check)
        self.store.put(shared_key + os.fsencode(home), data)
        self.store.put(shared_key, os.fsencode(home))
        # After an edit, a file's old text shows whether its declarations have changed.
        for text in check.inputs.contents.values():
            if self.store.get(key := _text_key(digest(text))) is None:
                self.store.put(key, text)
        self.store.flush()

    def close(self) -> None:
        self.store.flush()
        self.store.close()

    def _restore_shared(
        self, check: ProjectCheck, name: str, old_home: str, home: str
    ) -> Inputs | None:
        key = name, old_home, home
        if key not in self._shared:
            self._shared[key] = None
            if data := self.store.get(_text_key(name)):
                inputs = check.new_inputs()
                inputs.answers = msgspec.convert(_moved(data, old_home, home), Answers)
                if old_home == home:
                    self._shared_digests[inputs] = name
                else:
                    forget_old_parents(inputs, old_home)
                is_same = not any(inputs.changed())
                if is_same and (old_home == home or survives_move(inputs, old_home, home)):
                    self._shared[key] = inputs
        return self._shared[key]

    def _save_shared(self, inputs: Inputs | None) -> str:
        if inputs is None:
            return ""
        if inputs not in self._shared_digests:
            data = encode(inputs.answers)
            self._shared_digests[inputs] = name = digest(data)
            self.store.put(_text_key(name), data)
        return self._shared_digests[inputs]

    def _identity(self, check: ProjectCheck) -> tuple[str, bytes]:
        """The project's home folder, and a key that is the same for a copy of it elsewhere."""
        project = check.project
        home = project_home(project.folder)
        parts = [
            self._versions,
            [check.tools.libraries, check.tools.shim],
            [json.loads(each.text(mapper_folder="")) for each in project.with_references()],
            [project.options, project.writes, project.keeps_native_names],
            [project.typescript_folder, project.typescript_version, project.pug_version],
        ]
        text = with_home(json.dumps(parts, sort_keys=True), home, "~", is_ascii=True)
        return home, b"typecheck " + sha256(text.encode()).digest()


def _moved(data: bytes, old_home: str, home: str) -> object:
    return decode(data if old_home == home else with_home(data.decode(), old_home, home).encode())


def _is_cacheable(check: ProjectCheck) -> bool:
    """Another content mapper reads what it likes, and we cannot record that."""
    return not check.project.other_mappers


def _text_key(text_digest: str) -> bytes:
    return b"typecheck text " + text_digest.encode()
