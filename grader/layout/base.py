"""What every layout type can do.

A value passes through three forms. It is *written* in YAML, as text, lists and mappings. It is a plain
*value* for the reference. It is *raw* everywhere else: nested unsigned words and strings, which can be
compared, drawn and saved without the reference.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.raw import KEPT, UNSET, Broken, Raw
from grader.results.drawing import Cell, Drawing

Written = str | list[Any] | dict[str, Any]


class _Garbage:
    def __repr__(self) -> str:
        return "GARBAGE"


GARBAGE: Any = _Garbage()
"""What an Output argument holds until the reference fills it in."""


class NotationError(ValueError):
    """A written value cannot be read. The grader reports it at its line in the file of cases.

    :param message: What is wrong, and what to write instead.
    :param path: The keys and indexes that lead from the whole value to the faulty part.

    Example::

        raise NotationError(f"{written!r} is not a card. Write a rank and a suit, such as 5H")
    """

    def __init__(self, message: str, *path: str | int) -> None:
        super().__init__(message)
        self.path = path


@contextmanager
def inside(key: str | int) -> Iterator[None]:
    """Put `key` in front of the path of any NotationError, which so gains a key at each level."""
    try:
        yield
    except NotationError as error:
        error.path = (key, *error.path)
        raise


class Spot(NamedTuple):
    """A place inside an argument."""

    block: str
    offset: int
    name: str


class Type(ABC):
    """How one kind of value is written in a case, lies in memory, is compared and is drawn."""

    is_implied = False
    """As a field, it follows from the others, so no case writes it."""
    is_text = False
    """It is drawn as one line, so several of them are drawn one below the other."""
    can_be_garbage = True
    """False for a bitmap, which starts black."""

    @abstractmethod
    def parse(self, written: Written, folder: Path) -> Any:
        """The value that a case wrote. `folder` is the assignment's."""

    @abstractmethod
    def encode(self, value: Any) -> Raw:
        """The raw form of a reference's value. It shares nothing with `value`, which a rule may change."""

    @abstractmethod
    def size(self, raw: Raw) -> int:
        """In bytes, without what it points to. `raw` is None where it is not known."""

    @abstractmethod
    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The pieces that hold the value. Whatever it points to is added to the image."""

    @abstractmethod
    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Read the value at an address that is already claimed, and report how it differs."""

    @abstractmethod
    def draw(self, raw: Raw) -> Drawing:
        """How reports show it. Any of its parts may be Broken, but not the whole."""

    @property
    def alignment(self) -> int:
        """Its address is a multiple of this many bytes."""
        return 4

    def field_at(self, offset: int) -> str:
        """How the byte at an offset is named after the value's own name, such as `.size`."""
        return ""

    def has_room(self, given: Raw, changed: Raw) -> bool:
        """Whether the memory that held `given` can hold `changed` in its place."""
        return self.size(given) == self.size(changed)

    def locate(self, value: Any, wanted: Any, place: str) -> Spot:
        """Where a result Within `value` points. `wanted` is what the reference returned for it."""
        raise TypeError(f"a result Within {place} can only be {place} itself, or None")

    def garbage(self) -> Any:
        """The value that the reference gets in an Output of this type."""
        return [GARBAGE]

    def empty(self) -> Any:
        """The value of an item that a case leaves out of an array. Raises NotationError if it has none."""
        raise NotationError("an item is missing")


class Scalar(Type):
    """A type that fits in a register, and so can be an argument or a result."""

    is_in_memory = False
    """It is an address, so a function can change what it stands for."""
    is_linked = False
    """It is the first of some nodes, so a change may give it another address."""
    is_passed = True
    """False for what a run finds around it, such as a variable or its input."""

    @abstractmethod
    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Like `inspect`, for a word that came from the address `holder`, or from a register."""

    def size(self, raw: Raw) -> int:
        """That of an address. Only numbers have other sizes."""
        return 4

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Load the word at the address, and leave the rest to `inspect_word`."""
        return self.inspect_word(memory, memory.word(address), address, expected, place)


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


def inspect_part(layout: Type, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
    """Like `layout.inspect`, for an item or a field, which may be UNSET or KEPT."""
    if expected == KEPT:
        if not memory.has_changed(address, layout.size(None)):
            return KEPT
        memory.report(f"expected {place} to be left as it was", address)
        return Broken("changed")
    return UNSET if expected == UNSET else layout.inspect(memory, address, expected, place)


def size_of_part(layout: Type, raw: Raw) -> int:
    """Like `layout.size`, for an item, which may be UNSET or KEPT."""
    return layout.size(None if raw in (UNSET, KEPT) else raw)


def library_class(layout: Type) -> type[Type]:
    """Its own class, or the one that a reference has derived that from."""
    return next(kind for kind in type(layout).__mro__ if kind.__module__.startswith("grader.layout"))


def draw_value(layout: Type, raw: Raw) -> Drawing:
    """Like `layout.draw`, but safe for a Broken value, and for a reference's drawing that raises."""
    if isinstance(raw, Broken):
        return Drawing.row(raw.cell())
    if raw in (UNSET, KEPT):
        return Drawing.row(Cell("?" if raw == UNSET else "-"))
    try:
        return layout.draw(raw)
    except Exception:  # a reference's own drawing need not foresee what a faulty program leaves
        return library_class(layout).draw(layout, raw)
