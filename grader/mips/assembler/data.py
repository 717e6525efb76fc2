"""The bytes that data directives lay down."""

import math
import struct

from grader.mips.assembler.lexer import ESCAPES, STRING, SourceError, Token
from grader.mips.java import parse_real, utf16_units
from grader.mips.machine import PAGE_BYTES
from grader.mips.memory_map import DEFAULT, MemoryMap
from grader.support.words import WORD_MASK

SIZES = {".byte": 1, ".half": 2, ".word": 4, ".float": 4, ".double": 8}
_LARGEST_FLOAT = struct.unpack("<f", b"\xff\xff\x7f\x7f")[0]


class DataImage:
    """The memory that a program starts with. A page that no directive wrote to is absent."""

    def __init__(self, memory: MemoryMap = DEFAULT) -> None:
        self._memory = memory
        self.pages: dict[int, bytearray] = {}
        """By address divided by the page size."""

    def word(self, address: int) -> int:
        """The unsigned word at an aligned address."""
        page, offset = divmod(address, PAGE_BYTES)
        return int.from_bytes(self.pages.get(page, b"")[offset : offset + 4], "little")

    def write(self, address: int, data: bytes, repeat: int = 1) -> None:
        """Lays down `repeat` copies end to end. Raises SourceError unless they fit in one region."""
        address &= WORD_MASK
        if data and not self._memory.is_data_range(address, len(data) * repeat):
            raise SourceError(f"this data does not fit in memory at 0x{address:08x}")
        rest = memoryview(data * repeat)
        while rest:
            page, offset = divmod(address, PAGE_BYTES)
            piece, rest = rest[: PAGE_BYTES - offset], rest[PAGE_BYTES - offset :]
            if page not in self.pages:
                self.pages[page] = bytearray(PAGE_BYTES)
            self.pages[page][offset : offset + len(piece)] = piece
            address += len(piece)


def integer_bytes(value: int, size: int) -> bytes:
    """The lowest `size` bytes, least significant first. What does not fit is dropped."""
    return (value & WORD_MASK).to_bytes(4, "little")[:size]


def real_bytes(token: Token, directive: str) -> bytes:
    """For a .float or a .double. Raises SourceError for no number, or one too large for a .float."""
    value = parse_real(token.text)
    if value is None:
        raise SourceError(f"{directive} needs a decimal number, not {token.text}", token)
    if directive == ".float" and not math.isnan(value) and abs(value) > _LARGEST_FLOAT:
        raise SourceError(f"{token.text} is too large for a .float", token)
    return struct.pack("<f" if directive == ".float" else "<d", value)


def string_bytes(token: Token, directive: str) -> bytes:
    """MARS drops the last character, quote or not, and the backslash of an unknown escape."""
    if token.kind != STRING:
        raise SourceError(f"{directive} needs a string in double quotes, not {token.text}", token)
    units = utf16_units(token.text)
    data, index = bytearray(), 1
    while index < len(units) - 1:
        unit = units[index]
        if unit == ord("\\"):
            index += 1
            unit = ord(ESCAPES.get(chr(units[index]), chr(units[index])))
        data.append(unit & 0xFF)
        index += 1
    return bytes(data) + (b"\0" if directive == ".asciiz" else b"")
