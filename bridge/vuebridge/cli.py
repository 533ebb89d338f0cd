"""The `vuebridge` command. Each subcommand is imported only when it runs, to start quickly."""

import gc
import signal
import sys
from argparse import ArgumentParser, ArgumentTypeError
from importlib import import_module

from .runtime import describe_build


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text} is not a positive whole number")
    return int(text)


def _describe_serve(parser: ArgumentParser) -> None:
    transport = parser.add_mutually_exclusive_group(required=True)
    transport.add_argument(
        "--stdio", action="store_true", help="serve the parent process, and end with it"
    )
    transport.add_argument(
        "--ws", action="store_true", help="serve any number of clients over a websocket"
    )
    add = parser.add_argument_group("with --ws").add_argument
    add("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    add("--port", type=int, default=0, help="the port to listen on (default: any free one)")
    add(
        "--connection-file",
        metavar="FILE",
        default="~/.vuebridge/daemon.json",
        help="where the address and the token go (default: %(default)s)",
    )
    add(
        "--idle",
        metavar="SECONDS",
        type=float,
        default=900,
        help="exit after this long without a client (default: %(default)s)",
    )


def _describe_compile(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="a component, or a folder to search")
    add("--out-dir", metavar="DIR", required=True, help="where the modules go")
    add("--production", action="store_true", help="compile for production")
    add("--ssr", action="store_true", help="compile for rendering on a server")
    add("--no-maps", action="store_true", help="write no source maps")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add(
        "--cache-dir",
        metavar="DIR",
        help="the cache's folder (default: node_modules/.cache/vuebridge)",
    )
    add(
        "--jobs",
        metavar="N",
        type=_count,
        help="how many processes to use (default: by cores and work)",
    )


def _describe_cache(parser: ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=["show", "clear"], default="show")
    parser.add_argument(
        "--cache-dir", metavar="DIR", help="the cache's folder (default: those under node_modules)"
    )


def main() -> None:
    parser = ArgumentParser(prog="vuebridge", description="Compiles Vue single-file components.")
    parser.add_argument("--version", action="version", version=describe_build())
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary, describe in (
        ("serve", "run the daemon that the bundler plugins talk to", _describe_serve),
        ("compile", "compile components to files", _describe_compile),
        ("cache", "show or clear this project's compile cache", _describe_cache),
    ):
        describe(commands.add_parser(name, help=summary, description=summary))
    for name, summary in (
        ("setup", "get Python ready ahead of time, as for Docker or CI"),
        ("doctor", "check Python, the build, Vue and the cache"),
    ):
        commands.add_parser(name, help=summary, description=summary)
    arguments = parser.parse_args()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        status = import_module(f"{__package__}.commands.{arguments.command}").run(arguments)
    except OSError as error:
        sys.exit(f"vuebridge: {error}")
    # Spares the collector a last walk over all that was cached.
    gc.freeze()
    sys.exit(status)
