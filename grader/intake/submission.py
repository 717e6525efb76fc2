"""One student's work, read into memory."""

import codecs
import hashlib
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from grader.engines.includes import expand_includes
from grader.engines.job import Location, Unit
from grader.results import Status
from grader.text import decode_text, wide_encoding

MAX_FILE_BYTES = 2 * 1024 * 1024
_DOCUMENTS = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or Word file", b"{\\rtf": "a rich text file"}


class NotGradableError(Exception):
    """There is no source to grade, so a score would be a guess."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


@dataclass(frozen=True)
class Submission:
    id: str
    student: str
    path: Path
    """A folder, or a loose file."""
    may_include_neighbours: bool = False
    """A loose file's neighbours are its author's own in `check`, but other students' in `grade`."""
    has_namesake: bool = False


@dataclass
class Sources:
    """A main file and whatever it includes from `folder`."""

    main: Path
    folder: Path | None
    originals: dict[str, bytes] = field(default_factory=dict)
    paths: set[Path] = field(default_factory=set)
    """Where the originals really are."""
    notes: list[str] = field(default_factory=list)
    _lines: dict[str, list[str]] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.main.relative_to(self.folder).as_posix() if self.folder else self.main.name

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.originals[self.name]).hexdigest()

    def unit(self) -> Unit:
        return expand_includes(self.name, self._read)

    def line(self, location: Location) -> str:
        lines = self._lines[location.file]
        return lines[location.line - 1] if location.line <= len(lines) else ""

    def encoding_hints(self) -> list[str]:
        return [
            f"{name} is read all the same, but MARS refuses its encoding. Save it as UTF-8 without a BOM"
            for name, data in self.originals.items()
            if wide_encoding(data) or data.startswith(codecs.BOM_UTF8)
        ]

    def _read(self, name: str) -> str | None:
        path = self.main if name == self.name else self._own_file(name)
        if path is None:
            return None
        self.paths.add(path.resolve())
        self.originals[name] = read_source(path)
        text = decode_text(self.originals[name])
        self._lines[name] = text.split("\n")
        return text

    def _own_file(self, name: str) -> Path | None:
        # These are raised for a name that no file can have, and for a loop of links.
        with suppress(OSError, ValueError, RuntimeError):
            if self.folder and (path := (self.folder / name).resolve()).is_relative_to(self.folder.resolve()):
                if not path.exists():  # Windows and macOS would find it in another letter case
                    (path,) = (
                        other for other in path.parent.iterdir() if other.name.lower() == path.name.lower()
                    )
                return path if path.is_file() and not path.is_symlink() else None
        return None


def read_source(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise NotGradableError(Status.NEEDS_REVIEW, f"cannot read {path.name}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        reason = f"{path.name} is over the limit of {MAX_FILE_BYTES:,} bytes. Submit only the source text"
        raise NotGradableError(Status.NEEDS_REVIEW, reason)
    kind = next((kind for start, kind in _DOCUMENTS.items() if data.startswith(start)), None)
    if kind is None and not wide_encoding(data) and _is_binary(data):
        kind = "a binary file"
    if kind:
        raise NotGradableError(Status.NEEDS_REVIEW, f"{path.name} is {kind}. Save the source as plain text")
    return data


def _is_binary(data: bytes) -> bool:
    """A stray control character in a comment is harmless, but text is never one-twentieth controls."""
    controls = bytes({*range(32)} - {*b"\t\n\r"})
    return len(data) - len(data.translate(None, controls)) > max(len(data) / 20, 4)
