"""Encodes a writer's marks as the `mappings` field of a version 3 source map."""

from typing import Final, final

from librt.strings import BytesWriter, isalnum
from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from .positions import LineIndex
from .text import is_word_char
from .writer import Writer

_BASE64: Final = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


@final
class Module:
    """Generated code. `mappings` is empty where no map was asked for."""

    def __init__(self, code: str, mappings: str) -> None:
        self.code = code
        self.mappings = mappings


@final
class SourceMapper:
    """Finishes the modules that come from one source text."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.lines: LineIndex | None = None

    def finish(self, out: Writer) -> Module:
        code = out.text()
        if len(out.marks) == 0:
            return Module(code, "")
        if self.lines is None:
            self.lines = LineIndex(self.source)
        return Module(code, _encode(code, out.marks, self.lines))


def _write_vlq(out: BytesWriter, value: i64) -> None:
    bits = value << 1 if value >= 0 else (-value << 1) | 1
    while bits > 31:
        out.append(u8(_BASE64[(bits & 31) | 32]))
        bits >>= 5
    out.append(u8(_BASE64[bits]))


@final
class _Segments:
    def __init__(self) -> None:
        self.out = BytesWriter()
        self.line_is_empty = True
        self.column: i64 = 0
        self.source_line: i64 = 0
        self.source_column: i64 = 0

    def add(self, column: i64, source_line: i64, source_column: i64) -> None:
        out = self.out
        if not self.line_is_empty:
            out.append(u8(ord(",")))
        _write_vlq(out, column - self.column)
        out.append(u8(ord("A")))
        _write_vlq(out, source_line - self.source_line)
        _write_vlq(out, source_column - self.source_column)
        self.line_is_empty = False
        self.column = column
        self.source_line = source_line
        self.source_column = source_column

    def next_line(self) -> None:
        self.out.append(u8(ord(";")))
        self.line_is_empty = True
        self.column = 0


def _encode(code: str, marks: vec[i64], lines: LineIndex) -> str:
    segments = _Segments()
    position: i64 = 0
    column: i64 = 0
    for index in range(0, len(marks), 3):
        start = marks[index]
        while position < start:
            char: i64 = ord(code[position])
            position += 1
            column += 2 if char > 0xFFFF else 1
            if char == 10:
                segments.next_line()
                column = 0
        source_line = lines.line(marks[index + 1])
        source_column = lines.column(source_line, marks[index + 1])
        end = start + marks[index + 2]
        if end == start:
            segments.add(column, source_line, source_column)
        # Copied text gets a segment at each word, and at its first visible character on each line.
        shift = source_column - column
        in_word = False
        needs_segment = True
        while position < end:
            char = ord(code[position])
            position += 1
            if char > 32:
                is_word = is_word_char(char) if char < 128 else isalnum(i32(char))
                if needs_segment or (is_word and not in_word):
                    segments.add(column, source_line, column + shift)
                    needs_segment = False
                in_word = is_word
                column += 2 if char > 0xFFFF else 1
            elif char == 10:
                segments.next_line()
                source_line += 1
                column = shift = 0
                in_word = False
                needs_segment = True
            else:
                in_word = False
                column += 1
    return segments.out.getvalue().decode("ascii")
