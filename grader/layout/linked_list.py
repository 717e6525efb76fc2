"""A singly linked list behind a header."""

from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any

from grader.layout.base import Broken, Raw, Type, Written, parse_items
from grader.layout.containers import draw_sequence
from grader.layout.drawing import Drawing
from grader.layout.image import Block, Image
from grader.layout.inspection import Inspection
from grader.layout.scalars import Word
from grader.mips.machine import signed
from grader.text import count

_EXTRA_ITEMS_SHOWN = 40
_NODE_GUARD_WORDS = 1


class Role(Enum):
    LENGTH = "length"
    LINK = "link"


LENGTH, LINK = Role.LENGTH, Role.LINK


class LinkedList(Type):
    """A list of words. `header` and `node` name their fields in memory order.

    It is right when a walk gives the right items and ends in null, and its length field agrees. Which
    nodes it uses is free, but no other structure may use them too.
    """

    def __init__(self, header: Mapping[str, Role], node: Mapping[str, Word | Role]) -> None:
        items = [field for field in node.values() if isinstance(field, Word)]
        if list(header.values()) not in ([LINK], [LENGTH, LINK], [LINK, LENGTH]):
            raise TypeError("a list's header has one LINK and may have one LENGTH")
        if len(node) != 2 or len(items) != 1 or LINK not in node.values():
            raise TypeError("a list's node has one Word and one LINK")
        self.item = items[0]
        self._header_names, self._header_roles = list(header), list(header.values())
        self._length_name = next((name for name, role in header.items() if role is LENGTH), None)
        self._node_names = list(node)
        self._head = self._header_roles.index(LINK)
        self._next = list(node.values()).index(LINK)

    def parse(self, written: Written, folder: Path) -> list[Any]:
        return parse_items(self.item, written, folder)

    def empty(self) -> list[Any]:
        return []

    def encode(self, value: Any) -> Raw:
        return [self.item.encode(entry) for entry in value]

    def size(self, raw: Raw) -> int:
        return len(self._header_names)

    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        link: int | Block = 0
        for index in reversed(range(len(raw))):
            words = (raw[index], link) if self._next else (link, raw[index])
            link = image.add(f"{place}[{index}]", self._node_field_at, words, guard=_NODE_GUARD_WORDS)
        return [link if role is LINK else len(raw) for role in self._header_roles]

    def field_at(self, index: int) -> str:
        return f".{self._header_names[index]}"

    def _node_field_at(self, index: int) -> str:
        return f".{self._node_names[index]}"

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        nodes, is_whole = self._walk(memory, address, place)
        item_offset = 4 * (1 - self._next)
        actual: list[Any] = [memory.word(node + item_offset) for node in nodes]
        if actual != expected:
            for index, (node, wanted) in enumerate(zip(nodes, expected, strict=False)):
                if actual[index] != wanted:
                    self.item.inspect(memory, node + item_offset, wanted, f"{place}[{index}]")
                    break
        if is_whole:
            self._check_length(memory, address, nodes, len(expected), place)
        if len(actual) > (shown := len(expected) + _EXTRA_ITEMS_SHOWN):
            return [*actual[:shown], Broken("...")]
        if not is_whole:
            return [*actual, Broken("??")]
        stated = self._stated_length(memory, address)
        return actual if stated in (None, len(nodes)) else [*actual, Broken(f"{self._length_name}={stated}")]

    def _walk(self, memory: Inspection, header: int, place: str) -> tuple[list[int], bool]:
        """The nodes' addresses, and whether the last one ends in null."""
        nodes: list[int] = []
        link = header + 4 * self._head
        while node := memory.word(link):
            if problem := memory.claim(node, 2, f"{place}[{len(nodes)}]"):
                if node in nodes:
                    problem = f"points back to {memory.owner(node)}, so the list never ends"
                memory.report(f"{self._link_name(place, len(nodes))} {problem}", link)
                return nodes, False
            nodes.append(node)
            link = node + 4 * self._next
        return nodes, True

    def _check_length(
        self, memory: Inspection, header: int, nodes: list[int], length: int, place: str
    ) -> None:
        if len(nodes) != length:
            common = min(len(nodes), length)
            link = nodes[common - 1] + 4 * self._next if common else header + 4 * self._head
            state = "is null" if len(nodes) < length else "is not null"
            message = f"expected {place} to have {count(length, 'node')}, not {len(nodes):,}"
            memory.report(f"{message}: {self._link_name(place, common)} {state}", link)
        if (stated := self._stated_length(memory, header)) not in (None, len(nodes), length):
            message = f"{place}.{self._length_name} is {stated}, but the list has {count(len(nodes), 'node')}"
            memory.report(message, header + 4 * (1 - self._head))

    def _stated_length(self, memory: Inspection, header: int) -> int | None:
        return signed(memory.word(header + 4 * (1 - self._head))) if self._length_name else None

    def _link_name(self, place: str, position: int) -> str:
        """The field that points to the node at `position`."""
        if position == 0:
            return place + self.field_at(self._head)
        return f"{place}[{position - 1}]{self._node_field_at(self._next)}"

    def draw(self, raw: Raw) -> Drawing:
        return draw_sequence(self.item, raw)
