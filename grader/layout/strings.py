"""Text in memory."""

from itertools import takewhile
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Spot, Type, Written
from grader.layout.containers import require_index
from grader.layout.image import Gap, Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.numbers import Byte
from grader.layout.raw import Raw, as_text
from grader.results.drawing import Cell, Drawing
from grader.support.text import common_start

UNSET_BYTE = "\ufffd"
"""Stands in an expected FixedText for a byte that a right answer need not set."""
_LONGEST_BUFFER = 1024 * 1024
_EXTRA_GARBAGE_SHOWN = 4
_MOST_EXTRA_TEXT = 200


def _is_text(byte: int) -> bool:
    return 32 <= byte < 127 or byte in b"\t\n\r"


class String(Type):
    """ASCII text that ends in a zero byte. The reference sees a str, so it cannot change.

    Example::

        Pointer(String())  # a case writes the text
    """

    def parse(self, written: Written, folder: Path) -> Any:
        """ASCII text, with no zero byte in it."""
        if not isinstance(written, str) or not written.isascii() or "\0" in written:
            raise NotationError("expected ASCII text")
        return written

    def empty(self) -> Any:
        """No characters."""
        return ""

    def encode(self, value: Any) -> Raw:
        """The text itself, without its zero byte. It must be ASCII."""
        data: bytes = value.encode("ascii")
        return data.decode()

    @property
    def alignment(self) -> int:
        """Text may start at any byte."""
        return 1

    def size(self, raw: Raw) -> int:
        """With its zero byte. It is 0 if the text is not known."""
        return 0 if raw is None else len(as_text(raw)) + 1

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The text and its zero byte. Any room after those keeps its garbage."""
        data = as_text(raw).encode("latin-1") + b"\0"
        return [data, Gap(self.size(raw) - len(data))]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """Read to the first zero byte. Past the expected end, garbage is soon cut off."""
        wanted = as_text(expected)
        if memory.data(address, len(wanted) + 1) == wanted.encode("latin-1") + b"\0":
            return wanted
        data = memory.data(address, len(wanted) + _MOST_EXTRA_TEXT + 1).partition(b"\0")[0]
        extra = max(len(list(takewhile(_is_text, data[len(wanted) :]))), _EXTRA_GARBAGE_SHOWN)
        actual = data[: len(wanted) + min(extra, _MOST_EXTRA_TEXT)].decode("latin-1")
        is_cut = len(actual) < len(data)

        index, advice = len(common_start(actual, wanted)), ""
        if index == len(wanted):
            advice = (
                "It needs a zero byte at its end"
                if is_cut
                else f"It should end with a zero byte at {place}[{index}]"
            )
        at = address + index if memory.is_stored_to(address + index) else None
        memory.report(
            f"expected {place} to be {wanted!a}, not {actual!a}{'...' if is_cut else ''}", at, advice
        )
        return actual

    def field_at(self, offset: int) -> str:
        """The character's index, such as `[3]`."""
        return f"[{offset}]"

    def locate(self, value: Any, wanted: Any, place: str) -> Spot:
        """`wanted` is an index, which may be that of the zero byte."""
        length = _LONGEST_BUFFER if isinstance(value, bytearray) else len(value)
        return Spot(place, require_index(wanted, length), f"{place}[{wanted}]")

    def draw(self, raw: Raw) -> Drawing:
        """In quotes, with escapes for whatever is not printable ASCII."""
        return Drawing.row(Cell(ascii(raw)))


class Buffer(String):
    """A string that can change. The reference sees a bytearray, without the zero byte.

    Whatever follows that byte in the buffer is not compared.

    :param capacity: Its size in bytes, with the zero byte. If it is None, there is room for just what is
        given, or in an Output for what is expected.

    Example::

        Output(Buffer(32))  # the reference writes `buffer[:] = b"text"`
    """

    def __init__(self, capacity: int | None = None) -> None:
        self.capacity = capacity

    def parse(self, written: Written, folder: Path) -> bytearray:
        """The text and its zero byte must fit in any capacity."""
        text = super().parse(written, folder)
        if self.capacity and len(text) >= self.capacity:
            raise NotationError(f"with its zero byte, this does not fit in {self.capacity} bytes")
        return bytearray(text.encode())

    def empty(self) -> bytearray:
        """No characters."""
        return bytearray()

    def garbage(self) -> bytearray:
        """A lone zero byte, which no text can be mistaken for."""
        return bytearray(b"\0")

    def encode(self, value: Any) -> Raw:
        """Text with one character for each byte, which need not be ASCII."""
        if not isinstance(value, bytes | bytearray) or 0 in value:
            raise TypeError(
                f'a Buffer holds bytes other than zero, not {value!r}. Set it with `[:] = b"..."`'
            )
        if self.capacity and len(value) >= self.capacity:
            raise TypeError(f"{bytes(value)!r} and its zero byte do not fit in {self.capacity} bytes")
        return value.decode("latin-1")

    def size(self, raw: Raw) -> int:
        """Its capacity, or else just enough for the text and its zero byte."""
        return self.capacity or super().size(raw)

    def has_room(self, given: Raw, changed: Raw) -> bool:
        """The text may shrink, but can grow only within a capacity."""
        return self.size(changed) <= self.size(given)


class FixedText(Type):
    """A field of text with a fixed width. Every byte is compared, and none need be zero.

    A case writes text, which is padded with zeros and may have escapes such as `"\\xff"`, or `{fill: 0xff}`.
    The reference sees a bytearray without the padding, and may make it shorter or longer.

    :param width: In bytes, or None for as many as a case writes.

    Example::

        Pointer(Struct(isbn=FixedText(14), sold=Word()))
    """

    is_text = True

    def __init__(self, width: int | None = None) -> None:
        self.width = width

    @property
    def alignment(self) -> int:
        """Text may start at any byte."""
        return 1

    def parse(self, written: Written, folder: Path) -> bytearray:
        """Each character is one byte."""
        if self.width and isinstance(written, dict) and list(written) == ["fill"]:
            return bytearray([Byte(signed=False).read(written["fill"])] * self.width)
        if not isinstance(written, str) or max(map(ord, written), default=0) > 0xFF:
            raise NotationError('expected text, in which "\\xff" is a byte, or {fill: 0xff}')
        if self.width and len(written) > self.width:
            raise NotationError(f"this is {len(written)} bytes long, and does not fit in {self.width}")
        return bytearray(written, "latin-1")

    def empty(self) -> bytearray:
        """All zeros."""
        return bytearray()

    def garbage(self) -> bytearray:
        """Longer than any text that fits, so that none can be mistaken for it."""
        return bytearray((self.width or 0) + 1)

    def encode(self, value: Any) -> Raw:
        """Text with one character for each byte, with its padding."""
        if not isinstance(value, bytes | bytearray) or (self.width and len(value) > self.width):
            raise TypeError(f'a FixedText holds up to {self.width} bytes. Set it with `[:] = b"..."`')
        return value.decode("latin-1").ljust(self.width or 0, "\0")

    def size(self, raw: Raw) -> int:
        """Its width, or else that of the value."""
        return self.width or (len(raw) if isinstance(raw, str) else 0)

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """Its bytes."""
        return [as_text(raw).encode("latin-1")]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """A difference that is only in the padding is called that."""
        wanted = as_text(expected)
        pairs = zip(wanted, memory.data(address, len(wanted)).decode("latin-1"), strict=True)
        actual = "".join(ours if ours == UNSET_BYTE else theirs for ours, theirs in pairs)
        if actual != wanted:
            index = len(common_start(actual, wanted))
            is_padding = index >= len(wanted.rstrip("\0"))
            advice = f"The rest of its {len(wanted)} bytes must be zeros" if is_padding else ""
            fact = f"expected {place} to be {_fixed_text(wanted)}, not {_fixed_text(actual)}"
            memory.report(fact, address + index, advice)
        return actual

    def field_at(self, offset: int) -> str:
        """The character's index, such as `[3]`."""
        return f"[{offset}]"

    def draw(self, raw: Raw) -> Drawing:
        """In quotes, and without the padding."""
        return Drawing.row(Cell(_fixed_text(as_text(raw))))


def _fixed_text(text: str) -> str:
    first = ord(text[0]) if text else 0
    if len(text) > 1 and len(set(text)) == 1 and 0 < first <= 0xFF and not _is_text(first):
        return f"0x{first:02x} in every byte"
    return ascii(text.rstrip("\0" + UNSET_BYTE).replace(UNSET_BYTE, "?"))
