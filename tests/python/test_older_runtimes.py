"""Early patch releases of Vue 3.5 get the code that their own compiler made."""

import pytest
from helpers import main_code


@pytest.mark.parametrize(
    ("template", "ssr", "last_old", "old", "new"),
    [
        (
            '<slot v-if="a"/>',
            False,
            39,
            '"default", { key: 0 })',
            '"default", {}, undefined, undefined, 0)',
        ),
        (
            '<p><input type="checkbox" true-value="y" v-model="a"></p>',
            True,
            46,
            '_ssrLooseEqual(_ctx.a, "y")',
            "_ssrRenderDynamicModel(",
        ),
        ("<p/>", True, 17, '"--', '":--'),
    ],
)
def test_output_follows_the_version(template, ssr, last_old, old, new):
    source = f"<template>{template}</template><style>p {{ top: v-bind(a) }}</style>"
    before, after = (
        main_code(source, ssr=ssr, vueVersion=f"3.5.{patch}") for patch in (last_old, last_old + 1)
    )
    assert (old in before, new in before, old in after, new in after) == (True, False, False, True)
