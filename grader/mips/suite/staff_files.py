"""Reads the files that an assignment provides, and its drivers."""

import posixpath
from collections.abc import Collection, Mapping
from pathlib import Path

from grader.intake.submission import MAX_FILE_BYTES
from grader.mips.includes import IncludeError, expand_includes
from grader.mips.names import names_in
from grader.mips.staff import Driver, by_name
from grader.mips.suite.schema import AssignmentFile
from grader.support.document import Document, KeyPath
from grader.support.errors import suggest
from grader.support.files import visible_files
from grader.support.text import decode_text


def _plain_path(written: str) -> str:
    return posixpath.normpath(written.replace("\\", "/"))


def _is_inside(folder: Path, path: str) -> bool:
    """Only what is in the assignment's folder goes into its exports."""
    return not path.startswith(("/", "../")) and "\0" not in path and (folder / path).is_file()


def _read(document: Document, keys: KeyPath, path: str, submission: Collection[str]) -> bytes:
    folder = document.path.parent
    if not _is_inside(folder, path):
        present = [name.as_posix() for name in visible_files(folder) if name.suffix != ".yaml"]
        raise document.error(keys, f"there is no file '{path}' beside this one. {suggest(path, present)}")
    if by_name(path, submission):
        raise document.error(keys, f"students hand in a file named as '{path}' is. Rename one of them")
    if (folder / path).stat().st_size > MAX_FILE_BYTES:
        raise document.error(keys, f"'{path}' is over the limit of {MAX_FILE_BYTES:,} bytes")
    return (folder / path).read_bytes()


def read_provided(document: Document, file: AssignmentFile) -> dict[str, bytes]:
    """By their paths from the assignment's folder."""
    paths = map(_plain_path, file.provided)
    return {
        path: _read(document, ["provided", index], path, file.submission) for index, path in enumerate(paths)
    }


def read_driver(
    document: Document, file: AssignmentFile, index: int, provided: Mapping[str, bytes]
) -> Driver:
    """That of the part at `index`. It may include any file in the assignment's folder."""
    section, folder = file.parts[index], document.path.parent
    keys: KeyPath = ["parts", index, "driver"]
    name = _plain_path(section.driver or "")
    texts = {name: decode_text(_read(document, keys, name, file.submission))}
    if name in provided:
        raise document.error(keys, f"'{name}' is also provided to students. Take it out of `provided`")

    def find(path: str) -> str | None:
        return by_name(path, file.submission) or (
            None if _is_inside(folder, path) else by_name(path, provided)
        )

    def read(path: str) -> str | None:
        if path in file.submission:
            return ""
        if _is_inside(folder, path):
            texts[path] = decode_text(_read(document, keys, path, ()))
        return texts.get(path)

    try:
        unit = expand_includes(name, read, find)
    except IncludeError as error:
        assert error.problem.location
        where = f"{error.problem.location.file}:{error.problem.location.line}"
        advice = f"Students hand in {', '.join(file.submission)}"
        raise document.error(keys, f"{where}: {error}. {advice}") from None
    defined = names_in(unit.lines).defined
    for label in section.replaces:
        if label not in defined:
            raise document.error(
                ["parts", index, "replaces"], f"{name} has no '{label}'. {suggest(label, sorted(defined))}"
            )
    return Driver(name, unit, section.hidden, tuple(section.replaces), texts)
