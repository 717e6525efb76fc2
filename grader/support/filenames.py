"""What people call their files of code."""

import re
from pathlib import PurePath, PurePosixPath

SOURCE_SUFFIXES = (".asm", ".s", ".c", ".h")
"""A file like this is somebody's work, whatever the assignment's language. It is never taken for clutter,
or replaced by a report."""

CANVAS_COPY = r"(?:-\d{1,3}|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
COPY_NUMBER = rf"(?: ?\(\d+\)|{CANVAS_COPY})"
"""What a browser or an LMS adds to a name that is taken. It may come between two suffixes."""
_NOTEPADS = re.compile(rf"(.+)(\.[a-z]+)({COPY_NUMBER}*)\.txt", re.IGNORECASE | re.DOTALL)


def plain_name(file: PurePath) -> PurePosixPath:
    """The file's name, without the .txt that Notepad adds."""
    if (match := _NOTEPADS.fullmatch(file.name)) and match[2].lower() in SOURCE_SUFFIXES:
        stem, suffix, copy = match.groups()
        return PurePosixPath(stem + copy + suffix)
    return PurePosixPath(file.name)


def suffix_of(file: PurePath) -> str:
    """In lower case, and without the .txt that Notepad adds."""
    return plain_name(file).suffix.lower()


def is_source(file: PurePath) -> bool:
    """Whether it is named as code is."""
    return suffix_of(file) in SOURCE_SUFFIXES
