"""Finds a folder's builds, from its configs and its scripts. No script is run, since it may deploy."""

import os
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..project.disk import portable
from .packages import NodePackage, dependency, package_at, provided

_EXTENSIONS = ("js", "mjs", "ts", "cjs", "mts", "cts")
_NOT_A_PRODUCTION_BUILD = re.compile(
    r"(?<![a-z])(?:dev|serve|start|watch|hot|test|e2e|analy[sz]|deploy|publish|release)"
)
_VARIABLE = re.compile(r"(?!NODE_(?:ENV|OPTIONS)=)(\w+)=([^$`]*)")
_VUE_CLI = "@vue/cli-service"


class BuildError(Exception):
    """A build cannot be found or run. The message is for the user."""


@dataclass(frozen=True)
class ProjectBuild:
    # What the user knows it by: a config's path, or a command.
    name: str
    # "vite" or "webpack"; empty for a tool that owns its config, and can only be run by `command`.
    bundler: str = ""
    # The module that exports the config.
    config: str = ""
    command: tuple[str, ...] = ()
    # Vite's `root`, `mode` and `configLoader`, and the environment variables, as a script gives them.
    vite_options: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)

    def job(self) -> dict[str, Any]:
        """What a task in Node needs to load the config."""
        job: dict[str, Any] = {"bundler": self.bundler, "config": self.config}
        if self.bundler == "vite":
            folder = os.path.dirname(self.config) or os.getcwd()
            job |= {"vite": _vite_entry(folder), "viteOptions": self.vite_options}
        return job


def _vite_entry(folder: str) -> str:
    """Follows the package's `exports`, since Vite+ has its own Vite, with another layout."""
    plus = dependency("vite-plus", folder)
    vite = plus and dependency("@voidzero-dev/vite-plus-core", plus.folder)
    vite = vite or provided("vite", plus.folder if plus else folder)
    if not vite:
        raise BuildError("Vite was not found. Install the project's packages.")
    target = vite.manifest["exports"]["."]
    while isinstance(target, dict):
        target = target.get("import") or target["default"]
    return f"{vite.folder}/{target}"


def config_in(folder: Path, stem: str) -> Path | None:
    files = (folder / f"{stem}.{extension}" for extension in _EXTENSIONS)
    return next((file for file in files if file.is_file()), None)


def from_command(*command: str) -> ProjectBuild:
    return ProjectBuild(shlex.join(command), command=command)


def from_config(file: Path, bundler: str = "") -> ProjectBuild:
    name, path = os.path.relpath(file), os.path.realpath(file)
    if file.stem in ("vue.config", "package"):
        made = _file_of(_VUE_CLI, "webpack.config.js", file)
        return ProjectBuild("Vue CLI", "webpack", made, ("vue-cli-service", "build"))
    if file.stem == "webpack.mix":
        made = _file_of("laravel-mix", "setup/webpack.config.js", file)
        return ProjectBuild("Laravel Mix", "webpack", made, ("mix", "--production"))
    if (bundler or ("webpack" if "webpack" in name else "vite")) == "vite":
        return ProjectBuild(name, "vite", path)
    command = ("webpack", "--config", path, "--mode", "production")
    return ProjectBuild(name, "webpack", path, command)


def _file_of(name: str, inside: str, config: Path) -> str:
    """Where the package is not installed, the path is one that will fail to load."""
    tool = dependency(name, config.parent)
    return f"{tool.folder if tool else config.parent / 'node_modules' / name}/{inside}"


def _commands_of(package: NodePackage) -> Iterator[list[str]]:
    """The words of each command in the production scripts: `build` first, then the plainest."""
    scripts = package.manifest.get("scripts", {})
    for name in sorted(scripts, key=lambda name: (name != "build", len(str(scripts[name])))):
        if not _NOT_A_PRODUCTION_BUILD.search(name):
            for command in re.split(r"[;&|]+", str(scripts[name])):
                yield shell_words(command)


def shell_words(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:
        # An operator inside quotes has cut the command short.
        return []


def _after(words: list[str], *programs: str) -> list[str] | None:
    """The arguments of the first of these programs that the words name."""
    return next((words[at + 1 :] for at, word in enumerate(words) if word in programs), None)


def _option(arguments: list[str], *names: str) -> str:
    words = [part for word in arguments for part in word.split("=", 1)]
    return (_after(words, *names) or [""])[0]


def _variables(words: list[str], arguments: list[str]) -> dict[str, str]:
    """What a command sets before its program's name."""
    before = (_VARIABLE.fullmatch(word) for word in words[: len(words) - len(arguments)])
    return {found[1]: found[2] for found in before if found}


def _from_script(words: list[str], folder: Path) -> ProjectBuild | None:
    vite, webpack = _after(words, "vite", "vp"), _after(words, "webpack", "webpack-cli")
    options = {}
    if vite and vite[0] == "build":
        bundler, arguments = "vite", vite
        options = {
            "mode": _option(vite, "--mode", "-m"),
            "configLoader": _option(vite, "--configLoader"),
        }
        if vite[1:] and (folder / vite[1]).is_dir():
            options["root"] = str(folder / vite[1])
    elif webpack is not None and "serve" not in webpack:
        bundler, arguments = "webpack", webpack
    else:
        return None
    named = _option(arguments, "--config", "-c")
    default = config_in(Path(options.get("root", folder)), f"{bundler}.config")
    file = folder / named if named else default
    if not file or not file.is_file():
        return None
    return replace(
        from_config(file, bundler),
        vite_options={name: value for name, value in options.items() if value},
        variables=_variables(words, arguments),
    )


def _from_vue_cli_script(words: list[str], folder: Path) -> ProjectBuild | None:
    arguments = _after(words, "vue-cli-service") or []
    if arguments[:1] != ["build"] or "--watch" in arguments:
        return None
    variables = _variables(words, arguments)
    # The webpack config that Vue CLI exports reads its mode from this.
    if mode := _option(arguments, "--mode"):
        variables["VUE_CLI_MODE"] = mode
    build = from_config(folder / "package.json")
    return replace(build, command=("vue-cli-service", *arguments), variables=variables)


def framework_build(folder: Path) -> ProjectBuild | None:
    """The build of a framework that imports the official plugin itself."""
    package = package_at(portable(str(folder)))
    if config_in(folder, "nuxt.config"):
        return from_command("nuxt", "build")
    if "@astrojs/vue" in package.dependencies and config_in(folder, "astro.config"):
        return from_command("astro", "build")
    uses = (_after(words, "vitepress") or [] for words in _commands_of(package))
    return next((from_command("vitepress", *each) for each in uses if each[:1] == ["build"]), None)


def builds_in(folder: Path) -> list[ProjectBuild]:
    """The main one comes first. Some may have no Vue plugin, which only loading them can tell."""
    framework = framework_build(folder)
    # A Vite config beside Nuxt's is for tests or for Vite+.
    if framework and framework.command[0] == "nuxt":
        return [framework]
    package = package_at(portable(str(folder)))
    found = [_from_script(words, folder) for words in _commands_of(package)]
    if _VUE_CLI in package.dependencies:
        found += [_from_vue_cli_script(words, folder) for words in _commands_of(package)]
        found.append(from_config(folder / "package.json"))
    for stem in ("vite.config", "webpack.config", "vue.config", "webpack.mix"):
        is_left_over = stem == "vue.config" and not dependency(_VUE_CLI, folder)
        only_adds = stem == "vite.config" and (folder / ".vitepress").is_dir()
        if (file := config_in(folder, stem)) and not (is_left_over or only_adds):
            found.append(from_config(file))
    for tool in ("rsbuild", "rspack"):
        if config_in(folder, f"{tool}.config"):
            found.append(from_command(tool, "build"))
    builds: dict[str, ProjectBuild] = {}
    for build in filter(None, [*found, framework]):
        builds.setdefault(build.config or build.name, build)
    return list(builds.values())
