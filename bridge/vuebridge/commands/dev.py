"""`vuebridge dev`: the companion of a dev server."""

import os
import sys
import time
from argparse import Namespace

from ..companion.components import WatchedService
from ..companion.guesses import vite_request
from ..companion.server import Companion
from ..disk import VITE_CACHE
from ..results import Json
from ..runtime import run_compiler, stop_on_signals
from ..terminal import counted, paint, print_diagnostics
from ..watch import Watch
from .batch import has_error
from .project import Project, UsageError

_ACTIONS = {
    "reload": ("reload", "yellow"),
    "rerender": ("re-render", "green"),
    "style": ("style swap", "green"),
    "none": ("no effect", "dim"),
}


def run(arguments: Namespace) -> int:
    if not os.path.isdir(arguments.root):
        raise UsageError(f"{arguments.root} is not a folder")
    # Bundlers name files by their real paths.
    project = Project(arguments, os.path.realpath(arguments.root))
    stop = stop_on_signals()
    request = vite_request(project.options(project.root), project.cache_dir(VITE_CACHE))
    daemon = project.settings.daemon
    start = time.monotonic()

    def on_ready(url: str, components: list[Json]) -> None:
        print_diagnostics([one for each in components for one in each["diagnostics"]], sys.stdout)
        print(
            f"Watching {counted(len(components), 'component')}, ready in {time.monotonic() - start:.1f} s."
        )
        print(f"Inspector: {paint(url, 'cyan', sys.stdout)}", flush=True)

    def work() -> int:
        service = WatchedService(Watch(project.finder([]), stop), request)
        companion = Companion(service, arguments.host or daemon.host, on_ready, _print_event)
        return companion.serve(daemon.port if arguments.port is None else arguments.port, stop)

    return run_compiler(work)


def _print_event(event: Json) -> None:
    what, style = (
        _ACTIONS[event["action"]] if event["kind"] == "changed" else (event["kind"], "cyan")
    )
    why = " ".join(reason["message"] for reason in event["reasons"])
    if has_error(event["diagnostics"]):
        what, style, why = "error", "red", ""
    parts = [
        (time.strftime("%H:%M:%S"), "dim"),
        (os.path.relpath(event["file"]), ""),
        (what, style),
        (f"{event['milliseconds']:.1f} ms", "dim"),
        (why, ""),
    ]
    print("  ".join(paint(text, style, sys.stdout) for text, style in parts if text))
    print_diagnostics(event["diagnostics"], sys.stdout)
    sys.stdout.flush()
