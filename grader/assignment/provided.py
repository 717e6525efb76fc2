"""Reads the files of staff's that lie beside assignment.yaml."""

import os
import posixpath
from collections.abc import Collection
from pathlib import Path

from grader.assignment.schema import CommonFile
from grader.support.document import Document, KeyPath
from grader.support.errors import suggest
from grader.support.files import visible_files

MAX_FILE_BYTES = 2 * 1024 * 1024


def plain_path(written: str) -> str:
    """With forward slashes, and no needless steps."""
    return posixpath.normpath(written.replace("\\", "/"))


def is_inside(folder: Path, path: str) -> bool:
    """Only what is in the assignment's folder goes into its exports."""
    return not path.startswith(("/", "../")) and os.path.isfile(folder / path)  # noqa: PTH113 (never raises)


def read_staff_file(document: Document, keys: KeyPath, path: str, submission: Collection[str]) -> bytes:
    """Raises AssignmentError at `keys` unless it is beside the assignment, and not named as a student's."""
    folder = document.path.parent
    if not is_inside(folder, path):
        present = [name.as_posix() for name in visible_files(folder) if name.suffix != ".yaml"]
        raise document.error(keys, f"there is no file '{path}' beside this one. {suggest(path, present)}")
    if posixpath.basename(path).lower() in (name.lower() for name in submission):
        raise document.error(keys, f"students hand in a file named as '{path}' is. Rename one of them")
    if (folder / path).stat().st_size > MAX_FILE_BYTES:
        raise document.error(keys, f"'{path}' is over the limit of {MAX_FILE_BYTES:,} bytes")
    return (folder / path).read_bytes()


def read_provided(document: Document, file: CommonFile) -> dict[str, bytes]:
    """By their paths from the assignment's folder."""
    paths = map(plain_path, file.provided)
    return {
        path: read_staff_file(document, ["provided", index], path, file.submission)
        for index, path in enumerate(paths)
    }
