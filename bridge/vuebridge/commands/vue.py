"""The project's own Vue."""

from vuebridge_compiler.files import Files
from vuebridge_compiler.script.types.configs import folders_above, join, read_json

from ..disk import DiskReader


def installed_vue(folder: str) -> str:
    """Its version, or nothing."""
    files = Files(DiskReader())
    manifests = (
        read_json(files, join(above, "node_modules/vue/package.json"))
        for above in folders_above(folder)
    )
    return next((str(each["version"]) for each in manifests if "version" in each), "")


def unsupported(version: str) -> str:
    """Why this version will not do, or nothing."""
    if not version or version.startswith(("3.5.", "2.7.")):
        return ""
    return f"Vue {version} is installed, but vuebridge compiles for Vue 3.5 and 2.7 only"
