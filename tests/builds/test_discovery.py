import json

import pytest
from vuebridge.builds.discovery import builds_in
from vuebridge.builds.packages import provided


@pytest.fixture
def builds(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def found(files, **manifest):
        (tmp_path / "package.json").write_text(json.dumps(manifest), "utf-8-sig")
        for name in files:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
        return builds_in(tmp_path)

    return found


@pytest.mark.parametrize(
    ("files", "scripts", "names"),
    [
        ([], {"build": "vite build --config gone.js"}, []),
        (["vite.config.ts", "vitest.config.ts"], {}, ["vite.config.ts"]),
        (["nuxt.config.ts", "vite.config.ts"], {}, ["nuxt build"]),
        ([".vitepress/config.ts", "vite.config.ts"], {}, []),
        (["rsbuild.config.ts"], {}, ["rsbuild build"]),
        (["webpack.mix.js"], {}, ["Laravel Mix"]),
        (["vite.config.js", "vue.config.js"], {}, ["vite.config.js"]),
        (
            ["vite.config.js"],
            {"docs": "vitepress build docs && deploy", "docs:dev": "vitepress dev docs"},
            ["vite.config.js", "vitepress build docs"],
        ),
        (
            ["my app.js", "b.js", "dev.js"],
            {
                "pack": "webpack -c b.js; webpack serve -c dev.js",
                "build:dev": "webpack --config=dev.js",
                "build": "lint && npx webpack --config 'my app.js'",
            },
            ["my app.js", "b.js"],
        ),
    ],
)
def test_the_builds_of_a_folder(builds, files, scripts, names):
    assert [each.name for each in builds(files, scripts=scripts)] == names


def test_a_config_gets_what_the_build_script_gives_it(builds, tmp_path):
    scripts = {
        "build:staging": "vite build web --mode staging",
        "build": "cross-env TARGET=web NODE_ENV=test SECRET=$A vp build web --mode prod"
        " --configLoader runner",
    }
    (build,) = builds(["web/vite.config.ts"], scripts=scripts)
    root = str(tmp_path / "web")
    assert build.vite_options == {"mode": "prod", "root": root, "configLoader": "runner"}
    assert build.variables == {"TARGET": "web"}


def test_vue_cli_gets_what_the_build_script_gives_it(builds):
    scripts = {"build": "A=1 vue-cli-service build --mode live app.js && deploy"}
    (build,) = builds(["vue.config.js"], scripts=scripts, dependencies={"@vue/cli-service": "5"})
    assert build.command == ("vue-cli-service", "build", "--mode", "live", "app.js")
    assert build.variables == {"A": "1", "VUE_CLI_MODE": "live"}


def test_a_package_that_only_a_framework_has_is_found(tmp_path):
    manifests = {
        ".": {"devDependencies": {"absent": "1", "nuxt": "4"}},
        "node_modules/nuxt": {"name": "nuxt", "dependencies": {"vue": "3"}},
        "node_modules/nuxt/node_modules/vue": {"name": "vue", "version": "3.5.1"},
    }
    for folder, manifest in manifests.items():
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / "package.json").write_text(json.dumps(manifest))
    assert str(provided("vue", str(tmp_path))) == "vue 3.5.1"
