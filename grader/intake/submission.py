"""One student's work, read into memory."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from grader.intake.entries import Entry, NotGradableError, needs_review
from grader.results.provenance import EarlierAttempt, Receipt, Replacement
from grader.support.location import Location
from grader.support.text import decode_text, is_wide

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
    """A main file, and the others that are graded with it."""

    name: str
    main: Path
    """Where that file is, if it is on a disk."""
    originals: dict[str, bytes] = field(default_factory=dict)
    origins: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    chosen: dict[str, str] = field(default_factory=dict)
    """Where several files are asked for, the one that stands for each name. A missing one is absent."""
    _lines: dict[str, list[str]] = field(default_factory=dict)

    @property
    def sha256(self) -> str:
        """Of the main file alone, as it was handed in."""
        return hashlib.sha256(self.originals[self.name]).hexdigest()

    @property
    def digest(self) -> str:
        """Of every file's content. A new name for the main file leaves it as it was."""
        if len(self.originals) == 1:
            return self.sha256
        hashes = (hashlib.sha256(data).hexdigest() for data in self.originals.values())
        return hashlib.sha256("".join(hashes).encode()).hexdigest()

    def file_for(self, wanted: str) -> str | None:
        """The name of the student's file that the assignment calls `wanted`."""
        return self.chosen.get(wanted) if self.chosen else self.name

    def text(self, name: str) -> str | None:
        """Decoded, with LF line ends. None if there is no such file."""
        return decode_text(self.originals[name]) if name in self.originals else None

    def line(self, location: Location) -> str:
        """Its text, or the empty string if there is no such file or line."""
        if location.file not in self._lines:
            self._lines[location.file] = (self.text(location.file) or "").split("\n")
        lines = self._lines[location.file]
        return lines[location.line - 1] if location.line <= len(lines) else ""


@dataclass(frozen=True)
class Submission:
    """What is to be graded for one student, or why nothing can be. No two in a class share an `id`."""

    id: str
    student: str
    work: Sources | NotGradableError | Path
    """A path is a person's own file or folder, which is read afresh each time that it is checked."""
    notes: tuple[str, ...] = ()
    receipt: Receipt | None = None
    replacement: Replacement | None = None
    earlier: tuple[EarlierAttempt, ...] = ()


def require_modest(source_bytes: int) -> None:
    """Raise NotGradableError if one student's source files add up to too many bytes."""
    if source_bytes > MAX_SOURCE_BYTES:
        raise needs_review(f"the source files together are over the limit of {MAX_SOURCE_BYTES:,} bytes")


def read_start(entry: Entry, limit: int) -> bytes:
    """Up to `limit` bytes. A file that cannot be read sends its student to a person."""
    try:
        return entry.read(limit)
    except OSError as error:
        raise needs_review(f"cannot read {entry.parts[-1]}: {error.strerror}") from None


def read_source(entry: Entry) -> bytes:
    """Its bytes. Raises NotGradableError if it is unreadable, too large, or not plain text."""
    name = entry.parts[-1]
    data = read_start(entry, MAX_FILE_BYTES + 1)
    kind = next((kind for start, kind in _DOCUMENTS.items() if data.startswith(start)), None)
    if kind is None and len(data) > MAX_FILE_BYTES:
        raise needs_review(
            f"{name} is over the limit of {MAX_FILE_BYTES:,} bytes. Submit only the source text"
        )
    if kind is None and _is_binary(data) and not is_wide(data):
        kind = "a binary file"
    if kind:
        raise needs_review(f"{name} is {kind}. Save the source as plain text")
    return data


def _is_binary(data: bytes) -> bool:
    """A stray control character in a comment is harmless, but text is never one-twentieth controls."""
    controls = bytes({*range(32)} - {*b"\t\n\r"})
    return len(data) - len(data.translate(None, controls)) > max(len(data) / 20, 4)
