"""`vuebridge check`: every diagnostic of a project, and no output."""

import json
import posixpath
import sys
from argparse import Namespace
from typing import NamedTuple

from msgspec.structs import replace
from vuebridge_compiler.options import Options

from ..disk import read_source
from ..protocol import CompileParams, Text
from ..results import Json, all_diagnostics
from ..service import Service
from ..terminal import counted, paint, print_diagnostics
from .batch import components_of, run_all
from .project import Project, absolute


class Check(NamedTuple):
    options: Options
    cache_dir: str | None

    def run(self, service: Service, file: str) -> list[Json]:
        params = CompileParams(
            file, read_source(file), options=self.options, snapshot="", cache_dir=self.cache_dir
        )
        result = json.loads(service.compile(params))
        template = result["template"]
        # An alias or another language needs the bundler; a file beside the component does not.
        if template and template["src"].startswith(".") and template["lang"] in ("", "html"):
            path = absolute(template["src"], posixpath.dirname(file))
            result = json.loads(
                service.compile(replace(params, html=Text(path, read_source(path))))
            )
        return all_diagnostics(result)


def run(arguments: Namespace) -> int:
    project = Project(arguments)
    files = components_of(project.finder(arguments.paths))
    options = replace(project.options(posixpath.dirname(files[0])), source_map=False)
    outcomes = run_all(Check(options, project.cache_dir()).run, files, arguments.jobs)
    # A fault in a shared type file is reported once.
    unique = {
        (each["file"], str(each["start"]), each["message"]): each
        for found in outcomes
        for each in found
    }
    diagnostics = list(unique.values())
    errors = sum(each["severity"] == "error" for each in diagnostics)
    warnings = len(diagnostics) - errors
    has_failed = errors > 0 or (arguments.strict and warnings > 0)
    if arguments.json:
        counts = {"components": len(files), "errors": errors, "warnings": warnings}
        print(json.dumps(counts | {"diagnostics": diagnostics}))
    else:
        print_diagnostics(diagnostics, sys.stdout)
        found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
        line = f"Checked {counted(len(files), 'component')}: {found}."
        print(paint(line, "red" if has_failed else "green", sys.stdout))
    return 1 if has_failed else 0
