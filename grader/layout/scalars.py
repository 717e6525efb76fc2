"""The types that fit in a register."""

import re
from abc import abstractmethod
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from grader.layout.base import Broken, NotationError, Raw, Type, Written, draw_value
from grader.layout.drawing import Cell, Drawing
from grader.layout.image import Block, Image
from grader.layout.inspection import Inspection
from grader.mips.machine import WORD_MASK, signed


class Scalar(Type):
    @abstractmethod
    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Like `inspect`, for a word that came from the address `holder`, or from a register."""

    def size(self, raw: Raw) -> int:
        return 1

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        return self.inspect_word(memory, memory.word(address), address, expected, place)


class Word(Scalar):
    """A signed 32-bit integer. A subclass gives it a notation by overriding the first three methods."""

    def __init__(self, meanings: Mapping[int, str] | None = None) -> None:
        self._meanings = meanings or {}

    def read(self, written: Written) -> Any:
        """The reference's value for what a case wrote. Raises NotationError."""
        if not isinstance(written, str):
            raise NotationError("expected one number, not a list or mapping")
        if re.fullmatch(r"[+-]?0[0-9]+", written):
            raise NotationError(f"'{written}' could be octal or decimal. Drop the leading zero")
        if not re.fullmatch(r"[+-]?([0-9]{1,20}|0[xX][0-9a-fA-F]{1,20})", written):
            raise NotationError(f"expected a whole number, such as -3 or 0x1f, not '{written}'")
        if not -(2**31) <= (number := int(written, 0)) <= WORD_MASK:
            raise NotationError(f"{written} does not fit in 32 bits")
        return signed(number)

    def to_word(self, value: Any) -> int:
        """The word that holds one of the reference's values."""
        if not isinstance(value, int) or not -(2**31) <= value <= WORD_MASK:
            raise TypeError(f"{value!r} is not a 32-bit integer")
        return value

    def cell(self, word: int) -> Cell:
        """How reports show an unsigned word, which may be any garbage."""
        number = signed(word)
        text = str(number) if abs(number) < 1 << 24 else f"0x{word:08x}"
        return Cell(f"{text} ({self._meanings[number]})" if number in self._meanings else text)

    def parse(self, written: Written, folder: Path) -> Any:
        return self.read(written)

    def encode(self, value: Any) -> int:
        return self.to_word(value) & WORD_MASK

    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        return [raw]

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        if word != expected:
            memory.report(
                f"expected {place} to be {self.cell(expected).text}, not {self.cell(word).text}", holder
            )
        return word

    def draw(self, raw: Raw) -> Drawing:
        return Drawing.row(self.cell(raw))


class Pointer(Scalar):
    """The address of a value. The reference sees the value itself, and changes it in place."""

    def __init__(self, target: Type) -> None:
        self.target = target

    def parse(self, written: Written, folder: Path) -> Any:
        return self.target.parse(written, folder)

    def empty(self) -> Any:
        return self.target.empty()

    def has_room(self, given: Raw, changed: Raw) -> bool:
        return given == changed or self.target.size(given) == self.target.size(changed)

    def encode(self, value: Any) -> Raw:
        return self.target.encode(value)

    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        return [image.add(place, self.target.field_at, self.target.store(raw, image, place))]

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        if problem := memory.claim(word, self.target.size(expected), place):
            memory.report(f"{place} {problem}", holder)
            return Broken("bad pointer")
        return self.target.inspect(memory, word, expected, place)

    def draw(self, raw: Raw) -> Drawing:
        return draw_value(self.target, raw)


class Output(Pointer):
    """The address of garbage, exactly large enough for the value that the function must put there.

    Cases do not give it. The reference gets a container that holds GARBAGE; if it leaves that as it is,
    then the memory must not change.
    """

    def reserve(self, expected: Raw, image: Image, place: str) -> Block:
        return image.add(place, self.target.field_at, (), self.target.size(expected))
