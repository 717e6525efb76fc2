"""Linked lists, with a header or without.

A list is right when a walk gives the right items and ends in null, and any length field agrees. Which nodes
it uses is free, but no other structure may use them too.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.layout.base import NotationError, Scalar, Spot, Type, Written, parse_items
from grader.layout.containers import draw_sequence, require_index
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.nodes import LENGTH, LINK, NodeShape, Role
from grader.layout.pointers import describe_address
from grader.layout.raw import Broken, Raw, as_items
from grader.results.drawing import Cell, Drawing
from grader.support.text import count
from grader.support.words import signed

_EXTRA_ITEMS_SHOWN = 40


class _Link(NamedTuple):
    holder: int | None
    name: str


class _Nodes(Type):
    def __init__(self, node: Mapping[str, Type | Role]) -> None:
        self.node, self.shape = dict(node), NodeShape(node)
        if len(self.shape.links) != 1:
            raise TypeError("a list's node has one LINK")
        self.item = self.shape.item
        ((self._next_name, self._next),) = self.shape.links.items()

    def parse(self, written: Written, folder: Path) -> list[Any]:
        return parse_items(self.item, written, folder)

    def empty(self) -> list[Any]:
        return []

    def encode(self, value: Any) -> Raw:
        return [self.item.encode(entry) for entry in value]

    def locate(self, value: Any, wanted: Any, place: str) -> Spot:
        wanted = 0 if wanted is value else wanted
        node = f"{place}[{require_index(wanted, len(value) - 1)}]"
        return Spot(node, 0, node)

    def draw(self, raw: Raw) -> Drawing:
        return draw_sequence(self.item, raw)

    def _store_nodes(self, items: Sequence[Raw], image: Image, place: str) -> Piece:
        link: Piece = 0
        for index in reversed(range(len(items))):
            link = self.shape.store(items[index], {self._next_name: link}, image, f"{place}[{index}]")
        return link

    def _inspect_nodes(
        self, memory: Inspection, first: int, head: _Link, expected: Sequence[Raw], place: str
    ) -> tuple[list[Raw], int | None]:
        """The items, and how many nodes there are if the last one ends in null."""
        nodes: list[int] = []

        def link_to(position: int) -> _Link:
            if position == 0:
                return head
            before = position - 1
            return _Link(nodes[before] + self._next, f"{place}[{before}].{self._next_name}")

        node = first
        while node:
            if problem := memory.claim(node, self.shape.size, f"{place}[{len(nodes)}]"):
                if node in nodes:
                    problem = f"points back to {memory.owner(node)}, so the list never ends"
                link = link_to(len(nodes))
                memory.report(f"{link.name} {problem}", link.holder)
                break
            nodes.append(node)
            node = memory.word(node + self._next)
        actual = self._items(memory, nodes, expected, place)
        for index, (previous, current) in enumerate(itertools.pairwise([0, *nodes])):
            self.shape.inspect_back(memory, current, previous, f"{place}[{index}]")
        if not node and len(nodes) != len(expected):
            link = link_to(min(len(nodes), len(expected)))
            state = "is null" if len(nodes) < len(expected) else "is not null"
            message = f"expected {place} to have {count(len(expected), 'node')}, not {len(nodes):,}"
            memory.report(f"{message}: {link.name} {state}", link.holder)
        if len(actual) > (shown := len(expected) + _EXTRA_ITEMS_SHOWN):
            actual[shown:] = [Broken("...")]
        elif node:
            actual.append(Broken("??"))
        return actual, None if node else len(nodes)

    def _items(self, memory: Inspection, nodes: list[int], expected: Sequence[Raw], place: str) -> list[Raw]:
        pairs = enumerate(zip(nodes, expected, strict=False))
        if (words := self.shape.words(memory, nodes)) is None:
            items = [
                self.shape.inspect(memory, node, wanted, f"{place}[{index}]")
                for index, (node, wanted) in pairs
            ]
            return items + [Broken("extra")] * (len(nodes) - len(items))
        if words != expected:  # after the first difference, the rest may only be shifted
            for index, (node, wanted) in pairs:
                if words[index] != wanted:
                    self.shape.inspect(memory, node, wanted, f"{place}[{index}]")
                    break
        return words


class Chain(_Nodes, Scalar):
    """The address of a linked list's first node, or null. The reference sees a list of the items.

    :param node: The fields in memory order, of which one is a LINK, and one may be a BACK. An item is the
        one other field, or a dict if there are several.

    Example::

        Chain({"value": Word(), "next": LINK})  # a case writes `3 1 4`
    """

    is_in_memory = is_linked = True

    def parse(self, written: Written, folder: Path) -> list[Any]:
        """`null` is the empty list."""
        return [] if written == "null" else super().parse(written, folder)

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The first node's address, or 0 for an empty list."""
        return [self._store_nodes(as_items(raw), image, place)]

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Walk from `word` to null, or to the first link that is wrong."""
        return self._inspect_nodes(memory, word, _Link(holder, place), as_items(expected), place)[0]


class Last(Scalar):
    """A struct's field that points to the last node of a list in an earlier field, or is null if it is empty.

    No case writes it, and the reference sees None.

    :param of: The name of the field that is a Chain.

    Example::

        Pointer(Struct(head=Chain({"value": Word(), "next": LINK}), tail=Last("head")))
    """

    is_implied = True

    def __init__(self, of: str) -> None:
        self.of = of

    def _node(self, place: str, is_there: Callable[[str], object]) -> str | None:
        nodes = (f"{place.rpartition('.')[0]}.{self.of}[{index}]" for index in itertools.count())
        return [None, *itertools.takewhile(is_there, nodes)][-1]

    def parse(self, written: Written, folder: Path) -> None:
        """Always raises NotationError."""
        raise NotationError(f"this follows from {self.of}. Leave it out")

    def empty(self) -> None:
        """It has no value of its own."""
        return None

    def encode(self, value: Any) -> Raw:
        """It has no value of its own."""
        return None

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The list has been stored already."""
        node = self._node(place, image.by_place.get)
        return [image.by_place[node] if node else 0]

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """The list has been walked already."""
        node = self._node(place, memory.is_claimed)
        wanted = memory.address_of(node) or 0 if node else 0
        if word == wanted:
            return None
        ours, theirs = (describe_address(memory, address) for address in (wanted, word))
        memory.report(f"expected {place} to be {ours}, not {theirs}", holder)
        return Broken(theirs)

    def draw(self, raw: Raw) -> Drawing:
        """In words."""
        return Drawing.row(Cell("(last)"))


class LinkedList(_Nodes):
    """A linked list with a header, which goes behind a Pointer. The reference sees a list of the items.

    :param header: The fields in memory order: one LINK to the first node, and perhaps one LENGTH.
    :param node: The fields in memory order, as for a Chain.

    Example::

        Pointer(LinkedList({"size": LENGTH, "head": LINK}, {"value": Word(), "next": LINK}))
    """

    def __init__(self, header: Mapping[str, Role], node: Mapping[str, Type | Role]) -> None:
        if list(header.values()) not in ([LINK], [LENGTH, LINK], [LINK, LENGTH]):
            raise TypeError("a list's header has one LINK and may have one LENGTH")
        super().__init__(node)
        self.header = dict(header)
        self._length_name = next((name for name, role in header.items() if role is LENGTH), None)
        self._head = 4 * list(header.values()).index(LINK)

    def size(self, raw: Raw) -> int:
        """That of the header alone."""
        return 4 * len(self.header)

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The header's words. Each node is a block of its own."""
        items = as_items(raw)
        first = self._store_nodes(items, image, place)
        return [first if role is LINK else len(items) for role in self.header.values()]

    def field_at(self, offset: int) -> str:
        """One of the header's fields, each of which is a word."""
        return f".{list(self.header)[offset // 4]}"

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Walk the nodes. If they end in null, compare their number with any length field."""
        wanted = as_items(expected)
        head = _Link(address + self._head, place + self.field_at(self._head))
        actual, length = self._inspect_nodes(memory, memory.word(address + self._head), head, wanted, place)
        if length is None or not self._length_name:
            return actual
        holder = address + 4 - self._head  # the header's other word
        stated = signed(memory.word(holder))
        if stated not in (length, len(wanted)):
            memory.report(
                f"{place}.{self._length_name} is {stated}, but the list has {count(length, 'node')}", holder
            )
        return actual if stated == length else [*actual, Broken(f"{self._length_name}={stated}")]
