"""What every layout type can do.

A value passes through three forms. It is *written* in YAML, as text, lists and mappings. It is a plain
*value* for the reference. It is *raw* everywhere else: nested unsigned words and strings, which can be
compared, drawn and saved without the reference.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.layout.drawing import Cell, Drawing
from grader.layout.image import Block, Image
from grader.layout.inspection import Inspection

Written = str | list[Any] | dict[str, Any]
Raw = Any


class _Garbage:
    def __repr__(self) -> str:
        return "GARBAGE"


GARBAGE: Any = _Garbage()
"""What an Output argument holds until the reference fills it in."""


@dataclass(frozen=True)
class Broken:
    """Stands in a raw value for the part that could not be read from a dump."""

    why: str

    def cell(self) -> Cell:
        return Cell(self.why, "broken")


class NotationError(ValueError):
    """A written value cannot be read. `path` leads from the whole value to the faulty part."""

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


@contextmanager
def inside(key: str | int) -> Iterator[None]:
    try:
        yield
    except NotationError as error:
        error.path = (key, *error.path)
        raise


class Type(ABC):
    @abstractmethod
    def parse(self, written: Written, folder: Path) -> Any:
        """The value that a case wrote. `folder` is the assignment's."""

    @abstractmethod
    def encode(self, value: Any) -> Raw: ...

    @abstractmethod
    def size(self, raw: Raw) -> int:
        """In words, without what it points to."""

    @abstractmethod
    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        """Its words. Whatever they point to is added to the image."""

    @abstractmethod
    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Read the value at an address that is already claimed, and report how it differs."""

    @abstractmethod
    def draw(self, raw: Raw) -> Drawing: ...

    def field_at(self, index: int) -> str:
        """How the word at an index is named after the value's own name, such as `.size`."""
        return ""

    def garbage(self) -> Any:
        """The value that the reference gets in an Output of this type."""
        return [GARBAGE]

    def empty(self) -> Any:
        raise NotationError("an item is missing")


def parse_items(item: Type, written: Written, folder: Path) -> list[Any]:
    """A sequence is a YAML list, or one string with spaces between the items."""
    if isinstance(written, str):
        return [item.parse(text, folder) for text in written.split()]
    if isinstance(written, dict):
        raise NotationError("expected a list, or items with spaces between them, not a mapping")
    items = []
    for index, entry in enumerate(written):
        with inside(index):
            items.append(item.parse(entry, folder))
    return items


def draw_value(layout: Type, raw: Raw) -> Drawing:
    return Drawing.row(raw.cell()) if isinstance(raw, Broken) else layout.draw(raw)
