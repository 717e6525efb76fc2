"""Reads the arguments of a call in a student's run, in the form in which a case would give them."""

from contextlib import suppress

from grader.layout.base import NotationError, Type, Written
from grader.layout.containers import Array, Struct
from grader.layout.files import File
from grader.layout.inspection import spell_address
from grader.layout.linked_list import Chain, LinkedList
from grader.layout.nodes import LINK, NodeShape
from grader.layout.numbers import Word
from grader.layout.pointers import Pointer
from grader.layout.strings import String
from grader.layout.tree import Tree
from grader.mips.simulator.machine import Machine
from grader.mips.suite.call import Call

_MOST_ITEMS = 400


class UnknownError(Exception):
    """The value cannot be told, which is no fault of the program's."""


class InvalidError(Exception):
    """It is no value of its type. The message says why, as words that follow the argument's name."""


class ArgumentReader:
    """Of the machine as it stands, in a run of `call`."""

    def __init__(self, machine: Machine, call: Call) -> None:
        self._memory, self._call, self._heap_break = machine.memory, call, machine.heap_break
        self.items = 0
        """How many numbers it has read."""

    def from_word(self, layout: Type, word: int) -> Written:
        """Raises UnknownError or InvalidError."""
        if isinstance(layout, Word):
            return self._number(layout, word)
        if isinstance(layout, Chain):
            return self._nodes(layout.shape, word)
        if isinstance(layout, Tree):
            return self._tree(layout, word)
        if not isinstance(layout, Pointer) or isinstance(layout, File):
            raise UnknownError
        return "null" if layout.nullable and not word else self._at(layout.target, word)

    def require_address(self, address: int, alignment: int) -> None:
        """Raises InvalidError unless something lies there."""
        memory = self._call.memory_map
        is_own = address in memory.stack or memory.data.start <= address < self._heap_break
        if address % min(alignment, 4) or not (is_own or self._call.image.name_of(address)):
            raise InvalidError(
                f"holds {spell_address(address) if address else 'null'} where an address should be"
            )

    def _word(self, address: int) -> int:
        self.require_address(address, 4)
        return self._memory.word(address)

    def _at(self, layout: Type, address: int) -> Written:
        self.require_address(address, layout.alignment)
        if isinstance(layout, Word):
            data = self._memory.contents(range(address, address + layout.width))
            return self._number(layout, int.from_bytes(data, "little", signed=layout.signed) & 0xFFFFFFFF)
        if isinstance(layout, LinkedList):
            return self._nodes(
                layout.shape, self._word(address + 4 * list(layout.header.values()).index(LINK))
            )
        if isinstance(layout, Struct) and layout.size(None):
            fields = (field for field in layout.offsets() if not field[1].is_implied)
            return {name: self._at(field, address + offset) for name, field, offset in fields}
        if isinstance(layout, Array) and (each := layout.item.size(None)):
            return [
                self._at(layout.item, address + each * index)
                for index in range(self._length(layout, address))
            ]
        if isinstance(layout, String):
            return self._string(address)
        if isinstance(layout, Pointer | Chain | Tree):
            return self.from_word(layout, self._word(address))
        raise UnknownError

    def _length(self, layout: Array, address: int) -> int:
        block = self._call.image.block_at(address)
        if layout.length:
            return layout.length
        if not block or block.address != address:
            raise UnknownError
        return block.length // layout.item.size(None)

    def _string(self, address: int) -> str:
        data = bytearray()
        while len(data) < _MOST_ITEMS and self._call.memory_map.is_data_address(address + len(data)):
            data += self._memory.contents(range(address + len(data), address + len(data) + 1))
            if not data[-1] and data.isascii():
                return data[:-1].decode()
        raise UnknownError

    def _number(self, layout: Word, word: int) -> str:
        """A notation is the reference's own code, so each likely spelling is tried on it."""
        self.items += 1
        if self.items > _MOST_ITEMS:
            raise UnknownError
        cell = layout.cell(word)
        for text in (cell.text, f"0x{word:08x}", str(layout.number(word)), chr(word & 0x7F)):
            with suppress(NotationError):
                if layout.encode(layout.read(text)) == word:
                    return text
        if cell.look == "broken":
            raise InvalidError(f"holds {cell.text}, which is not a valid value")
        raise UnknownError

    def _fields(self, shape: NodeShape, node: int) -> dict[str, Written]:
        return {name: self._at(field, node + shape.offset_of(name)) for name, field in shape.fields.items()}

    def _nodes(self, shape: NodeShape, node: int) -> list[Written]:
        (link,) = shape.links.values()
        items: dict[int, Written] = {}
        while node:
            if node in items:
                raise InvalidError("has a list that never ends")
            fields = self._fields(shape, node)
            items[node] = fields if len(fields) > 1 else next(iter(fields.values()))
            node = self._word(node + link)
        return list(items.values())

    def _tree(self, layout: Tree, node: int, depth: int = 0) -> Written:
        if not node:
            return "null"
        if depth > 50:
            raise UnknownError
        links = layout.shape.links.items()
        children = {name: self._tree(layout, self._word(node + link), depth + 1) for name, link in links}
        return self._fields(layout.shape, node) | children
