"""Another plugin may put random text into a component, such as the ids of VitePress's code groups."""

from collections.abc import Callable

# What reached the Vue plugin for each component: see `tapTexts` in js-shim/tools/verify/outputs.js.
Texts = dict[str, str]


def random_texts(expected: Texts, actual: Texts, run_official: Callable[[], Texts]) -> Texts:
    """Those of `expected` that change from build to build, and that vuebridge must be given too.

    A text that changes only with the Vue plugin is not among them, since that is a difference.
    """
    if not _changed(expected, actual):
        return {}
    return _changed(expected, run_official())


def _changed(first: Texts, second: Texts) -> Texts:
    return {key: text for key, text in first.items() if second.get(key, text) != text}
