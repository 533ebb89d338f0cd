import json

import pytest
from helpers import run, write_files
from vuebridge import VERSION

GOOD = '<script setup lang="ts">const a = 1</script><template><p>{{ a }}</p></template><style scoped>p{top:0}</style>'


def listing(folder):
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def test_version():
    assert run("--version").stdout in (
        f"vuebridge {VERSION} ({kind})\n" for kind in ("compiled", "interpreted")
    )


@pytest.mark.parametrize("flags", [["--no-cache"], ["--jobs", "2"], []])
def test_compile_goes_on_past_a_bad_file(tmp_path, flags):
    files = {
        "a/Bad.vue": "<template>\n<p></template>",
        "b é/Good.vue": "\ufeff" + GOOD,
        "node_modules/Not.vue": "",
        "Pug.vue": '<template lang="pug">p</template>',
    }
    write_files(tmp_path / "src", files)
    for _ in range(2):
        done = run("compile", "src", "--out-dir", "out", *flags, cwd=tmp_path)
        assert done.returncode == 1
        assert "src/a/Bad.vue:2:1: error: <p> opens here" in done.stderr
        assert "needs-bundler" in done.stderr
        assert listing(tmp_path / "out") == [
            f"b é/Good.vue.{suffix}" for suffix in ("0.css", "0.css.map", "ts", "ts.map")
        ]
    assert json.loads((tmp_path / "out/b é/Good.vue.ts.map").read_text())["sources"] == [
        "../../src/b é/Good.vue"
    ]
    assert "p[data-v-" in (tmp_path / "out/b é/Good.vue.0.css").read_text()


@pytest.mark.parametrize(
    ("flag", "expected"),
    [("--production", "return (_ctx: any, _cache: any) =>"), ("--ssr", ".ssrRender = ")],
)
def test_modes(tmp_path, flag, expected):
    write_files(tmp_path, {"A.vue": GOOD})
    assert (
        run("compile", "A.vue", "--out-dir", "out", "--no-maps", flag, cwd=tmp_path).returncode == 0
    )
    assert listing(tmp_path / "out") == ["A.vue.0.css", "A.vue.ts"]
    assert expected in (tmp_path / "out/A.vue.ts").read_text()


def test_a_shorter_output_replaces_all_of_an_earlier_one(tmp_path):
    for text in ("long" * 1000, "short"):
        write_files(tmp_path, {"A.vue": f"<template>{text}</template>"})
        run("compile", "A.vue", "--out-dir", ".", cwd=tmp_path)
    assert "long" not in (tmp_path / "A.vue.js").read_text()


def test_a_file_of_the_user_is_never_replaced(tmp_path):
    write_files(tmp_path, {"A.vue": GOOD, "A.vue.ts": "mine"})
    done = run("compile", "A.vue", "--out-dir", ".", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "A.vue.ts").read_text()) == (1, "mine")
    assert "will not replace" in done.stderr


@pytest.mark.parametrize(
    ("path", "message"),
    [("missing", "does not exist"), ("empty", "no .vue file"), ("old", "Vue 2.7.16")],
)
def test_nothing_to_compile(tmp_path, path, message):
    write_files(
        tmp_path,
        {
            "empty/a.txt": "",
            "old/A.vue": GOOD,
            "old/node_modules/vue/package.json": {"version": "2.7.16"},
        },
    )
    done = run("compile", path, "--out-dir", "out", cwd=tmp_path)
    assert (done.returncode, message in done.stderr) == (2, True)
