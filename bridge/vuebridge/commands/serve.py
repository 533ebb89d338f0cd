"""`vuebridge serve`."""

import signal
import sys
import threading
from argparse import Namespace

from ..runtime import run_compiler


def run(arguments: Namespace) -> int:
    if arguments.stdio:
        from ..stdio import serve_stdio

        # Ctrl-C ends the parent, and so the input; the cache is then saved before the exit.
        if not sys.stdin.isatty():
            signal.signal(signal.SIGINT, signal.SIG_IGN)
        return run_compiler(serve_stdio)

    from pathlib import Path

    from ..websocket import serve_websocket

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    path = Path(arguments.connection_file).expanduser()
    return run_compiler(
        lambda: serve_websocket(arguments.host, arguments.port, path, arguments.idle, stop)
    )
