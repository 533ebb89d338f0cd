"""`vuebridge doctor`: checks what a build in the current folder would rest on."""

import os
import platform
import sys
from argparse import Namespace

from ..disk import COMMAND_CACHE, VITE_CACHE, portable
from ..runtime import build_kind, describe_build
from .cache import describe, existing_caches
from .vue import installed_vue, unsupported


def run(_: Namespace) -> int:
    vue = installed_vue(portable(os.getcwd()))
    problem = unsupported(vue) if vue else "Vue was not found from here; install vue@3.5 or vue@2.7"
    advice = "; a C compiler and Python.h give a faster one" * (build_kind() == "interpreted")
    caches = existing_caches([VITE_CACHE, COMMAND_CACHE])
    print(f"Python  {platform.python_version()} at {sys.executable}")
    print(f"Build   {describe_build()}{advice}")
    print(f"Vue     {problem or vue}")
    for line in [f"{folder}: {describe(folder)}" for folder in caches] or ["none yet"]:
        print(f"Cache   {line}")
    return 1 if problem else 0
