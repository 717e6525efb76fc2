"""Staff's own sources: the files that they provide, and their drivers."""

import posixpath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from grader.mips.job import Unit
from grader.support.text import decode_text, is_wide


def by_name(path: str, names: Iterable[str]) -> str | None:
    """The one with this path, or else the only one with this file's name, in any folder and letter case."""
    name = posixpath.basename(path).lower()
    alike = [other for other in names if posixpath.basename(other).lower() == name]
    if path in alike:
        return path
    return alike[0] if len(alike) == 1 else None


@dataclass(frozen=True)
class Driver:
    """A program that tests a submission."""

    name: str
    unit: Unit
    """Where it includes a student's file, there is one empty line, whose origin has that file's name."""
    is_hidden: bool = False
    replaces: tuple[str, ...] = ()
    """The student's labels that are to mean the driver's own."""
    texts: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Its own, its libraries' and those of the files that it includes, by their paths in the assignment."""
    libraries: tuple[tuple[str, str], ...] = ()
    """The path and text of each file that can be linked with it, but is not provided."""

    def staff_sources(self, provided: Mapping[str, str]) -> dict[str, str]:
        """All that it can be linked with."""
        return {**dict(self.libraries), **provided}


def sources_among(files: Mapping[str, bytes]) -> dict[str, str]:
    """Any file can be included, whatever it is called. One that is not text is only data."""
    return {name: decode_text(data) for name, data in files.items() if 0 not in data or is_wide(data)}
