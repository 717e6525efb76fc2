"""Lays a case's values out in memory: scattered, in no order, with garbage between them."""

import copy
import hashlib
import struct
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

_PAGE = 0x10000
_GUARD_WORDS = 16
_INVERSES = bytes(reversed(range(256)))


class Garbage(Enum):
    """What fills the registers and the memory that a case does not give."""

    USUAL = "usual"
    INVERTED = "inverted"
    """It differs from the usual in every bit."""
    ZEROS = "zeros"

    def data(self, seed: str, size: int) -> bytes:
        """Unlike `random`, a hash gives the same bytes in every version of Python."""
        if self is Garbage.ZEROS:
            return bytes(size)
        usual = hashlib.shake_128(seed.encode()).digest(size)
        return usual if self is Garbage.USUAL else usual.translate(_INVERSES)

    def words(self, seed: str, count: int) -> list[int]:
        """Unsigned words, which are always the same for one seed."""
        return list(struct.unpack(f"<{count}I", self.data(seed, 4 * count)))


class Gap(NamedTuple):
    """Bytes that keep their garbage."""

    length: int


@dataclass(eq=False, slots=True)
class Block:
    """Bytes that lie together."""

    argument: str
    place: str
    field_at: Callable[[int], str]
    length: int
    pieces: "Sequence[Piece]"
    """Garbage fills whatever is left of `length`."""
    guard: int
    alignment: int
    address: int = 0
    is_constant: bool = False

    @property
    def size(self) -> int:
        """In words, the last of which may be only partly its own."""
        return (self.length + 3) // 4


Piece = int | bytes | Gap | Block
"""A number is a word, and a block stands for its address."""


class Image:
    """The memory that a case gives. It lies just below the address `top`, and `seed` decides its garbage."""

    def __init__(self, seed: str, top: int, garbage: Garbage = Garbage.USUAL) -> None:
        self.seed, self._top = seed, top
        self._garbage = garbage
        self.page = _PAGE
        """It starts at a multiple of this, and leaves as much spare above."""
        self.argument = ""
        """The argument that new blocks belong to."""
        self.blocks: list[Block] = []
        self.variables: list[Block] = []
        """These lie in the program's own memory, and get their addresses from `with_variables_at`."""
        self.by_place: dict[str, Block] = {}
        self.files: dict[str, bytes] = {}
        self.start = 0
        self.words: list[int] = []

    def add(
        self,
        place: str,
        field_at: Callable[[int], str],
        pieces: Sequence[Piece],
        length: int,
        alignment: int = 4,
        guard: int = _GUARD_WORDS,
    ) -> Block:
        """The guard keeps a small overrun in garbage, where it is plain to see and harms nothing else."""
        block = self.by_place[place] = Block(self.argument, place, field_at, length, pieces, guard, alignment)
        self.blocks.append(block)
        return block

    def add_variable(self, block: Block) -> None:
        """Whatever it points to is in the image."""
        self.variables.append(block)

    def with_variables_at(self, addresses: Mapping[str, int]) -> "Image":
        """A copy for one program, since each has its variables somewhere else."""
        placed = copy.copy(self)
        placed.variables = [replace(block, address=addresses[block.place]) for block in self.variables]
        placed.by_place = self.by_place | {block.place: block for block in placed.variables}
        return placed

    def variable_bytes(self, block: Block) -> bytes:
        """What one of its variables starts with."""
        data = bytearray(self._garbage.data(f"{self.seed}/variable/{block.place}", block.length))
        _write_pieces(data, 0, block.pieces)
        return bytes(data)

    def block_at(self, address: int) -> Block | None:
        """The one that holds the address, or else one that ends just before it."""
        blocks = [*self.variables, *self.blocks]
        near = [block for block in blocks if block.address <= address <= block.address + block.length]
        return max(near, key=lambda block: block.address, default=None)

    def arrange(self) -> None:
        """Give every block its address, as far up as it can go from the program's own data."""
        keys = Garbage.USUAL.words(f"{self.seed}/order", len(self.blocks))
        order = sorted(range(len(keys)), key=keys.__getitem__)
        self.blocks = [self.blocks[index] for index in order]
        offsets, end = [], _GUARD_WORDS
        for block, key in zip(self.blocks, keys, strict=True):
            if block.alignment > 4:
                end += end % 2
            offsets.append(4 * end)
            end += block.size + block.guard + key % 3
        # A spare page above means that a harmless read past an array does not fault.
        self.start = (self._top - self.page - 4 * end) // self.page * self.page
        for block, offset in zip(self.blocks, offsets, strict=True):
            block.address = self.start + offset
        data = bytearray(self._garbage.data(f"{self.seed}/memory", 4 * end))
        for block, offset in zip(self.blocks, offsets, strict=True):
            _write_pieces(data, offset, block.pieces)
        self.words = list(struct.unpack(f"<{end}I", data))

    def to_bytes(self) -> bytes:
        """The memory from `start` on, little-endian. It is empty until `arrange` is called."""
        return struct.pack(f"<{len(self.words)}I", *self.words)

    def name_of(self, address: int) -> str | None:
        """Such as `board[3].size` or `4 bytes past moves`; None outside the image and the variables."""
        for variable in self.variables:
            if 0 <= (offset := address - variable.address) < variable.length:
                return variable.place + variable.field_at(offset)
        if not self.blocks or not self.start <= address < self.start + 4 * len(self.words):
            return None
        following = bisect_right(self.blocks, address, key=lambda block: block.address)
        block = self.blocks[max(following - 1, 0)]
        past = address - block.address - block.length
        if following and past < 0:
            return block.place + block.field_at(address - block.address)
        if following < len(self.blocks):
            before = self.blocks[following].address - address
            if not following or before <= past:
                return f"the word {before} bytes before {self.blocks[following].place}"
        unit = "byte" if address % 4 else "word"
        distance = f"{past} bytes" if past else "just"
        return f"the {unit} {distance} past the end of {block.place}"


def _write_pieces(data: bytearray, offset: int, pieces: Sequence[Piece]) -> None:
    for piece in pieces:
        if isinstance(piece, Gap):
            offset += piece.length
            continue
        if not isinstance(piece, bytes):
            word = piece if isinstance(piece, int) else piece.address
            piece = word.to_bytes(4, "little")
        end = offset + len(piece)
        data[offset:end] = piece
        offset = end
