"""How this process runs the compiler: which build it is, and the stack and collector that it needs."""

import gc
import os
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


def run_compiler(work: Callable[[], Result]) -> Result:
    """Runs `work` on a stack that holds the deepest input that the limits allow, on any platform."""
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION, 10, 10)
    threading.stack_size(_STACK_BYTES)
    results: list[Result] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    thread.join()
    if errors:
        raise errors[0]
    return results[0]
