"""What `vuebridge.yaml` may hold, and where it is found."""

import os
from typing import Annotated, Literal, NamedTuple

from msgspec import UNSET, Meta, UnsetType
from vuebridge_compiler.options import Delimiter, Settings
from vuebridge_compiler.script.types.configs import folders_above

FILE_NAME = "vuebridge.yaml"
Target = Literal["3", "2.7"]


class SettingsError(Exception):
    """Its message names the file and the place."""


class TemplateSettings(Settings, frozen=True):
    whitespace: Literal["condense", "preserve"] | UnsetType = UNSET
    comments: bool | UnsetType = UNSET
    delimiters: tuple[Delimiter, Delimiter] | UnsetType = UNSET
    hoist_static: bool | UnsetType = UNSET
    cache_handlers: bool | UnsetType = UNSET
    custom_elements: list[str] | UnsetType = UNSET


class CompileSettings(Settings, frozen=True):
    out_dir: str | None = None
    production: bool = False
    ssr: bool = False
    source_map: bool = True
    jobs: Annotated[int, Meta(gt=0)] | None = None


class DaemonSettings(Settings, frozen=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 0
    idle: Annotated[float, Meta(ge=0)] = 900


class ProjectSettings(Settings, frozen=True):
    target: Target | None = None
    paths: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    cache: bool | str = True
    template: TemplateSettings = TemplateSettings()
    compile: CompileSettings = CompileSettings()
    daemon: DaemonSettings = DaemonSettings()


class FoundSettings(NamedTuple):
    values: ProjectSettings
    # What paths in the file are relative to.
    folder: str
    # The file, if there is one, and the places where a new one would count instead.
    read: list[str]
    missing: list[str]


def find_settings(start: str) -> FoundSettings:
    """Looks in `start`, and in the folders above it as far as the nearest package."""
    folders = folders_above(start)
    is_package = [os.path.exists(f"{folder}/package.json") for folder in folders]
    missing: list[str] = []
    for folder in folders[: is_package.index(True) + 1 if any(is_package) else 1]:
        path = f"{folder.rstrip('/')}/{FILE_NAME}"
        if os.path.isfile(path):
            from .settings_file import read_settings

            return FoundSettings(read_settings(path), folder, [path], missing)
        missing.append(path)
    return FoundSettings(ProjectSettings(), start, [], missing)
