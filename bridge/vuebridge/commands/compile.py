"""`vuebridge compile`: components to files, ahead of time."""

import json
import os
import posixpath
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from vuebridge_compiler.options import Options

from .. import results
from ..disk import COMMAND_CACHE, portable, read_source
from ..protocol import CompileParams
from ..runtime import run_compiler
from ..service import Service
from .outputs import write_module
from .vue import installed_vue, unsupported

# With less than this to do, a worker takes longer to start than it saves.
_FILES_PER_WORKER = 300


class Job(NamedTuple):
    options: Options
    # The folder that `out_dir` mirrors.
    base: str
    out_dir: str
    cache_dir: str | None


class Outcome(NamedTuple):
    failures: int
    messages: list[str]


def run(arguments: Namespace) -> int:
    paths = [os.path.abspath(path) for path in arguments.paths]
    for path in paths:
        if not os.path.exists(path):
            print(f"vuebridge: {path} does not exist", file=sys.stderr)
            return 2
    files = list(dict.fromkeys(portable(file) for path in paths for file in _components(path)))
    if not files:
        print("vuebridge: no .vue file was found", file=sys.stderr)
        return 2
    options = Options(
        root=portable(os.getcwd()),
        vue_version=installed_vue(os.path.dirname(files[0])),
        production=arguments.production,
        debug=not arguments.production,
        devtools=not arguments.production,
        ssr=arguments.ssr,
        source_map=not arguments.no_maps,
    )
    if problem := unsupported(options.vue_version):
        print(f"vuebridge: {problem}", file=sys.stderr)
        return 2
    base = os.path.commonpath(
        [path if os.path.isdir(path) else os.path.dirname(path) for path in paths]
    )
    cache_dir = (
        None if arguments.no_cache else os.path.abspath(arguments.cache_dir or COMMAND_CACHE)
    )
    job = Job(options, portable(base), portable(os.path.abspath(arguments.out_dir)), cache_dir)
    failures = 0
    for outcome in _spread(job, files, arguments.jobs):
        failures += outcome.failures
        sys.stderr.writelines(outcome.messages)
    failed = f"; {failures} failed" if failures else ""
    print(
        f"Compiled {len(files) - failures} of {len(files)} components into {arguments.out_dir}{failed}."
    )
    return 1 if failures else 0


def _components(path: str) -> Iterator[str]:
    if not os.path.isdir(path):
        yield path
        return
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if name != "node_modules" and name != ".git")
        yield from (os.path.join(folder, name) for name in sorted(names) if name.endswith(".vue"))


def _spread(job: Job, files: list[str], jobs: int | None) -> list[Outcome]:
    count = (
        min(jobs, len(files)) if jobs else min(os.cpu_count() or 1, len(files) // _FILES_PER_WORKER)
    )
    if count < 2:
        return [_work(job, files)]
    from concurrent.futures import ProcessPoolExecutor

    # Neighbours stay together, since they tend to import the same types.
    shares = [
        files[len(files) * index // count : len(files) * (index + 1) // count]
        for index in range(count)
    ]
    with ProcessPoolExecutor(count - 1) as pool:
        others = pool.map(partial(_work, job), shares[1:])
        return [_work(job, shares[0]), *others]


def _work(job: Job, files: list[str]) -> Outcome:
    return run_compiler(lambda: _compile_all(job, files))


def _compile_all(job: Job, files: list[str]) -> Outcome:
    messages: list[str] = []
    failures = 0
    with closing(Service()) as service:
        for file in files:
            try:
                failures += not _compile_one(service, job, file, messages)
            except OSError as error:
                failures += 1
                messages.append(f"{error.filename}: error: {error.strerror}\n")
    return Outcome(failures, messages)


def _compile_one(service: Service, job: Job, file: str, messages: list[str]) -> bool:
    params = CompileParams(
        file, read_source(file), options=job.options, snapshot="", cache_dir=job.cache_dir
    )
    make = partial(results.standalone_result, library=service.library)
    if job.cache_dir is None:
        result = service.uncached(params, make)
    else:
        result = json.loads(service.cached(params, "standalone", make)[0])
    for each in result["diagnostics"]:
        place = (
            f"{os.path.relpath(each['file'])}:{each['start']['line']}:{each['start']['column'] + 1}"
        )
        sentence = f"{each['message']} {each['hint']}".rstrip()
        messages.append(
            f"{place}: {each['severity']}: {sentence} [{each['code']}]\n{each['frame']}\n\n"
        )
    target = posixpath.join(job.out_dir, file[len(job.base) :].lstrip("/"))
    for suffix, module in result["files"].items():
        write_module(target + suffix, module["code"], module["mappings"], file)
    return bool(result["files"])
