"""What people call their files of code."""

from pathlib import PurePath, PurePosixPath

SOURCE_SUFFIXES = (".asm", ".s", ".c", ".h")
"""A file like this is somebody's work, whatever the assignment's language. It is never taken for clutter,
or replaced by a report."""


def plain_name(file: PurePath) -> PurePosixPath:
    """The file's name, without the .txt that Notepad adds."""
    inner = PurePosixPath(file.stem)
    if file.suffix.lower() == ".txt" and inner.suffix.lower() in SOURCE_SUFFIXES:
        return inner
    return PurePosixPath(file.name)


def suffix_of(file: PurePath) -> str:
    """In lower case, and without the .txt that Notepad adds."""
    return plain_name(file).suffix.lower()


def is_source(file: PurePath) -> bool:
    """Whether it is named as code is."""
    return suffix_of(file) in SOURCE_SUFFIXES
