"""Reads a MIPS file, with all that it includes."""

import codecs
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import MappingProxyType

from grader.intake.entries import Entry, disk_file
from grader.intake.submission import Lookup, Sources, read_source, require_modest
from grader.mips.includes import IncludeError, expand_includes
from grader.mips.job import Unit
from grader.mips.staff import by_name
from grader.support.text import is_wide

SUFFIXES = (".asm", ".s")

Provided = Mapping[str, str]
"""The texts of staff's sources, by their paths."""
NONE: Provided = MappingProxyType({})


def read_sources(
    main: Entry, lookup: Lookup, place: Path | None = None, provided: Provided = NONE
) -> Sources:
    """`lookup` finds the included files. An include that fails is no error until it is assembled."""
    sources = Sources(str(main.path), place or Path(main.origin))
    read_into(sources, main, lookup, provided)
    return sources


def read_into(sources: Sources, file: Entry, lookup: Lookup, provided: Provided) -> None:
    """Add one more file, with all that it includes."""

    def read(name: str) -> str | None:
        if name in provided and name != str(file.path):
            return provided[name]
        if name not in sources.originals and (entry := file if name == str(file.path) else lookup(name)):
            sources.originals[name] = read_source(entry)
            sources.origins.add(entry.origin)
            require_modest(sum(map(len, sources.originals.values())))
        return sources.text(name)

    with suppress(IncludeError):  # it comes again when the program is assembled
        expand_includes(str(file.path), read, partial(_stand_in, sources, provided))


def lookup_under(folder: Path) -> Lookup:
    """Finds anything in or under a person's own folder."""

    def lookup(name: str) -> Entry | None:
        # These are raised for a name that no file can have, and for a loop of links.
        with suppress(OSError, ValueError, RuntimeError):
            if (found := (folder / name).resolve()).is_relative_to(folder.resolve()):
                if not found.exists():  # Windows and macOS would find it in another letter case
                    (found,) = (
                        other for other in found.parent.iterdir() if other.name.lower() == found.name.lower()
                    )
                return disk_file(found, name) if found.is_file() and not found.is_symlink() else None
        return None

    return lookup


def read_own_file(path: Path, folder: Path, provided: Provided = NONE) -> Sources:
    """A person's own file, which may include anything in or under `folder`."""
    return read_sources(
        disk_file(path, *path.relative_to(folder).parts), lookup_under(folder), path, provided
    )


def unit_of(sources: Sources, name: str | None = None, provided: Provided = NONE) -> Unit:
    """The file `name`, or else the main one, with its includes in place. Raises IncludeError."""

    def read(path: str) -> str | None:
        return sources.text(path) if path in sources.originals else provided.get(path)

    return expand_includes(name or sources.name, read, partial(_stand_in, sources, provided))


def _stand_in(sources: Sources, provided: Provided, path: str) -> str | None:
    """Staff's files, and those that the assignment names, are found whatever folder an include says."""
    if wanted := by_name(path, sources.chosen):
        return sources.chosen[wanted]
    return by_name(path, provided)


def encoding_hints(sources: Sources) -> list[str]:
    """Advice on each file that the grader can read, but MARS's own window cannot."""
    return [
        f"{name} is read all the same, but MARS refuses its encoding. Save it as UTF-8 without a BOM"
        for name, data in sources.originals.items()
        if is_wide(data) or data.startswith(codecs.BOM_UTF8)
    ]
