"""A node that has been taken out of a list or a tree."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.layout.base import Scalar, Type, Written, draw_value
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.nodes import NodeShape, Role
from grader.layout.pointers import describe_address
from grader.layout.raw import Broken, Raw
from grader.results.drawing import Drawing


class Detached(Scalar):
    """A result that is a given node, and is no longer linked in. Its item is judged, but not its links."""

    is_in_memory = True

    def __init__(self, node: Mapping[str, Type | Role]) -> None:
        self.node, self.shape = dict(node), NodeShape(node)

    def parse(self, written: Written, folder: Path) -> Any:
        """Its item, alone or as a list of one."""
        if isinstance(written, list) and len(written) == 1:
            written = written[0]
        if isinstance(written, dict) and len(self.shape.fields) == 1:
            written = written.get(next(iter(self.shape.fields)), written)
        return self.shape.item.parse(written, folder)

    def encode(self, value: Any) -> Raw:
        """Its item's raw value."""
        return self.shape.item.encode(value)

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """Always raises TypeError, since it cannot be given to a function."""
        raise TypeError("only a result can be Detached")

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Inspect the arguments first, so that a node which is still in one of them is known."""
        block, found = memory.image.block_at(word), describe_address(memory, word)
        if not block or block.address != word or memory.claim(word, self.shape.size, place):
            memory.report(f"expected {place} to be the node that is taken out, not {found}", holder)
            return Broken(found)
        return self.shape.inspect(memory, word, expected, place)

    def draw(self, raw: Raw) -> Drawing:
        """Its item."""
        return draw_value(self.shape.item, raw)
