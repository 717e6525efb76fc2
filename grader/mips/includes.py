"""Expands `.include` from a submission's own files, so that no engine reads a disk for source."""

import posixpath
from collections.abc import Callable, Iterator
from itertools import pairwise

from grader.mips.job import AssemblyProblem, Unit
from grader.mips.tokens import tokenize
from grader.support.location import Location

MAX_LINES = 100_000
MAX_DEPTH = 50
_TOO_LONG = f"the program has more than the limit of {MAX_LINES:,} lines"

FileReader = Callable[[str], str | None]


class IncludeError(Exception):
    """An `.include` cannot be expanded. `problem` is reported as an assembler's error would be."""

    def __init__(self, location: Location, message: str) -> None:
        super().__init__(message)
        self.problem = AssemblyProblem(location, message)


def expand_includes(
    name: str, read: FileReader, find: Callable[[str], str | None] = lambda path: None
) -> Unit:
    """The file `name` with its includes in place. `read` gives None for a file that may not be read.

    `find` gives the name of a file that stands in for an included path, if one does.
    """
    lines: list[str] = []
    origins: list[Location] = []
    for origin, line in _lines_of(name, read(name) or "", read, find, included=set(), depth=0):
        if len(lines) == MAX_LINES:
            raise IncludeError(origin, _TOO_LONG)
        lines.append(line)
        origins.append(origin)
    return Unit(tuple(lines), tuple(origins))


def without_includes(name: str, text: str) -> Unit:
    """The file as it is, for a dialect that has no `.include`. Raises IncludeError if it is too long."""
    name, lines = posixpath.normpath(name), text.removesuffix("\n").split("\n")
    if len(lines) > MAX_LINES:
        raise IncludeError(Location(name, MAX_LINES + 1), _TOO_LONG)
    return Unit.of((line, Location(name, number)) for number, line in enumerate(lines, start=1))


def _lines_of(
    spelling: str,
    text: str,
    read: FileReader,
    find: Callable[[str], str | None],
    included: set[str],
    depth: int,
) -> Iterator[tuple[Location, str]]:
    name = posixpath.normpath(spelling)
    for number, line in enumerate(text.removesuffix("\n").split("\n"), start=1):
        location = Location(name, number)
        target = included_path(line)
        if target is None:
            yield location, line
            continue
        _require_valid_tokens(line, location)
        # MARS compares paths as they are spelled, and refuses a second use even when it is no recursion.
        path = posixpath.join(posixpath.dirname(spelling), target)
        if path in included or depth == MAX_DEPTH:
            raise IncludeError(location, f'"{target}" is included twice, which MARS refuses')
        included.add(path)
        path = find(posixpath.normpath(path)) or path
        content = read(posixpath.normpath(path))
        if content is None and posixpath.normpath(path).startswith("../"):
            advice = "Copy it in beside the program, or run from (or hand in) the folder that holds both"
            raise IncludeError(
                location, f'cannot include "{target}": it is outside the program\'s folder. {advice}'
            )
        if content is None:
            raise IncludeError(
                location,
                f'cannot include "{target}": there is no such file in or under the program\'s folder',
            )
        yield from _lines_of(path, content, read, find, included, depth + 1)


def included_path(line: str) -> str | None:
    """As it is written, if the line is an `.include`."""
    if ".include" not in line.lower():
        return None
    tokens = tokenize(line)
    for directive, operand in pairwise(tokens):
        if directive.lower() == ".include" and operand.startswith('"'):
            return operand[1:-1].replace("\\", "/")
    return None


def _require_valid_tokens(line: str, location: Location) -> None:
    """No engine sees this line. MARS ignores whatever else is on it, unless it cannot read it."""
    from grader.mips.assembler.lexer import SourceError, scan

    try:
        scan(line)
    except SourceError as error:
        raise IncludeError(location, str(error)) from None
