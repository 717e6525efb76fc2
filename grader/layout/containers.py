"""Types whose items lie side by side."""

from pathlib import Path
from typing import Any

from grader.errors import suggest
from grader.layout.base import (
    GARBAGE,
    NotationError,
    Raw,
    Type,
    Written,
    draw_value,
    inside,
    parse_items,
)
from grader.layout.drawing import Cell, Drawing
from grader.layout.image import Block, Image
from grader.layout.inspection import Inspection
from grader.layout.scalars import Word


def draw_sequence(item: Type, raw: Raw) -> Drawing:
    groups = tuple(draw_value(item, entry).cells() for entry in raw)
    if isinstance(item, Word):
        return Drawing.row(*(cell for group in groups for cell in group))
    return Drawing("columns", groups)


class Array(Type):
    """A list. With a length, a case may also write a mapping from index to item, and the rest are empty."""

    def __init__(self, item: Type, length: int | None = None) -> None:
        self.item = item
        self.length = length

    def parse(self, written: Written, folder: Path) -> list[Any]:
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

    def encode(self, value: Any) -> Raw:
        if self.length not in (None, len(value)):
            raise TypeError(f"an array of {self.length} has {len(value)} items")
        return [self.item.encode(entry) for entry in value]

    def size(self, raw: Raw) -> int:
        return (len(raw or ()) if self.length is None else self.length) * self.item.size(None)

    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        return [
            word
            for index, entry in enumerate(raw)
            for word in self.item.store(entry, image, f"{place}[{index}]")
        ]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        stride = 4 * self.item.size(None)
        return [
            self.item.inspect(memory, address + index * stride, entry, f"{place}[{index}]")
            for index, entry in enumerate(expected)
        ]

    def field_at(self, index: int) -> str:
        position, within = divmod(index, self.item.size(None))
        return f"[{position}]{self.item.field_at(within)}"

    def draw(self, raw: Raw) -> Drawing:
        return draw_sequence(self.item, raw)


class Struct(Type):
    """A dict, with its fields in memory in the order in which they are declared."""

    def __init__(self, **fields: Type) -> None:
        self.fields = fields

    def parse(self, written: Written, folder: Path) -> dict[str, Any]:
        if not isinstance(written, dict):
            raise NotationError(f"expected a mapping with {', '.join(self.fields)}")
        for name in written:
            if name not in self.fields:
                raise NotationError(f"unknown key '{name}'. {suggest(name, self.fields)}", name)
        value = {}
        for name, field in self.fields.items():
            if name not in written:
                raise NotationError(f"'{name}' is missing")
            with inside(name):
                value[name] = field.parse(written[name], folder)
        return value

    def garbage(self) -> dict[str, Any]:
        return dict.fromkeys(self.fields, GARBAGE)

    def encode(self, value: Any) -> Raw:
        return {name: field.encode(value[name]) for name, field in self.fields.items()}

    def size(self, raw: Raw) -> int:
        return sum(field.size(None) for field in self.fields.values())

    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        return [
            word
            for name, field in self.fields.items()
            for word in field.store(raw[name], image, f"{place}.{name}")
        ]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        actual = {}
        for name, field in self.fields.items():
            actual[name] = field.inspect(memory, address, expected[name], f"{place}.{name}")
            address += 4 * field.size(None)
        return actual

    def field_at(self, index: int) -> str:
        for name, field in self.fields.items():
            if index < field.size(None):
                return f".{name}{field.field_at(index)}"
            index -= field.size(None)
        return ""

    def draw(self, raw: Raw) -> Drawing:
        texts = {
            name: " ".join(cell.text for cell in draw_value(field, raw[name]).cells())
            for name, field in self.fields.items()
        }
        return Drawing.row(*(Cell(f"{name}={text}") for name, text in texts.items()))
