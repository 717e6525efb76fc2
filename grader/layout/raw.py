"""Raw values: plain data that can be compared, drawn and saved without the reference.

Only a value's layout knows which shape it has, so the layout says so with one of the `as_` functions. Each
returns the very value that it was given, and raises TypeError if that has another shape.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from grader.results.drawing import Cell


@dataclass(frozen=True)
class Broken:
    """Stands in a raw value for a part that could not be read from what a run left."""

    why: str

    def cell(self) -> Cell:
        """The reason, shown where the part would have been."""
        return Cell(self.why, "broken")


Raw: TypeAlias = int | str | Sequence["Raw"] | Mapping[str, "Raw"] | Broken | None
"""A number is unsigned. None is a null pointer, or something that is absent or not known."""

UNSET: Raw = {"?": None}
"""Stands in an expected value for an item or a field that a right answer need not set. It is not judged."""
KEPT: Raw = {"-": None}
"""Stands in an expected array for an item that must keep the garbage with which it began."""


def as_word(raw: Raw) -> int:
    """The unsigned bits of a number."""
    if isinstance(raw, int):
        return raw
    raise _wrong_shape("a word", raw)


def as_text(raw: Raw) -> str:
    """The characters of a string, a file or a program's output."""
    if isinstance(raw, str):
        return raw
    raise _wrong_shape("text", raw)


def as_items(raw: Raw) -> Sequence[Raw]:
    """The items of an array, a list or a tree's node. Text does not count as a sequence."""
    if isinstance(raw, (list, tuple)):
        return raw
    raise _wrong_shape("a sequence", raw)


def as_fields(raw: Raw) -> Mapping[str, Raw]:
    """The named parts of a struct, a file or a place inside an argument."""
    if isinstance(raw, dict):
        return raw
    raise _wrong_shape("a mapping", raw)


def words_in(value: object) -> Iterator[int]:
    """Every word in some raw values, however they are nested."""
    if isinstance(value, int) and 0 <= value < 1 << 32:
        yield value
    elif isinstance(value, dict):
        yield from words_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from words_in(item)


def _wrong_shape(wanted: str, raw: Raw) -> TypeError:
    return TypeError(f"expected a raw value that is {wanted}, not {raw!r}")
