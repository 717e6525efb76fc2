"""Reads a MIPS file, with all that it includes."""

import codecs
from contextlib import suppress
from pathlib import Path

from grader.intake.entries import Entry, disk_file
from grader.intake.submission import Lookup, Sources, read_source, require_modest
from grader.mips.includes import IncludeError, expand_includes
from grader.mips.job import Unit
from grader.support.text import wide_encoding


def read_sources(main: Entry, lookup: Lookup, place: Path | None = None) -> Sources:
    """`lookup` finds the included files. An include that fails is no error until it is assembled."""
    sources = Sources(str(main.path), place or Path(main.origin))

    def read(name: str) -> str | None:
        if name not in sources.originals and (entry := main if name == sources.name else lookup(name)):
            sources.originals[name] = read_source(entry)
            sources.origins.add(entry.origin)
            require_modest(sum(map(len, sources.originals.values())))
        return sources.text(name)

    with suppress(IncludeError):  # it comes again when the program is assembled
        expand_includes(sources.name, read)
    return sources


def read_own_file(path: Path, folder: Path) -> Sources:
    """A person's own file, which may include anything in or under `folder`."""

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

    return read_sources(disk_file(path, *path.relative_to(folder).parts), lookup, path)


def unit_of(sources: Sources) -> Unit:
    """The main file with its includes in place. Raises IncludeError."""
    return expand_includes(sources.name, sources.text)


def encoding_hints(sources: Sources) -> list[str]:
    """Advice on each file that the grader can read, but MARS's own window cannot."""
    return [
        f"{name} is read all the same, but MARS refuses its encoding. Save it as UTF-8 without a BOM"
        for name, data in sources.originals.items()
        if wide_encoding(data) or data.startswith(codecs.BOM_UTF8)
    ]
