"""Usage: in_process.py FOLDER. Compiles by calling the package, and writes nothing.

On Linux it prints its peak memory in MB.
"""

import sys
from pathlib import Path

from vuebridge.disk import read_source
from vuebridge.protocol import CompileParams
from vuebridge.results import standalone_result
from vuebridge.runtime import run_compiler
from vuebridge.service import Service


def compile_all() -> None:
    service = Service()
    for path in sorted(Path(sys.argv[1]).rglob("*.vue")):
        if path.is_file():
            params = CompileParams(str(path), read_source(str(path)), snapshot="")
            service.uncached(
                params, lambda component: standalone_result(component, service.library)
            )


run_compiler(compile_all)
status = Path("/proc/self/status")
if status.exists():
    print(int(status.read_text().partition("VmHWM:")[2].split()[0]) // 1024)
