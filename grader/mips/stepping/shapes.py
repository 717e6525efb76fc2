"""Describes how a case's values lie in memory, so that a page can draw them as they are at any step."""

from collections.abc import Collection
from typing import Any

from grader.layout.base import Type
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.linked_list import Chain, LinkedList
from grader.layout.nodes import LINK, NodeShape
from grader.layout.numbers import Number, Word
from grader.layout.pointers import Pointer
from grader.layout.raw import Raw
from grader.layout.strings import FixedText, String
from grader.layout.tree import Tree
from grader.results.drawing import Cell

_MOST_ITEMS = 400
_PLAIN = Word()

Shape = dict[str, Any]
"""stepper-values.js lists the kinds."""


class Shapes:
    """A notation is the reference's code, so it goes along as a table of how it shows the `words`."""

    def __init__(self, words: Collection[int]) -> None:
        self._words = words
        self._tables: dict[Number, int] = {}
        self.notations: list[dict[int, list[str]]] = []

    def of(self, layout: Type, raw: Raw) -> Shape | None:
        """`raw` is a value that shows how long its arrays are. None for what has no drawing."""
        if isinstance(layout, Number):
            return self._number(layout)
        if isinstance(layout, Pointer):
            target = self.of(layout.target, raw)
            return target and {"kind": "pointer", "to": target}
        if isinstance(layout, Chain | Tree):
            return {"kind": "list" if isinstance(layout, Chain) else "tree", **self._node(layout.shape)}
        if isinstance(layout, LinkedList):
            nodes, size = {"kind": "list", **self._node(layout.shape)}, self._number(_PLAIN)
            roles = enumerate(layout.header.items())
            fields = [[name, 4 * index, nodes if role is LINK else size] for index, (name, role) in roles]
            return {"kind": "struct", "fields": fields}
        if isinstance(layout, String | FixedText):
            return {"kind": "text", "length": layout.size(raw) if isinstance(raw, str) else layout.size(None)}
        return self._container(layout, raw)

    def _container(self, layout: Type, raw: Raw) -> Shape | None:
        if isinstance(layout, Struct):
            values = raw if isinstance(raw, dict) and raw.keys() == layout.fields.keys() else {}
            offsets = layout.offsets(values or None)
            fields = [[name, offset, self.of(field, values.get(name))] for name, field, offset in offsets]
            return {"kind": "struct", "fields": [field for field in fields if field[2]]}
        items = raw if isinstance(raw, list) else []
        if isinstance(layout, Array):
            return _array(
                self.of(layout.item, items[0] if items else None),
                layout.length or len(items),
                layout.item.size(None),
            )
        if isinstance(layout, Matrix) and items:
            rows, columns, each = len(items), len(items[0]), layout.item.size(None)
            across, down = (rows * each, each) if layout.column_major else (each, columns * each)
            return _array(_array(self.of(layout.item, None), columns, across), rows, down)
        return None

    def _node(self, shape: NodeShape) -> Shape:
        fields = [[name, shape.offset_of(name), self.of(field, None)] for name, field in shape.fields.items()]
        return {"fields": [field for field in fields if field[2]], "links": list(shape.links.items())}

    def _number(self, layout: Number) -> Shape:
        is_signed = isinstance(layout, Word) and layout.signed
        shape = {
            "kind": "number" if isinstance(layout, Word) else "float",
            "width": layout.width,
            "signed": is_signed,
        }
        if not isinstance(layout, Word) or type(layout).cell is Word.cell:
            return shape
        if layout not in self._tables:
            words = self._words if layout.width == 4 else range(256)
            cells = ((word, layout.cell(word)) for word in words)
            self._tables[layout] = len(self.notations)
            self.notations.append(
                {word: [cell.face or cell.text, cell.look] for word, cell in cells if _says_more(cell, word)}
            )
        return shape | {"notation": self._tables[layout]}


def plain_data(size: int, width: int) -> Shape:
    """For memory of which only the width of its loads and stores is known."""
    item = {"kind": "number", "width": width, "signed": True}
    target = {"kind": "text", "length": size} if width == 1 else _array(item, max(size // width, 1), width)
    return {"kind": "pointer", "to": target}


def _says_more(cell: Cell, word: int) -> bool:
    return cell.look != "broken" and not cell.text.startswith(f"0x{word:08x}")


def _array(item: Shape | None, length: int, stride: int) -> Shape | None:
    if not item or not stride:
        return None
    return {"kind": "array", "item": item, "length": min(length, _MOST_ITEMS), "stride": stride}
