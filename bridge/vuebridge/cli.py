"""The `vuebridge` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import signal
import sys

from . import VERSION
from .runtime import build_kind, run_compiler


def _serve(arguments: argparse.Namespace) -> int:
    from .stdio import serve_stdio

    return serve_stdio()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="vuebridge", description="Compiles Vue single-file components."
    )
    parser.add_argument(
        "--version", action="version", version=f"vuebridge {VERSION} ({build_kind()})"
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="run the daemon that the bundler plugins talk to")
    serve.set_defaults(run=_serve)
    transport = serve.add_mutually_exclusive_group(required=True)
    transport.add_argument("--stdio", action="store_true", help="serve the parent process")
    return parser


def main() -> None:
    arguments = _parser().parse_args()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run_compiler(lambda: arguments.run(arguments)))
