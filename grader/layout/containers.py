"""Types whose items lie side by side."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from grader.layout.base import (
    GARBAGE,
    NotationError,
    Scalar,
    Spot,
    Type,
    Written,
    draw_value,
    inside,
    inspect_part,
    parse_items,
    size_of_part,
)
from grader.layout.image import Gap, Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.numbers import Number
from grader.layout.raw import KEPT, UNSET, Raw, as_fields, as_items
from grader.results.drawing import Cell, Drawing
from grader.support.errors import suggest


def draw_sequence(item: Type, raw: Raw) -> Drawing:
    """Numbers make one row, and texts get a line each. Any other items get a column each."""
    groups = tuple(draw_value(item, entry).cells() for entry in as_items(raw))
    if isinstance(item, Number):
        return Drawing.row(*(cell for group in groups for cell in group))
    return Drawing("text" if item.is_text else "columns", groups)


def _garbage_in(field: Type) -> Any:
    return GARBAGE if isinstance(field, Scalar) else field.garbage()


def require_index(wanted: Any, length: int) -> int:
    """Raise TypeError unless it is from 0 to `length`, which itself is allowed."""
    if not isinstance(wanted, int) or not 0 <= wanted <= length:
        raise TypeError(f"a result Within this argument is an index from 0 to {length}, not {wanted!r}")
    return wanted


class Array(Type):
    """Items that lie side by side. The reference sees a list, which must keep its length.

    :param item: The type of every item.
    :param length: How many there must be, or None for as many as a case gives. With a length, a case may
        also write a mapping from index to item, and the rest are empty.

    Example::

        Pointer(Array(Word()))  # a case writes `3 1 4` or `[3, 1, 4]`
    """

    def __init__(self, item: Type, length: int | None = None) -> None:
        if not isinstance(item, Type):
            raise TypeError(f"an Array needs a type such as Word(), not {item!r}")
        self.item = item
        self.length = length

    @property
    def alignment(self) -> int:
        """That of an item."""
        return self.item.alignment

    def parse(self, written: Written, folder: Path) -> list[Any]:
        """With a length, a case must write just that many items, or else a mapping by index."""
        if isinstance(written, dict) and self.length is not None:
            return self._parse_by_index(written, self.length, folder)
        items = parse_items(self.item, written, folder)
        if self.length not in (None, len(items)):
            raise NotationError(f"expected {self.length} items, not {len(items)}")
        return items

    def _parse_by_index(self, written: dict[str, Any], length: int, folder: Path) -> list[Any]:
        indexes = [str(index) for index in range(length)]
        for key in written:
            if key not in indexes:
                raise NotationError(f"expected an index from 0 to {length - 1}, not '{key}'", key)
        items = []
        for key in indexes:
            with inside(key):
                items.append(self.item.parse(written[key], folder) if key in written else self.item.empty())
        return items

    def empty(self) -> list[Any]:
        """With every item empty, or with none if it has no length."""
        return [self.item.empty() for _ in range(self.length or 0)]

    def encode(self, value: Any) -> list[Raw]:
        """A list of raw items. Raises TypeError if the reference has not kept to the length."""
        if self.length not in (None, len(value)):
            raise TypeError(f"an array of {self.length} has {len(value)} items")
        return [self.item.encode(entry) for entry in value]

    def garbage(self) -> list[Any]:
        """Garbage in every item. Without a length there is one, for the reference to replace."""
        return [_garbage_in(self.item) for _ in range(self.length)] if self.length else [GARBAGE]

    def size(self, raw: Raw) -> int:
        """It is 0 if neither the value nor a length is known."""
        if raw is None:
            return (self.length or 0) * self.item.size(None)
        return sum(size_of_part(self.item, entry) for entry in as_items(raw))

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The items in order, with nothing between them."""
        return [
            piece
            for index, entry in enumerate(as_items(raw))
            for piece in self.item.store(entry, image, f"{place}[{index}]")
        ]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Read as many items as are expected, since memory does not say where an array ends."""
        actual = []
        for index, entry in enumerate(as_items(expected)):
            actual.append(inspect_part(self.item, memory, address, entry, f"{place}[{index}]"))
            address += size_of_part(self.item, entry)
        return actual

    def field_at(self, offset: int) -> str:
        """Such as `[3].size`, or a count of bytes if the items have no fixed size."""
        if not (stride := self.item.size(None)):
            return f" at byte {offset}"
        return f"[{offset // stride}]{self.item.field_at(offset % stride)}"

    def locate(self, value: Any, wanted: Any, place: str) -> Spot:
        """`wanted` is an index, which may be just past the last item."""
        before = self.encode(value)[: require_index(wanted, len(value))]
        return Spot(place, self.size(before), f"{place}[{wanted}]")

    def draw(self, raw: Raw) -> Drawing:
        """A row of numbers, or else a column for each item."""
        return draw_sequence(self.item, raw)


class Matrix(Type):
    """A two-dimensional array. The reference sees a list of rows, which are all of one length.

    :param item: The type of every item.
    :param column_major: Whether memory holds it column by column, and not row by row.
    :param rows: How many there must be, or None for as many as a case gives.
    :param columns: The same. With both, a case may also write `{row: {column: item}}`, and the rest are
        empty.

    Example::

        Pointer(Matrix(Half()))  # a case writes `[1 2, 3 4]`, or a row on each line
    """

    def __init__(
        self, item: Type, column_major: bool = False, rows: int | None = None, columns: int | None = None
    ) -> None:
        self.item, self.column_major = item, column_major
        self.rows, self.columns = rows, columns

    def _as_arrays(self) -> Array:
        return Array(Array(self.item, self.columns), self.rows)

    @property
    def alignment(self) -> int:
        """That of an item."""
        return self.item.alignment

    def parse(self, written: Written, folder: Path) -> list[Any]:
        """Text has a row on each line. The rows must be equally long."""
        rows = self._as_arrays().parse(written.splitlines() if isinstance(written, str) else written, folder)
        for index, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise NotationError(f"row {index} has {len(row)} items, but row 0 has {len(rows[0])}", index)
        return rows

    def empty(self) -> list[Any]:
        """With every item empty, or with no rows if their number is not fixed."""
        return self._as_arrays().empty()

    def garbage(self) -> list[Any]:
        """Garbage in every item, as for an Array."""
        return self._as_arrays().garbage() if self.rows else super().garbage()

    def encode(self, value: Any) -> Raw:
        """A list of rows, whichever order memory has."""
        if len({len(row) for row in value}) > 1:
            raise TypeError("the rows of a matrix differ in length")
        return self._as_arrays().encode(value)

    def in_memory_order(self, rows: Sequence[Sequence[Raw]]) -> list[tuple[int, int]]:
        """The row and the column of each item, from the lowest address up."""
        positions = [(row, column) for row in range(len(rows)) for column in range(len(rows[row]))]
        return sorted(positions, key=lambda position: position[::-1]) if self.column_major else positions

    def size(self, raw: Raw) -> int:
        """It is 0 if neither the value nor the dimensions are known."""
        if raw is None:
            return self._as_arrays().size(None)
        return sum(map(len, _rows(raw))) * self.item.size(None)

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The items in memory order, with nothing between rows or columns."""
        rows = _rows(raw)
        return [
            piece
            for row, column in self.in_memory_order(rows)
            for piece in self.item.store(rows[row][column], image, f"{place}[{row}][{column}]")
        ]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """It is read with the dimensions of the expected value."""
        wanted = _rows(expected)
        actual = [list(row) for row in wanted]
        for row, column in self.in_memory_order(wanted):
            name = f"{place}[{row}][{column}]"
            actual[row][column] = inspect_part(self.item, memory, address, wanted[row][column], name)
            address += self.item.size(None)
        return actual

    def field_at(self, offset: int) -> str:
        """Such as `[1][2]`, or the item's number in memory order if the dimensions are not fixed."""
        number = offset // self.item.size(None)
        if self.column_major and self.rows:
            return f"[{number % self.rows}][{number // self.rows}]"
        if not self.column_major and self.columns:
            return f"[{number // self.columns}][{number % self.columns}]"
        return f" at item {number}"

    def draw(self, raw: Raw) -> Drawing:
        """A grid, with one cell for each item."""
        cells = (tuple(summary(self.item, entry) for entry in row) for row in _rows(raw))
        return Drawing("grid", tuple(cells))


def _rows(matrix: Raw) -> list[Sequence[Raw]]:
    return [as_items(row) for row in as_items(matrix)]


def summary(layout: Type, raw: Raw) -> Cell:
    """A whole value in one cell."""
    cells = draw_value(layout, raw).cells()
    return cells[0] if len(cells) == 1 else Cell(" ".join(cell.text for cell in cells))


class Struct(Type):
    """Named fields, each aligned as in C. The reference sees a dict.

    :param fields: A type for each name, in the order in which they lie in memory.

    Example::

        Pointer(Struct(age=Byte(), name=Pointer(String())))  # a case writes `{age: 7, name: Ada}`
    """

    def __init__(self, /, **fields: Type) -> None:
        self.fields = fields

    @property
    def alignment(self) -> int:
        """That of its most strictly aligned field."""
        return max((field.alignment for field in self.fields.values()), default=1)

    def offsets(self, raw: Raw = None) -> Iterator[tuple[str, Type, int]]:
        """Each field's name, type and offset in bytes. `raw` gives the sizes that vary."""
        offset = 0
        for name, field in self.fields.items():
            offset += -offset % field.alignment
            yield name, field, offset
            offset += field.size(_field_of(raw, name))

    def parse(self, written: Written, folder: Path) -> dict[str, Any]:
        """A mapping with every field, and no other key."""
        if not isinstance(written, dict):
            raise NotationError(f"expected a mapping with {', '.join(self.fields)}")
        for name in written:
            if name not in self.fields:
                raise NotationError(f"unknown key '{name}'. {suggest(name, self.fields)}", name)
        value = {}
        for name, field in self.fields.items():
            if name not in written and not field.is_implied:
                raise NotationError(f"'{name}' is missing")
            with inside(name):
                value[name] = field.parse(written[name], folder) if name in written else field.empty()
        return value

    def empty(self) -> dict[str, Any]:
        """With every field empty."""
        return {name: field.empty() for name, field in self.fields.items()}

    def garbage(self) -> dict[str, Any]:
        """Every field is there, and holds garbage."""
        return {name: _garbage_in(field) for name, field in self.fields.items()}

    def encode(self, value: Any) -> dict[str, Raw]:
        """A dict of raw fields. Only the last may be text without a fixed size."""
        for name, field in list(self.fields.items())[:-1]:
            if field.alignment == 1 and not field.size(None):
                raise TypeError(f"the field {name} has no fixed size. Use Buffer(N), or Pointer(String())")
        return {name: field.encode(value[name]) for name, field in self.fields.items()}

    def size(self, raw: Raw) -> int:
        """With padding at the end, so that the next in an array is aligned too."""
        ends = [offset + field.size(_field_of(raw, name)) for name, field, offset in self.offsets(raw)]
        end = max(ends, default=0)
        padding = -end % self.alignment
        return end + padding

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The padding between the fields keeps its garbage."""
        parts = as_fields(raw)
        stored = {
            name: field.store(parts[name], image, f"{place}.{name}") for name, field in self.fields.items()
        }
        return self.join(raw, stored)

    def join(self, raw: Raw, stored: dict[str, list[Piece]]) -> list[Piece]:
        """The fields' pieces, with padding between them."""
        pieces: list[Piece] = []
        end = 0
        for name, field, offset in self.offsets(raw):
            pieces += [Gap(offset - end), *stored[name]]
            end = offset + field.size(_field_of(raw, name))
        return [*pieces, Gap(self.size(raw) - end)]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Only the fields are compared, and not the padding."""
        wanted = as_fields(expected)
        return {
            name: inspect_part(field, memory, address + offset, wanted[name], f"{place}.{name}")
            for name, field, offset in self.offsets(expected)
        }

    def field_at(self, offset: int) -> str:
        """Padding counts as part of the field before it."""
        for name, field, start in reversed(list(self.offsets())):
            if start <= offset:
                return f".{name}{field.field_at(offset - start)}"
        return ""

    def draw(self, raw: Raw) -> Drawing:
        """A row with `name=value` for each field. Tables, such as an array of structs, go below it."""
        parts = as_fields(raw)
        heading: list[Cell] = []
        below: list[tuple[Cell, ...]] = []
        for name, field in self.fields.items():
            if table := _as_table(name, field, parts[name]):
                below += table
            else:
                heading.append(Cell(f"{name}={summary(field, parts[name]).text}"))
        if not below:
            return Drawing.row(*heading)
        return Drawing("grid", (*((cell,) for cell in heading), *below))


def _as_table(name: str, field: Type, raw: Raw) -> list[tuple[Cell, ...]]:
    """A heading, and a row for each item. There are no rows unless the field has several items of its own."""
    if not isinstance(raw, list | tuple) or not raw:
        return []
    item = getattr(getattr(field, "target", field), "item", None)
    item = getattr(item, "target", item)
    if isinstance(item, Struct):
        heading = tuple(map(Cell, (name, *item.fields)))
        rows = [_field_cells(item, entry) for entry in raw]
    elif isinstance(field, Matrix) or (item and item.is_text):
        heading, rows = (Cell(name),), list(draw_value(field, raw).groups)
    else:
        return []
    return [heading, *((Cell(f"[{index}]"), *row) for index, row in enumerate(rows))]


def _field_cells(struct: Struct, raw: Raw) -> tuple[Cell, ...]:
    if not isinstance(raw, dict) or raw in (UNSET, KEPT):
        return (Cell("null") if raw is None else summary(struct, raw),)
    return tuple(summary(field, raw[name]) for name, field in struct.fields.items())


def _field_of(struct: Raw, name: str) -> Raw:
    """None if the struct itself is not known."""
    return None if struct is None else as_fields(struct)[name]
