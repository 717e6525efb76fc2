"""Reads values out of what a model solution left, where nothing is expected yet.

It checks no pointer. The model is judged afterwards against what was read, like any other solution.
"""

from collections.abc import Callable, Mapping

from grader.declaration.counted import counts_of
from grader.declaration.layouts import LARGEST_VALUE_BYTES
from grader.declaration.model import value_of
from grader.layout.base import Type
from grader.layout.bitmap import Bitmap
from grader.layout.containers import Array, Matrix, Struct
from grader.layout.inspection import Inspection, spell_address
from grader.layout.linked_list import Chain
from grader.layout.nodes import NodeShape
from grader.layout.numbers import Number, Word
from grader.layout.pointers import Pointer
from grader.layout.raw import KEPT, UNSET, Raw, as_items
from grader.layout.strings import UNSET_BYTE, FixedText, String
from grader.layout.tree import Tree

_DEEPEST_TREE = 200

Numbers = Mapping[str, int]
"""The values by whose names a declaration may give a size."""


class UnreadableError(ValueError):
    """What the model left is not what the declaration says. The message is a clause about the model."""


def numbers_among(layouts: Mapping[str, Type], raws: Mapping[str, Raw]) -> dict[str, int]:
    """The integers, as a size may use them. One that a pointer or a variable holds alone counts too."""
    numbers = {}
    for name, raw in raws.items():
        layout = layouts.get(name)
        if isinstance(layout, Pointer):
            layout = layout.target
        if isinstance(layout, Array) and isinstance(raw, list) and len(raw) == 1:
            layout, raw = layout.item, raw[0]
        if isinstance(layout, Word) and isinstance(raw, int):
            numbers[name] = layout.number(raw)
    return numbers


def declared_size(layout: Type, numbers: Numbers) -> int | None:
    """In bytes. None if the declaration does not say."""
    if isinstance(layout, Struct) and not all(field.size(None) for field in layout.fields.values()):
        return None
    if size := layout.size(None):
        return size
    counts = counts_of(layout)
    length = value_of(counts.length, numbers)
    each: int | None = 1
    if isinstance(layout, Matrix):
        columns = value_of(counts.columns, numbers)
        each = columns and columns * layout.item.size(None)
    elif isinstance(layout, Array):
        each = declared_size(layout.item, numbers)
    if length is None or each is None:
        return None
    return min(max(length, 0) * max(each, 0), LARGEST_VALUE_BYTES)


def is_unset(raw: Raw) -> bool:
    """Whether nothing in it has been set."""
    if isinstance(raw, str):
        return bool(raw) and not raw.strip(UNSET_BYTE)
    if isinstance(raw, dict):
        return raw in (UNSET, KEPT) or all(map(is_unset, raw.values()))
    return isinstance(raw, list) and bool(raw) and all(map(is_unset, raw))


class Reader:
    """`is_garbage` says whether the byte at an address still holds the garbage that it started with."""

    def __init__(self, memory: Inspection, is_garbage: Callable[[int], bool]) -> None:
        self._memory, self._is_garbage = memory, is_garbage
        self.nodes: dict[int, str] = {}
        """The place of each node that has been read, by its address."""
        self.targets: dict[int, str] = {}
        """The same, for whatever else a pointer has led to."""

    def from_word(self, layout: Type, word: int, given: Raw, place: str, numbers: Numbers) -> Raw:
        """The value that a register's word stands for. `given` tells sizes that the type does not."""
        if isinstance(layout, Chain):
            return self._chain(layout.shape, word, place, numbers)
        if isinstance(layout, Tree):
            return self._tree(layout.shape, word, place, numbers, depth=0)
        if not isinstance(layout, Pointer):
            return None if layout.is_implied else word
        if not word:
            return None
        self.targets.setdefault(word, place)
        block = self._memory.image.block_at(word)
        is_as_given = block and (block.address, block.place) == (word, place)
        raw = self._value(layout.target, word, given if is_as_given else None, place, numbers)
        if raw == UNSET and not is_as_given:
            raise UnreadableError(f"points {place} to memory that it has not set")
        return raw

    def _value(self, layout: Type, address: int, given: Raw, place: str, numbers: Numbers) -> Raw:
        if isinstance(layout, Struct):
            offsets = {name: offset for name, _, offset in layout.offsets()}
            return self._fields(layout.fields, offsets, address, given, place, numbers)
        if isinstance(layout, Array):
            return self._array(layout, address, given, place, numbers)
        if isinstance(layout, Matrix):
            return self._matrix(layout, address, given, place, numbers)
        if isinstance(layout, Bitmap):
            return layout.load(self._memory, address).as_text()
        if isinstance(layout, FixedText):
            return self._fixed_text(layout, address, given, place, numbers)
        if isinstance(layout, String):
            return self._string(layout, address, place)
        if all(map(self._is_garbage, range(address, address + layout.size(None)))):
            return UNSET
        if isinstance(layout, Number):
            return layout.load(self._memory, address)
        return self.from_word(layout, self._memory.word(address & ~3), given, place, numbers)

    def _fields(
        self,
        fields: Mapping[str, Type],
        offsets: Mapping[str, int],
        address: int,
        given: Raw,
        place: str,
        numbers: Numbers,
    ) -> dict[str, Raw]:
        raws: dict[str, Raw] = {}
        for name in sorted(fields, key=lambda name: not isinstance(fields[name], Number)):  # sizes come first
            before = given.get(name) if isinstance(given, dict) else None
            raws[name] = self._value(
                fields[name], address + offsets[name], before, f"{place}.{name}", numbers
            )
            numbers = {**numbers, **numbers_among(fields, {name: raws[name]})}
        return {name: raws[name] for name in fields}

    def _length(self, layout: Type, each: int, address: int, given: Raw, place: str, numbers: Numbers) -> int:
        """How many items of `each` bytes there are to read."""
        counts, block = counts_of(layout), self._memory.image.block_at(address)
        length = len(given) if isinstance(given, list | str) else value_of(counts.length, numbers)
        if length is None and block and each:
            length = (block.address + block.length - address) // each
        if length is None:
            length = value_of(counts.judged, numbers)
        if length is None:
            raise UnreadableError(
                f"makes {place}, and nothing says how long that is. Declare it with [[length(NAME)]]"
            )
        if length * max(each, 1) > LARGEST_VALUE_BYTES:
            raise UnreadableError(f"gives {place} a length of {length:,}, which is over the limit")
        return max(length, 0)

    def _array(self, layout: Array, address: int, given: Raw, place: str, numbers: Numbers) -> Raw:
        each = declared_size(layout.item, numbers) or 0
        length = layout.length or self._length(layout, each, address, given, place, numbers)
        judged = value_of(counts_of(layout).judged, numbers)
        items: list[Raw] = []
        for index in range(length):
            before = given[index] if isinstance(given, list) else None
            if judged is not None and index >= judged:
                items.append(UNSET)
            else:
                item = self._value(layout.item, address, before, f"{place}[{index}]", numbers)
                items.append(_kept_if_unset(item, layout.item))
            address += each if before is None else layout.item.size(before)
        # One spare item is enough to show a loop that goes too far.
        while not counts_of(layout).length and len(items) > 1 and is_unset(items[-1]) and is_unset(items[-2]):
            items.pop()
        return items

    def _matrix(self, layout: Matrix, address: int, given: Raw, place: str, numbers: Numbers) -> Raw:
        each = layout.item.size(None)
        if isinstance(given, list):
            columns: int | None = len(as_items(given[0])) if given else 0
        else:
            columns = value_of(counts_of(layout).columns, numbers)
        if columns is None:
            raise UnreadableError(
                f"fills {place}, whose rows have no size. Declare it as {place}[rows][columns]"
            )
        height = layout.rows or self._length(layout, each * columns, address, given, place, numbers)
        rows: list[list[Raw]] = [[None] * columns for _ in range(height)]
        for number, (row, column) in enumerate(layout.in_memory_order(rows)):
            item = self._value(layout.item, address + each * number, None, place, numbers)
            rows[row][column] = _kept_if_unset(item, layout.item)
        return rows

    def _fixed_text(self, layout: FixedText, address: int, given: Raw, place: str, numbers: Numbers) -> str:
        width = layout.width or self._length(layout, 1, address, given, place, numbers)
        judged = value_of(counts_of(layout).judged, numbers)
        characters = (
            UNSET_BYTE
            if self._is_garbage(address + index) or (judged is not None and index >= judged)
            else chr(byte)
            for index, byte in enumerate(self._memory.data(address, width))
        )
        return "".join(characters)

    def _string(self, layout: String, address: int, place: str) -> Raw:
        if self._is_garbage(address):
            return UNSET
        data = bytearray()
        for at in range(address, address + (layout.size(None) or LARGEST_VALUE_BYTES)):
            if self._is_garbage(at):
                break
            if not (byte := self._memory.data(at, 1)[0]):
                return data.decode("latin-1")
            data.append(byte)
        raise UnreadableError(
            f"leaves {place} without a zero byte at its end. "
            "Store one, or declare it [[fixed]] if it is to have none"
        )

    def item(self, shape: NodeShape, node: int, place: str, numbers: Numbers) -> Raw:
        """What one node holds, apart from its links."""
        if node in self.nodes:
            raise UnreadableError(f"reaches {self.nodes[node]} again as {place}. Test cycles with a `driver`")
        if node % 4:
            raise UnreadableError(f"leaves {spell_address(node)}, which is no node's address, for {place}")
        self.nodes[node] = place
        offsets = {name: shape.offset_of(name) for name in shape.fields}
        fields = self._fields(shape.fields, offsets, node, None, place, numbers)
        return fields if len(fields) > 1 else next(iter(fields.values()))

    def _chain(self, shape: NodeShape, node: int, place: str, numbers: Numbers) -> list[Raw]:
        (link,) = shape.links.values()
        items: list[Raw] = []
        while node:
            items.append(self.item(shape, node, f"{place}[{len(items)}]", numbers))
            node = self._memory.word(node + link)
        return items

    def _tree(self, shape: NodeShape, node: int, place: str, numbers: Numbers, depth: int) -> Raw:
        if not node:
            return None
        if depth > _DEEPEST_TREE:
            raise UnreadableError(f"makes a tree that is over the limit of {_DEEPEST_TREE} levels")
        raw = [self.item(shape, node, place, numbers)]
        for name, link in shape.links.items():
            raw.append(
                self._tree(shape, self._memory.word(node + link), f"{place}.{name}", numbers, depth + 1)
            )
        return raw


def _kept_if_unset(item: Raw, layout: Type) -> Raw:
    return KEPT if is_unset(item) and layout.size(None) else item
