"""What a check has found out about one project."""

from collections.abc import Collection

import msgspec

from .errors import CheckError


class Findings(msgspec.Struct):
    """All that is known of a project. Whatever is None or absent has not been asked yet."""

    # The program's files, in TypeScript's order.
    files: list[str] | None = None
    # Those of them that may declare something global.
    global_files: list[str] | None = None
    # An excerpt has loaded those in another order, so the next one would fail too.
    is_excerpt_futile: bool = False
    config: list[CheckError] = []
    # Errors in syntax, or else in options. As in tsc, they keep types from being checked.
    blocking: list[CheckError] = []
    # Errors about no file, such as a missing global type.
    general: list[CheckError] | None = None
    types: dict[str, list[CheckError]] = {}
    declarations: dict[str, list[CheckError]] = {}
    # What is wrong with the options in a component's comments. These are not errors.
    notices: dict[str, list[str]] = {}
    # The digest of each file that was written, and the errors from writing them.
    outputs: dict[str, str] | None = None
    output_errors: list[CheckError] = []

    def quoting(self, files: Collection[str]) -> set[str]:
        """The files with an error whose notes quote lines of these, which an edit can move."""
        return {
            file
            for known in (self.types, self.declarations)
            for file, errors in known.items()
            for error in errors
            if any(note.file_name in files for note in error.related_information)
        }
