"""Trees of linked nodes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Scalar, Spot, Type, Written, inside
from grader.layout.containers import Struct, summary
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.nodes import NodeShape, Role
from grader.layout.pointers import NULL, inspect_null
from grader.layout.raw import Broken, Raw, as_items
from grader.results.drawing import Cell, Drawing
from grader.support.errors import suggest


class Tree(Scalar):
    """The address of a tree's root, or null. The reference sees a dict for each node, and None for null.

    :param node: The fields in memory order, with a LINK for each child, and perhaps a BACK to the parent.

    Example::

        Tree({"key": Word(), "left": LINK, "right": LINK})  # a case writes `{key: 5, left: 2}`
    """

    is_in_memory = is_linked = True

    def __init__(self, node: Mapping[str, Type | Role]) -> None:
        self.node, self.shape = dict(node), NodeShape(node)
        self._fields = Struct(**self.shape.fields)

    def parse(self, written: Written, folder: Path) -> Any:
        """A node is a mapping that may leave out null links. A leaf with one field may be just its value."""
        links, names = self.shape.links, list(self.shape.fields)
        if written in ("null", "~", ""):
            return None
        if isinstance(written, str) and len(names) == 1:
            written = {names[0]: written}
        if not isinstance(written, dict):
            raise NotationError(f"expected null, or a mapping with {', '.join(self.node)}")
        if unknown := [name for name in written if name not in self.node]:
            raise NotationError(f"unknown key '{unknown[0]}'. {suggest(unknown[0], self.node)}", unknown[0])
        node = self._fields.parse({name: written[name] for name in names if name in written}, folder)
        for name in links:
            with inside(name):
                node[name] = self.parse(written.get(name, "null"), folder)
        return node

    def empty(self) -> None:
        """A tree without nodes, which is null."""
        return None

    def encode(self, value: Any) -> Raw:
        """A node is its item, then its children."""
        if value is None:
            return None
        fields = self._fields.encode(value)
        item = fields if len(fields) > 1 else next(iter(fields.values()))
        return [item, *(self.encode(value[name]) for name in self.shape.links)]

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The root's address, or 0 for null. Each node is a block of its own."""
        if raw is None:
            return [0]
        item, *children = as_items(raw)
        links = {
            name: self.store(child, image, f"{place}.{name}")[0]
            for name, child in zip(self.shape.links, children, strict=True)
        }
        return [self.shape.store(item, links, image, place)]

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Follow only the links that the expected tree has. Every other link must be null."""
        return self._inspect_node(memory, word, holder, 0, expected, place)

    def _inspect_node(
        self, memory: Inspection, word: int, holder: int | None, parent: int, expected: Raw, place: str
    ) -> Raw:
        if expected is None:
            return inspect_null(memory, word, holder, place)
        if problem := memory.claim(word, self.shape.size, place):
            memory.report(f"{place} {problem}", holder)
            return Broken("bad pointer" if word else "null")
        item, *children = as_items(expected)
        actual = [self.shape.inspect(memory, word, item, place)]
        self.shape.inspect_back(memory, word, parent, place)
        for (name, offset), child in zip(self.shape.links.items(), children, strict=True):
            link = word + offset
            actual.append(self._inspect_node(memory, memory.word(link), link, word, child, f"{place}.{name}"))
        return actual

    def locate(self, value: Any, wanted: Any, place: str) -> Spot:
        """`wanted` is one of the tree's own dicts, and not merely an equal one."""
        waiting = [(value, place)]
        while waiting:
            node, path = waiting.pop()
            if node is wanted:
                return Spot(path, 0, path)
            if node:
                waiting += [(node[name], f"{path}.{name}") for name in self.shape.links]
        raise TypeError("a result Within a tree is one of that tree's own nodes")

    def draw(self, raw: Raw) -> Drawing:
        """A line for each node, indented by its depth."""
        return NULL if raw is None else Drawing("text", tuple(self._lines(raw, "root:", 0)))

    def _lines(self, raw: Raw, label: str, depth: int) -> Iterator[tuple[Cell, ...]]:
        """One for each node, with its children indented below it."""
        heading = Cell("  " * depth + label)
        if isinstance(raw, Broken):
            yield heading, raw.cell()
            return
        item, *children = as_items(raw)
        yield heading, summary(self.shape.item, item)
        for name, child in zip(self.shape.links, children, strict=True):
            if child is not None:
                yield from self._lines(child, f"{name}:", depth + 1)
