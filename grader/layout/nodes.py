"""What the nodes of lists and trees have in common."""

from collections.abc import Mapping
from enum import Enum

from grader.layout.base import Type, inspect_part
from grader.layout.containers import Struct
from grader.layout.image import Block, Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.numbers import Word
from grader.layout.pointers import describe_address
from grader.layout.raw import Raw, as_fields

_GUARD_WORDS = 1
_NO_NODE = bytes(4)  # a link back, until the node before is stored. It is told apart by identity


class Role(Enum):
    """A field of a node or a header that holds the structure together, and is no part of an item."""

    LENGTH = "length"
    LINK = "link"
    BACK = "back"
    """It points to the node that links to this one, and is null in the first."""


LENGTH, LINK, BACK = Role.LENGTH, Role.LINK, Role.BACK


class NodeShape:
    """A node's item is its one field that is no link, or a dict of them if it has several."""

    def __init__(self, node: Mapping[str, Type | Role]) -> None:
        self._names = list(node)
        self.fields = {name: field for name, field in node.items() if isinstance(field, Type)}
        links = [name for name, field in node.items() if field is LINK]
        backs = [name for name, field in node.items() if field is BACK][:1]
        if not self.fields or not links or len(self.fields) + len(links) + len(backs) < len(node):
            raise TypeError("a node has LINKs, fields such as Word(), and perhaps one BACK")
        self._back = backs[0] if backs else None
        self._only = next(iter(self.fields)) if len(self.fields) == 1 else None
        self.item: Type = self.fields[self._only] if self._only else Struct(**self.fields)
        self._struct = Struct(**{name: self.fields.get(name, Word()) for name in node})
        self._offsets = {name: offset for name, _, offset in self._struct.offsets()}
        self.links = {name: self._offsets[name] for name in links}
        """The offset of each."""
        self.size, self._alignment = self._struct.size(None), self._struct.alignment
        self._is_packed = self.size == 4 * len(node) and all(
            field.size(None) == 4 for field in self.fields.values()
        )

    def store(self, item: Raw, links: Mapping[str, Piece], image: Image, place: str) -> Block:
        """Add one node to the image. `links` gives what each of its links holds."""
        stored = {name: [link] for name, link in links.items()}
        if self._back:
            stored[self._back] = [_NO_NODE]
        for name, field in self.fields.items():
            raw = item if self._only else as_fields(item)[name]
            stored[name] = field.store(raw, image, f"{place}.{name}")
        pieces = (
            [piece for name in self._names for piece in stored[name]]
            if self._is_packed
            else self._struct.join(None, stored)
        )
        block = image.add(place, self._struct.field_at, pieces, self.size, self._alignment, _GUARD_WORDS)
        for child in links.values():
            if self._back and isinstance(child, Block):
                child.pieces = [block if piece is _NO_NODE else piece for piece in child.pieces]
        return block

    def inspect_back(self, memory: Inspection, node: int, previous: int, place: str) -> None:
        """Any link back must lead to `previous`, which is 0 for the first node."""
        if not self._back:
            return
        holder = node + self._offsets[self._back]
        if (word := memory.word(holder)) != previous:
            wanted, found = (describe_address(memory, address) for address in (previous, word))
            memory.report(f"expected {place}.{self._back} to be {wanted}, not {found}", holder)

    def offset_of(self, name: str) -> int:
        """Of a field or a link, in bytes."""
        return self._offsets[name]

    def inspect(self, memory: Inspection, node: int, expected: Raw, place: str) -> Raw:
        """Read and compare the item of the node at the address `node`. Links are not followed."""
        if self._only:
            return inspect_part(self.item, memory, node + self._offsets[self._only], expected, place)
        wanted = as_fields(expected)
        return {
            name: inspect_part(field, memory, node + self._offsets[name], wanted[name], f"{place}.{name}")
            for name, field in self.fields.items()
        }

    def words(self, memory: Inspection, nodes: list[int]) -> list[Raw] | None:
        """The items, if they are plain integers, which can be read without an expected value."""
        if not isinstance(self.item, Word):
            return None
        offset, load = self._offsets[self._only or ""], self.item.load
        return [load(memory, node + offset) for node in nodes]
