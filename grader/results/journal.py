"""The folder `marking/`: all that was ever done at the marking desk, one action a line.

Lines are only ever added, and each process adds to a file of its own. So writers need no lock, and two
copies of a folder merge by taking the actions of both.
"""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timezone
from enum import Enum
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import AwareDatetime, TypeAdapter, ValidationError

from grader.support.errors import GraderError, UsageError

MARKING_FOLDER = "marking"


class Topic(str, Enum):
    """What a slot holds."""

    MARK = "mark"
    """A level or a number, as text. The slot's name is a criterion."""
    REMARK = "remark"
    """Words for the student about a criterion."""
    OVERRIDE = "override"
    """The slot's name is a part, or empty for the total."""
    COMMENT = "comment"
    """One of the bank's. It has no owner."""
    PLACEMENT = "placement"
    SHARE = "share"
    """The name of the marker whose work it is."""


class Slot(NamedTuple):
    """A place for one value."""

    topic: Topic
    owner: str
    """The id of a piece of work."""
    name: str = ""


@dataclass(frozen=True, slots=True)
class Comment:
    """Words that can be put on anyone's lines."""

    text: str
    points: float
    """Negative to take some off."""
    criterion: str
    """The one that was being marked when it was written."""


@dataclass(frozen=True, slots=True)
class Placement:
    """One of the bank's comments, on some lines."""

    comment: str
    file: str
    first: int
    last: int
    quote: str
    """The lines' text."""


@dataclass(frozen=True, slots=True)
class Override:
    """A score that staff have set."""

    score: float
    reason: str


Value = str | Comment | Placement | Override | None
"""None empties the slot."""


@dataclass(frozen=True, slots=True)
class Change:
    """A new value for a slot. Two that differ, where neither replaces the other, are a conflict."""

    id: str
    """Unique within its slot."""
    slot: Slot
    value: Value
    work: str
    """The tag of the files that it is about."""
    replaces: tuple[str, ...]
    """The changes that its author had in front of them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """Changes that are saved, and undone, together."""

    format: Literal[1]
    assignment: str
    id: str
    who: str
    when: AwareDatetime
    changes: tuple[Change, ...]
    undoes: str | None = None


_ADAPTER = TypeAdapter(Action)


class Journal:
    """That of one output folder."""

    def __init__(self, out: Path, assignment: str) -> None:
        self.folder, self.assignment = out / MARKING_FOLDER, assignment
        self._bytes_read: dict[Path, int] = {}
        self._own: Path | None = None

    def read_new(self) -> list[Action]:
        """Those that any process has added since the last call."""
        actions: list[Action] = []
        bytes_read = dict(self._bytes_read)
        for path in sorted(self.folder.glob("[!.]*.jsonl")):
            start = bytes_read.get(path, 0)
            if path.stat().st_size > start:
                with path.open("rb") as stream:
                    stream.seek(start)
                    # A line without its end is still being written, or was never shown as saved.
                    whole, line_end, _ = stream.read().rpartition(b"\n")
                actions += self._parsed(path, whole)
                bytes_read[path] = start + len(whole) + len(line_end)
        self._bytes_read = bytes_read
        return actions

    def _parsed(self, path: Path, lines: bytes) -> Iterator[Action]:
        for line in filter(bytes.strip, lines.split(b"\n")):
            try:
                action = _ADAPTER.validate_json(line)
            except ValidationError as error:
                number = path.read_bytes().partition(line)[0].count(b"\n") + 1
                raise UsageError(
                    f"{path}, line {number} is damaged, or from a newer grader ({error.errors()[0]['msg']}). "
                    "Restore the file, or upgrade. Deleting that line forgets the one action on it"
                ) from None
            if action.assignment != self.assignment:
                raise UsageError(
                    f"{path} has marks for {action.assignment}, not for {self.assignment}. Move it away"
                )
            yield action

    def append(self, actions: Sequence[Action]) -> None:
        """They are on the disk when it returns."""
        started = f"{datetime.now(timezone.utc):%Y%m%d-%H%M%S}"
        path = self._own or self.folder / f"{started}-{secrets.token_hex(4)}.jsonl"
        is_new, self._own = (
            not path.exists(),
            None,
        )  # nothing may follow half a line, so a failure ends a file
        try:
            self.folder.mkdir(exist_ok=True)
            with path.open("ab") as stream:
                stream.write(b"".join(_ADAPTER.dump_json(action) + b"\n" for action in actions))
                stream.flush()
                os.fsync(stream.fileno())
        except OSError as error:
            raise GraderError(f"cannot write in {self.folder}: {error.strerror}") from None
        if is_new:
            _flush_names(self.folder)
        self._own = path


def _flush_names(folder: Path) -> None:
    """So that a new file survives a power cut. Windows cannot open a folder, and does not need this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
