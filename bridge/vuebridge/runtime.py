"""How this process runs the compiler: which build it is, and the stack and collector that it needs."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import TypeVar
from zlib import crc32

import vuebridge_compiler
from vuebridge_compiler.source import text

from . import VERSION

Result = TypeVar("Result")

_STACK_BYTES = 128 * 1024 * 1024
_RECURSION_LIMIT = 100_000
# A compile leaves no cycles; only type files that were replaced do.
_ALLOCATIONS_PER_COLLECTION = 200_000

_library_lock = threading.Lock()


def build_kind() -> str:
    return "interpreted" if text.__file__.endswith(".py") else "compiled"


def describe_build() -> str:
    return f"vuebridge {VERSION} ({build_kind()})"


def build_id() -> str:
    """Differs between any two builds whose output might, and not between copies of one."""
    checksum = 0
    for package in (vuebridge_compiler.__file__, __file__):
        for folder, _, names in sorted(os.walk(os.path.dirname(package))):
            for name in sorted(name for name in names if name.endswith(".py")):
                with open(os.path.join(folder, name), "rb") as file:
                    checksum = crc32(file.read(), checksum)
    return f"{VERSION}-{checksum:08x}"


def stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop


def run_compiler(work: Callable[[], Result]) -> Result:
    """For a process that does nothing else."""
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION, 10, 10)
    return _on_large_stack(work)


def run_for_library(work: Callable[[], Result]) -> Result:
    """Takes one caller at a time, and leaves the process's settings as they were."""
    with _library_lock:
        limit = sys.getrecursionlimit()
        sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
        try:
            return _on_large_stack(work)
        finally:
            sys.setrecursionlimit(limit)


def _on_large_stack(work: Callable[[], Result]) -> Result:
    """The stack holds the deepest input that the limits allow, on any platform."""
    results: list[Result] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=attempt, daemon=True)
    usual = threading.stack_size(_STACK_BYTES)
    try:
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    if errors:
        raise errors[0]
    return results[0]
