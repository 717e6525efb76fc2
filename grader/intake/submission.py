"""One student's work, read into memory."""

import codecs
import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from grader.intake.entries import Entry, NotGradableError, disk_file, needs_review
from grader.mips.includes import IncludeError, expand_includes
from grader.mips.job import Location, Unit
from grader.results.model import Receipt, Replacement
from grader.support.text import decode_text, wide_encoding

MAX_FILE_BYTES = 2 * 1024 * 1024
MAX_SOURCE_BYTES = 8 * 1024 * 1024
_DOCUMENTS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or Word file",
    b"\xd0\xcf\x11\xe0": "a Word file",
    b"{\\rtf": "a rich text file",
}

Lookup = Callable[[str], Entry | None]
"""Finds a file that may be included."""


@dataclass
class Sources:
    """A main file and whatever it includes."""

    name: str
    main: Path
    """Where that file is, if it is on a disk."""
    originals: dict[str, bytes] = field(default_factory=dict)
    origins: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    _lines: dict[str, list[str]] = field(default_factory=dict)

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.originals[self.name]).hexdigest()

    @property
    def digest(self) -> str:
        """Of every file's content. A new name for the main file leaves it as it was."""
        hashes = (hashlib.sha256(data).hexdigest() for data in self.originals.values())
        return (
            self.sha256 if len(self.originals) == 1 else hashlib.sha256("".join(hashes).encode()).hexdigest()
        )

    def unit(self) -> Unit:
        return expand_includes(self.name, self.text)

    def text(self, name: str) -> str | None:
        return decode_text(self.originals[name]) if name in self.originals else None

    def line(self, location: Location) -> str:
        if location.file not in self._lines:
            self._lines[location.file] = (self.text(location.file) or "").split("\n")
        lines = self._lines[location.file]
        return lines[location.line - 1] if location.line <= len(lines) else ""

    def encoding_hints(self) -> list[str]:
        return [
            f"{name} is read all the same, but MARS refuses its encoding. Save it as UTF-8 without a BOM"
            for name, data in self.originals.items()
            if wide_encoding(data) or data.startswith(codecs.BOM_UTF8)
        ]


@dataclass(frozen=True)
class Submission:
    id: str
    student: str
    work: Sources | NotGradableError | Path
    """A path is a person's own file or folder, which is read afresh each time that it is checked."""
    notes: tuple[str, ...] = ()
    receipt: Receipt | None = None
    replacement: Replacement | None = None


def read_sources(main: Entry, lookup: Lookup, place: Path | None = None) -> Sources:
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


def require_modest(source_bytes: int) -> None:
    if source_bytes > MAX_SOURCE_BYTES:
        raise needs_review(f"the source files together are over the limit of {MAX_SOURCE_BYTES:,} bytes")


def read_source(entry: Entry) -> bytes:
    name = entry.parts[-1]
    try:
        data = entry.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise needs_review(f"cannot read {name}: {error.strerror}") from None
    kind = next((kind for start, kind in _DOCUMENTS.items() if data.startswith(start)), None)
    if kind is None and len(data) > MAX_FILE_BYTES:
        raise needs_review(
            f"{name} is over the limit of {MAX_FILE_BYTES:,} bytes. Submit only the source text"
        )
    if kind is None and not wide_encoding(data) and _is_binary(data):
        kind = "a binary file"
    if kind:
        raise needs_review(f"{name} is {kind}. Save the source as plain text")
    return data


def _is_binary(data: bytes) -> bool:
    """A stray control character in a comment is harmless, but text is never one-twentieth controls."""
    controls = bytes({*range(32)} - {*b"\t\n\r"})
    return len(data) - len(data.translate(None, controls)) > max(len(data) / 20, 4)
