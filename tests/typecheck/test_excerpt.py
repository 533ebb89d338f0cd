"""A cached check loads only a part of the program for an edit that no other file can see."""

import json
import os
import shutil
from pathlib import Path

import pytest
from vuebridge.typecheck import command
from vuebridge.typecheck.checker import Checker, Tools
from vuebridge.typecheck.global_files import may_be_global, roots_for

ROOT = Path(__file__).parents[2]
OPTIONS = {"noEmit": True, "strict": True, "lib": ["es2018"], "types": []}
FILES = {
    "tsconfig.json": json.dumps({"compilerOptions": OPTIONS}),
    "node_modules/lib/index.d.ts": "export {}\ndeclare global { const fromLib: number }",
    "main.ts": "import 'lib'\nimport { size } from './edited'\nsize.toFixed()",
    "edited.ts": "export const size = 1\nfromLib.toFixed()",
}


@pytest.mark.parametrize(
    ("old", "new", "error", "is_local"),
    [
        ("toFixed", "trim", "edited.ts(2,9): error TS2339", True),
        ("= 1", "= ''", "main.ts(3,6): error TS2551", False),
        ("export", "import './absent'; export", "edited.ts(1,8): error TS2882", False),
    ],
)
def test_an_edit(tmp_path, monkeypatch, capsys, old, new, error, is_local):
    name = "tsc.exe" if os.name == "nt" else "tsc"
    checker = next((ROOT / "node_modules/@typescript").glob(f"typescript-*/lib/{name}"))
    shim = (ROOT / "js-shim/typecheck").as_posix()
    tools = Tools(str(checker), shutil.which("node"), shim, 2**32)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("vuebridge.typecheck.check._FEWEST_FOR_EXCERPT", 0)
    monkeypatch.setenv("VUEBRIDGE_CACHE_DIR", str(tmp_path / ".cache"))
    for file, text in FILES.items():
        Path(file).parent.mkdir(parents=True, exist_ok=True)
        Path(file).write_text(text)
    assert command.run(tools, []) == 0

    opened, open_project = [], Checker.open
    monkeypatch.setattr(
        Checker, "open", lambda *args: opened.append(args[1]) or open_project(*args)
    )
    Path("edited.ts").write_text(FILES["edited.ts"].replace(old, new))
    for _ in ("checked", "cached"):
        command.run(tools, [])
        [line] = capsys.readouterr().out.splitlines()
        assert line.startswith(error)
    assert opened[-1].endswith(".excerpt.json") == is_local


@pytest.mark.parametrize(
    "text",
    [
        "declare const a: 1",
        "/*\nimport a from 'a'\n*/\ndeclare const a: 1",
        "declare namespace A {\nexport const a: 1\n}",
        "const a = `\nexport {}`",
        "import('a')\nimport A = B.C",
        "export {}\ndeclare module 'vue' {}",
        "export {}\nexport as namespace A",
        '/// <reference lib="dom" />\nexport {}',
    ],
)
def test_what_may_be_global(text):
    assert may_be_global("a.ts", text.encode(), is_component=False)


def test_a_module_is_not_global():
    assert not may_be_global("a.ts", b"/* a module */\nimport a from 'a'", is_component=False)


def test_a_package_is_entered_where_the_project_entered_it():
    inner, entry, later = (f"/node_modules/a/{name}.d.ts" for name in ("inner", "index", "later"))
    files = [inner, entry, "/main.ts", later, "/env.d.ts"]
    assert roots_for([inner, "/env.d.ts"], files) == [entry, inner, "/env.d.ts"]
