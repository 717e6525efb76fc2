"""Expands `.include` from a submission's own files, so that no engine reads a disk for source."""

import posixpath
from collections.abc import Callable, Iterator
from itertools import pairwise

from grader.engines.job import AssemblyProblem, Location, Unit
from grader.mips.tokens import tokenize

MAX_LINES = 100_000
MAX_DEPTH = 50

FileReader = Callable[[str], str | None]


class IncludeError(Exception):
    def __init__(self, location: Location, message: str) -> None:
        super().__init__(message)
        self.problem = AssemblyProblem(location, message)


def expand_includes(name: str, read: FileReader) -> Unit:
    """The file `name` with its includes in place. `read` gives None for a file that may not be read."""
    lines: list[str] = []
    origins: list[Location] = []
    for origin, line in _lines_of(name, read(name) or "", read, included=set(), depth=0):
        if len(lines) == MAX_LINES:
            raise IncludeError(origin, f"the program has more than the limit of {MAX_LINES:,} lines")
        lines.append(line)
        origins.append(origin)
    return Unit(tuple(lines), tuple(origins))


def _lines_of(
    spelling: str, text: str, read: FileReader, included: set[str], depth: int
) -> Iterator[tuple[Location, str]]:
    name = posixpath.normpath(spelling)
    for number, line in enumerate(text.removesuffix("\n").split("\n"), start=1):
        location = Location(name, number)
        target = _included_path(line)
        if target is None:
            yield location, line
            continue
        # MARS compares paths as they are spelled, and refuses a second use even when it is no recursion.
        path = posixpath.join(posixpath.dirname(spelling), target)
        if path in included or depth == MAX_DEPTH:
            raise IncludeError(location, f'"{target}" is included twice, which MARS refuses')
        included.add(path)
        content = read(posixpath.normpath(path))
        if content is None:
            raise IncludeError(location, f'cannot include "{target}": it is not one of the submitted files')
        yield from _lines_of(path, content, read, included, depth + 1)


def _included_path(line: str) -> str | None:
    if ".include" not in line.lower():
        return None
    tokens = tokenize(line)
    for directive, operand in pairwise(tokens):
        if directive.lower() == ".include" and operand.startswith('"'):
            return operand[1:-1].replace("\\", "/")
    return None
