"""Answers TypeScript's questions about the disk, and records each answer.

A check's result depends on nothing else, so it stays valid for as long as these answers stay the same.
"""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .disk_view import (
    IS_FILE,
    LIST,
    QUESTIONS,
    READ,
    REAL_PATH,
    DiskView,
    as_text,
    digest,
    is_installed,
    listing_digest,
    listing_of,
    read_file,
)
from .loose_jsdoc import with_loose_objects

# The record of an answer that changed while TypeScript was working. It never matches the disk.
UNSTABLE = "?"

# For each question, its answer by path, in `DiskView`'s short form.
Answers = dict[str, dict[str, str]]


class Inputs:
    """`extensions` are those of the files that could be in the program.

    Paths that start with one of `unrecorded` are our own and the checker's, which have versions.
    """

    def __init__(
        self, disk: DiskView, extensions: tuple[str, ...] = (), unrecorded: tuple[str, ...] = ()
    ) -> None:
        self.disk = disk
        self.extensions = extensions
        self.unrecorded = unrecorded
        self.answers: Answers = {question: {} for question in QUESTIONS}
        # More answers that the result depends on, if the project was loaded together with others.
        self.shared: Inputs | None = None
        # The contents of the project's own files, as TypeScript got them.
        self.contents: dict[str, bytes] = {}
        # What TypeScript gets in place of the disk's contents. These are not recorded.
        self.overlay: dict[str, bytes] = {}
        # For a path, the files to read in its place. The first that exists wins.
        self.substitutes: dict[str, list[str]] = {}
        # The endings of the files whose JSDoc must be read as an older TypeScript does.
        self.loose_extensions: tuple[str, ...] = ()
        # The files that TypeScript was left to read for itself.
        self._delegated: list[str] = []

    def handle(self, question: str, path: str) -> dict[str, Any]:
        """The reply to one of TypeScript's callbacks."""
        if question == READ:
            return self._contents_reply(path)
        if question == LIST:
            listing = listing_of(path, self.extensions)
            self._record(LIST, path, listing_digest(listing))
            return _value(listing)
        if question == REAL_PATH:
            return _value(self.ask(question, path) or path)
        return _value(
            (question == IS_FILE and path in self.overlay) or bool(self.ask(question, path))
        )

    def read(self, path: str) -> bytes | None:
        if path in self.overlay:
            return self.overlay[path]
        for substitute in self.substitutes.get(path, ()):
            if (data := self.read(substitute)) is not None:
                return data
        data = read_file(path)
        self._record(READ, path, digest(data))
        if data is not None and not is_installed(path) and path in self.answers[READ]:
            self.contents.setdefault(path, data)
        return data

    def ask(self, question: str, path: str) -> str:
        answer = self.disk.answer(question, path)
        self._record(question, path, answer)
        return answer

    def current(self, question: str, path: str) -> str:
        """What would be recorded now."""
        if question == LIST:
            return listing_digest(listing_of(path, self.extensions))
        return self.disk.answer(question, path)

    def changed(self, paths: Iterable[str] | None = None) -> Iterator[tuple[str, str]]:
        """Each question and path whose answer differs now. `paths` narrows it to those and their folders."""
        near = None if paths is None else {path.rstrip("/") for path in paths}
        for question, answers in self.answers.items():
            asked: Iterable[str] = answers
            if near is not None:
                folders = {path.rpartition("/")[0] for path in near} if question == LIST else set()
                asked = (near | folders) & answers.keys()
            for path in asked:
                if self.current(question, path) != answers[path]:
                    yield question, path

    def confirm(self) -> None:
        """Call once TypeScript has finished: it may have read another text than the one we recorded."""
        for path in self._delegated:
            if not self.disk.is_untouched(path):
                self._record(READ, path, UNSTABLE)
        self._delegated = []

    def recorded(self, question: str) -> Mapping[str, str]:
        """The answers to a question, with the shared ones."""
        shared = {} if self.shared is None else self.shared.answers[question]
        return ChainMap(self.answers[question], shared)

    def copy_from(self, other: "Inputs", question: str, path: str) -> None:
        self._record(question, path, other.answers[question][path])
        if question == READ:
            self.contents.setdefault(path, other.contents[path])

    def forget(self, path: str) -> None:
        self.answers[READ].pop(path, None)
        self.contents.pop(path, None)

    def replace(self, path: str, data: bytes) -> None:
        """Records a text that TypeScript got from the overlay, as if it had been read."""
        self.answers[READ][path] = digest(data)
        self.contents[path] = data

    def _contents_reply(self, path: str) -> dict[str, Any]:
        # Packages' declarations are most of the bytes, and sending them costs more than reading them.
        is_plain = path not in self.overlay and path not in self.substitutes
        if is_plain and is_installed(path) and path.endswith(("ts", ".json")):
            self.ask(READ, path)
            self._delegated.append(path)
            return {"kind": "useOS"}
        data = self.read(path)
        if data is None:
            return {"kind": "missing"}
        text = as_text(data)
        return _value(with_loose_objects(text) if path.endswith(self.loose_extensions) else text)

    def _record(self, question: str, path: str, answer: str) -> None:
        if path.startswith(self.unrecorded):
            return
        if self.answers[question].setdefault(path, answer) != answer:
            self.answers[question][path] = UNSTABLE


def _value(value: object) -> dict[str, Any]:
    return {"kind": "value", "value": value}
