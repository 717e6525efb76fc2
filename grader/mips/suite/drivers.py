"""Reads a part's driver."""

from collections.abc import Mapping

from grader.assignment.provided import is_inside, plain_path, read_staff_file
from grader.mips.includes import IncludeError, expand_includes
from grader.mips.names import names_in
from grader.mips.staff import Driver, by_name
from grader.mips.suite.schema import AssignmentFile
from grader.support.document import Document, KeyPath
from grader.support.errors import suggest
from grader.support.text import decode_text


def read_driver(
    document: Document, file: AssignmentFile, index: int, provided: Mapping[str, bytes]
) -> Driver:
    """That of the part at `index`. It may include any file in the assignment's folder."""
    section, folder = file.parts[index], document.path.parent
    keys: KeyPath = ["parts", index, "driver"]
    name = plain_path(section.driver or "")
    texts = {name: decode_text(read_staff_file(document, keys, name, file.submission))}
    if name in provided:
        raise document.error(keys, f"'{name}' is also provided to students. Take it out of `provided`")

    def find(path: str) -> str | None:
        return by_name(path, file.submission) or (
            None if is_inside(folder, path) else by_name(path, provided)
        )

    def read(path: str) -> str | None:
        if path in file.submission:
            return ""
        if is_inside(folder, path):
            texts[path] = decode_text(read_staff_file(document, keys, path, ()))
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
    libraries = {
        path: decode_text(read_staff_file(document, ["parts", index, "libraries"], path, file.submission))
        for path in map(plain_path, section.libraries)
    }
    replaces = tuple(section.replaces)
    return Driver(name, unit, section.hidden, replaces, texts | libraries, tuple(libraries.items()))
