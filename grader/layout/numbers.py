"""Integers, characters and floating-point numbers."""

import math
import re
import struct
from abc import abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Scalar, Written
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.raw import Raw, as_word
from grader.results.drawing import Cell, Drawing
from grader.support.words import WORD_MASK, signed


class Number(Scalar):
    """Its raw form is its bits, unsigned, as a register holds them."""

    width = 4

    @abstractmethod
    def read(self, written: Written) -> Any:
        """The reference's value for what a case wrote. Raises NotationError."""

    @abstractmethod
    def cell(self, word: int) -> Cell:
        """How reports show an unsigned word, which may be any garbage."""

    @property
    def alignment(self) -> int:
        """Its own width."""
        return self.width

    def parse(self, written: Written, folder: Path) -> Any:
        """Leave it to `read`, which a notation overrides."""
        return self.read(written)

    def size(self, raw: Raw) -> int:
        """Its width, whatever the value."""
        return self.width

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """A word, or else its own bytes, little-endian."""
        word = as_word(raw)
        return [word if self.width == 4 else word.to_bytes(8, "little")[: self.width]]

    def load(self, memory: Inspection, address: int) -> int:
        """The raw form of the number that lies at an address."""
        if self.width == 4:
            return memory.word(address)
        return int.from_bytes(memory.data(address, self.width), "little")

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Load only its own width, and compare that."""
        return self.inspect_word(memory, self.load(memory, address), address, expected, place)

    def matches(self, word: int, expected: int) -> bool:
        """Whether `word` counts as right. Both are raw."""
        return word == expected

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """One that is near enough comes back as `expected`, so that it is drawn as no difference."""
        wanted = as_word(expected)
        if self.matches(word, wanted):
            return wanted
        memory.report(f"expected {place} to be {self.cell(wanted).text}, not {self.cell(word).text}", holder)
        return word

    def draw(self, raw: Raw) -> Drawing:
        """A row of one `cell`."""
        return Drawing.row(self.cell(as_word(raw)))


class Word(Number):
    """A 32-bit integer. A subclass gives it a notation by overriding `read`, `to_word` and `cell`.

    :param meanings: What some values stand for. Reports show it, and an audit wants a case for each.
    :param signed: Whether the reference and the reports take the top bit as a sign.

    Example::

        Word({-1: "not found"})  # a case writes `-3` or `0x1f`
    """

    signed = True
    meanings: Mapping[int, str] = {}

    def __init__(self, meanings: Mapping[int, str] | None = None, signed: bool = True) -> None:
        self.meanings = meanings or {}
        self.signed = signed

    def _wrapped(self, number: int) -> int:
        half = 1 << 8 * self.width - 1
        return (number + half) % (2 * half) - half if self.signed else number % (2 * half)

    def _fits(self, number: int) -> bool:
        """As signed or as unsigned, since 0xff is a natural way to write the byte -1."""
        return -(1 << 8 * self.width - 1) <= number < 1 << 8 * self.width

    def read(self, written: Written) -> Any:
        """Decimal or hexadecimal. A leading zero is refused, since it could mean octal."""
        if not isinstance(written, str):
            raise NotationError("expected one number, not a list or mapping")
        if re.fullmatch(r"[+-]?0[0-9]+", written):
            raise NotationError(f"'{written}' could be octal or decimal. Drop the leading zero")
        if not re.fullmatch(r"[+-]?([0-9]{1,20}|0[xX][0-9a-fA-F]{1,20})", written):
            raise NotationError(f"expected a whole number, such as -3 or 0x1f, not '{written}'")
        if not self._fits(number := int(written, 0)):
            raise NotationError(f"{written} does not fit in {8 * self.width} bits")
        return self._wrapped(number)

    def empty(self) -> Any:
        """Zero, as its notation reads that."""
        try:
            return self.read("0")
        except NotationError:
            return super().empty()

    def to_word(self, value: Any) -> int:
        """The word that holds one of the reference's values."""
        if not isinstance(value, int) or not self._fits(value):
            raise TypeError(f"{value!r} is not a {8 * self.width}-bit integer")
        return value

    def number(self, word: int) -> int:
        """The integer that an unsigned word stands for, which is negative only if `signed`."""
        return signed(word) if self.signed else word

    def cell(self, word: int) -> Cell:
        """Decimal with any meaning, or hexadecimal if it is large enough to be an address or garbage."""
        number = self.number(word)
        text = str(number) if abs(number) < 1 << 24 else f"0x{word:08x}"
        return Cell(f"{text} ({self.meanings[number]})" if number in self.meanings else text)

    def encode(self, value: Any) -> Raw:
        """A narrow integer is extended to 32 bits, as a load into a register would extend it."""
        word = self.to_word(value)
        return (word if self.width == 4 else self._wrapped(word)) & WORD_MASK

    def load(self, memory: Inspection, address: int) -> int:
        """A narrow integer is extended to 32 bits, with its sign if it is `signed`."""
        if self.width == 4:
            return memory.word(address)
        return self._wrapped(super().load(memory, address)) & WORD_MASK


class Half(Word):
    """A 16-bit integer, with the parameters of a Word.

    Example::

        Pointer(Array(Half(signed=False)))
    """

    width = 2


class Byte(Word):
    """An 8-bit integer, with the parameters of a Word.

    Example::

        Pointer(Struct(red=Byte(signed=False), offset=Byte()))
    """

    width = 1


class Char(Byte):
    """One ASCII character, in a byte. The reference sees a string of length one.

    Example::

        Function(is_vowel, {"letter": Char()}, returns=[Word()])  # a case writes `a`
    """

    def __init__(self) -> None:
        super().__init__(signed=False)

    def read(self, written: Written) -> str:
        """The character itself, and not its code."""
        if not isinstance(written, str) or len(written) != 1 or not written.isascii():
            raise NotationError(f"expected one ASCII character, not {written!r}")
        return written

    def empty(self) -> str:
        """The zero byte."""
        return "\0"

    def to_word(self, value: Any) -> int:
        """The character's code."""
        return super().to_word(ord(value))

    def cell(self, word: int) -> Cell:
        """The character in quotes, or a number if the word is more than a byte."""
        return Cell(ascii(chr(word))) if word < 0x100 else super().cell(word)


class Float(Number):
    """A 32-bit floating-point number.

    :param tolerance: How far from the expected value is still right, either relatively or absolutely.

    Example::

        Float(tolerance=1e-3)  # a case writes `-1.5`, `2e-3` or `inf`
    """

    _format = "<f"

    def __init__(self, tolerance: float = 1e-5) -> None:
        self.tolerance = tolerance

    def value(self, bits: int) -> float:
        """The number that its raw form stands for."""
        return float(struct.unpack(self._format, bits.to_bytes(self.width, "little"))[0])

    def read(self, written: Written) -> float:
        """Rounded to this width, so that the reference starts from what the function is given."""
        try:
            return self.value(self.encode(float(re.sub(r"\.(?=inf|nan)", "", str(written).lower()))))
        except (ValueError, OverflowError):
            raise NotationError(
                f"expected a number such as -1.5 or 2e-3 that fits, not '{written}'"
            ) from None

    def empty(self) -> float:
        """Zero."""
        return 0.0

    def encode(self, value: Any) -> int:
        """Its IEEE 754 bits."""
        return int.from_bytes(struct.pack(self._format, value), "little")

    def matches(self, word: int, expected: int) -> bool:
        """Within the tolerance. Any NaN matches any other."""
        found, wanted = self.value(word), self.value(expected)
        is_close = math.isclose(found, wanted, rel_tol=self.tolerance, abs_tol=self.tolerance)
        return is_close or (math.isnan(found) and math.isnan(wanted))

    def cell(self, word: int) -> Cell:
        """The fewest digits that tell it from its neighbours."""
        value = self.value(word)
        for digits in range(6, 10):
            with suppress(OverflowError):
                if self.encode(short := float(f"{value:.{digits}g}")) == word:
                    return Cell(repr(short))
        return Cell(repr(value))


class Double(Float):
    """A 64-bit floating-point number.

    :param tolerance: As for a Float, but tighter unless it is given.

    Example::

        Function(halve, {"number": Double()}, returns=[Double()])
    """

    width = 8
    _format = "<d"

    def __init__(self, tolerance: float = 1e-9) -> None:
        super().__init__(tolerance)
