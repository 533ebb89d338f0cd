"""What the commands make of their arguments and of `vuebridge.yaml`. A flag wins over a setting."""

import os
import sys
from argparse import Namespace

import msgspec
from vuebridge_compiler.options import Options, TemplateOptions

from ..disk import COMMAND_CACHE, portable, read_source
from ..finder import Finder
from ..protocol import Text
from ..settings import FoundSettings
from ..targets import installed_vue, unsupported, version_of_target


class UsageError(Exception):
    pass


def absolute(path: str, folder: str = "") -> str:
    return portable(os.path.abspath(os.path.join(folder, path)))


class Project:
    def __init__(self, arguments: Namespace, root: str = ".") -> None:
        self.arguments = arguments
        self.root = absolute(root)
        found = FoundSettings(self.root)
        self.settings = found.values
        self.folder = found.folder

    def finder(self, given: list[str]) -> Finder:
        paths = [absolute(path) for path in given] or [
            absolute(path, self.folder) for path in self.settings.paths
        ]
        for path in paths:
            if not os.path.exists(path):
                raise UsageError(f"{path} does not exist")
        return Finder(paths or [self.root], self.settings.exclude, self.folder)

    def options(self, near: str) -> Options:
        """`near` is the folder whose Vue counts."""
        version = installed_vue(near)
        target = self.arguments.target or self.settings.target
        if target is None and (problem := unsupported(version)):
            raise UsageError(problem)
        return Options(
            root=self.root,
            vue_version=version if target is None else version_of_target(target, version),
            template=msgspec.convert(msgspec.to_builtins(self.settings.template), TemplateOptions),
        )

    def cache_dir(self, default: str = COMMAND_CACHE) -> str | None:
        given, setting = self.arguments.cache_dir, self.settings.cache
        if self.arguments.no_cache or not (given or setting):
            return None
        if given:
            return absolute(given)
        return (
            absolute(setting, self.folder)
            if isinstance(setting, str)
            else absolute(default, self.root)
        )


def read_input(path: str, name_for_stdin: str) -> Text:
    if path == "-":
        return Text(absolute(name_for_stdin), sys.stdin.buffer.read().decode("utf-8", "replace"))
    if not os.path.isfile(path):
        raise UsageError(f"{path} is not a file")
    return Text(absolute(path), read_source(path))
