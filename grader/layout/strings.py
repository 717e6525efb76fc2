"""Strings, buffers, and files that a function is given by name."""

from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Spot, Type, Written
from grader.layout.containers import require_index
from grader.layout.image import Gap, Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.pointers import Pointer
from grader.layout.raw import Raw, as_fields, as_text
from grader.results.drawing import Cell, Drawing, draw_text
from grader.support.errors import suggest
from grader.support.text import common_start, decode_text, first_difference

MAX_DATA_FILE_BYTES = 1024 * 1024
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
        length = MAX_DATA_FILE_BYTES if isinstance(value, bytearray) else len(value)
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


@dataclass(unsafe_hash=True)
class TextFile:
    """What the reference gets for a File.

    :param name: The name that the function is given.
    :param text: All that it holds, or None if it does not exist. To write the file, set this.

    Example::

        def save(file: TextFile) -> None:
            file.text = "saved"
    """

    name: str
    text: str | None


class File(Pointer):
    """The address of a file's name. The reference sees a TextFile, and the run sees only its case's files.

    A case writes a data file's path, `{text: ...}` or `{missing: NAME}`. A subclass can offer another form
    by overriding `compose`.

    Example::

        Function(count_lines, {"filename": File()}, returns=[Word({-1: "no such file"})])
    """

    default_name = "input.txt"

    def __init__(self) -> None:
        super().__init__(String())

    def compose(self, written: dict[str, Any], folder: Path) -> str:
        """The text of a file that a case spells out. A subclass can offer a friendlier form."""
        if list(written) != ["text"] or not isinstance(written["text"], str):
            raise NotationError("expected a data file's path, {text: ...} or {missing: NAME}")
        return written["text"]

    def parse(self, written: Written, folder: Path) -> TextFile:
        """A data file's path from `folder`, `{missing: NAME}`, or a mapping for `compose`."""
        if isinstance(written, dict):
            if list(written) == ["missing"]:
                return TextFile(self.target.parse(written["missing"], folder), None)
            return TextFile(self.default_name, self.compose(written, folder))
        path = folder / self.target.parse(written, folder)
        if not path.is_file():
            present = (item.relative_to(folder).as_posix() for item in sorted(folder.rglob("*.*")))
            raise NotationError(f"there is no data file '{written}'. {suggest(str(written), present)}")
        if path.stat().st_size > MAX_DATA_FILE_BYTES:
            raise NotationError(f"'{written}' is over the limit of {MAX_DATA_FILE_BYTES:,} bytes")
        # Git on Windows turns line ends into CRLF, which a correct solution need not read.
        return TextFile(path.name, decode_text(path.read_bytes()))

    def empty(self) -> Any:
        """A file has a name, so it cannot be left out."""
        raise NotationError("an item is missing")

    def encode(self, value: Any) -> Raw:
        """Its name and its text, which is None if there is no such file."""
        return {"name": value.name, "text": value.text}

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """The name goes in memory, and any text goes among the run's files."""
        name, text = file_name(raw), as_fields(raw)["text"]
        if text is not None:
            image.files[name] = as_text(text).encode()
        return super().store(name, image, place)

    def has_room(self, given: Raw, changed: Raw) -> bool:
        """Always, since its text is not in memory."""
        return True

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Compare the file's text. The name in memory is not read."""
        name, wanted = file_name(expected), as_fields(expected)["text"]
        data = memory.file(name)
        text = None if data is None else data.decode(errors="backslashreplace")
        if text != wanted:
            memory.report(_file_difference(name, wanted, text), None)
        return {"name": name, "text": text}

    def draw(self, raw: Raw) -> Drawing:
        """Its name, and then its lines."""
        name, text = file_name(raw), as_fields(raw)["text"]
        if text is None:
            return Drawing.row(Cell(f"{name!a} (no such file)"))
        return draw_text(f"{name!a}, which holds:\n{text}")


def file_name(raw: Raw) -> str:
    """The name by which the run knows a File, from its raw value."""
    return as_text(as_fields(raw)["name"])


def _file_difference(name: str, wanted: Raw, text: str | None) -> str:
    if text is None:
        return f"the file {name} was not written"
    if wanted is None:
        return f"the file {name} must not be written"
    return f"in the file {name}, {first_difference(as_text(wanted), text)}"
