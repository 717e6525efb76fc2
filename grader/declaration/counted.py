"""Layouts whose sizes a declaration gives by name, as in `int values[count]`."""

from pathlib import Path
from typing import Any, NamedTuple

from grader.declaration.model import Count, value_of
from grader.layout.base import NotationError, Type, Written, parse_items
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.pointers import Pointer
from grader.layout.strings import Buffer, FixedText

_MOST_EMPTY_ITEMS = 100_000


class Counts(NamedTuple):
    """How many items there are, in terms of other values."""

    length: Count | None = None
    """For a matrix, of its rows."""
    columns: Count | None = None
    judged: Count | None = None
    """How many of the first items matter afterwards."""


class Counted:
    """It is judged just as its base is. The counts only help to read it and to make it up."""

    counts = Counts()


class CountedArray(Counted, Array):
    """An Array with counts."""

    def parse(self, written: Written, folder: Path) -> list[Any]:
        """As in C, items that are left out at the end are empty."""
        if self.length is None or isinstance(written, dict):
            return super().parse(written, folder)
        items = parse_items(self.item, written, folder)
        if len(items) > self.length:
            raise NotationError(f"there is room for {self.length} items, not {len(items)}")
        return items + [self.item.empty() for _ in range(self.length - len(items))]


class CountedMatrix(Counted, Matrix):
    """A Matrix with counts."""


class CountedBuffer(Counted, Buffer):
    """A Buffer with counts."""


class CountedText(Counted, FixedText):
    """A FixedText with counts."""


class CountedStruct(Struct):
    """A Struct whose arrays may have their sizes in its other fields."""

    def parse(self, written: Written, folder: Path) -> dict[str, Any]:
        """As for a fixed size, items that are left out at the end are empty."""
        value = super().parse(written, folder)
        numbers = {name: number for name, number in value.items() if isinstance(number, int)}
        for name, field in self.fields.items():
            length = value_of(counts_of(field).length, numbers) or 0
            if isinstance(field, Array) and field.item.size(None) and length <= _MOST_EMPTY_ITEMS:
                value[name] += [field.item.empty() for _ in range(length - len(value[name]))]
        return value


class OnePointer(Pointer):
    """A pointer to one struct, which hand-outs also write for an array of them."""

    def parse(self, written: Written, folder: Path) -> Any:
        """A list gets the advice to declare an array."""
        inner = self.target.target if isinstance(self.target, Pointer) else self.target
        if isinstance(written, list) and isinstance(inner, Struct):
            raise NotationError(
                "this is declared as one struct. For an array, declare it with `[]` and not `*`"
            )
        return super().parse(written, folder)


def counts_of(layout: Type) -> Counts:
    """They are all None for a layout that has none."""
    return layout.counts if isinstance(layout, Counted) else Counts()
