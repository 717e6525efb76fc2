"""Strings, buffers, and files that a function is given by name."""

import os
from dataclasses import dataclass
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
from grader.support.text import decode_text, first_difference

MAX_DATA_FILE_BYTES = 1024 * 1024
_EXTRA_CHARACTERS_SHOWN = 4


class String(Type):
    """ASCII text that ends in a zero byte. It is always behind a Pointer."""

    def parse(self, written: Written, folder: Path) -> Any:
        if not isinstance(written, str) or not written.isascii() or "\0" in written:
            raise NotationError("expected ASCII text")
        return written

    def encode(self, value: Any) -> Raw:
        data: bytes = value.encode("ascii")
        return data.decode()

    @property
    def alignment(self) -> int:
        return 1

    def size(self, raw: Raw) -> int:
        return 0 if raw is None else len(as_text(raw)) + 1

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        data = as_text(raw).encode("latin-1") + b"\0"
        return [data, Gap(self.size(raw) - len(data))]

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        wanted = as_text(expected)
        data = memory.data(address, len(wanted) + _EXTRA_CHARACTERS_SHOWN)
        actual = data.partition(b"\0")[0].decode("latin-1")
        if actual != wanted:
            index = len(os.path.commonprefix([actual, wanted]))  # noqa: RUF071 (these are not paths)
            advice = "It needs a zero byte at its end" if index == len(wanted) else ""
            at = address + index if memory.is_stored_to(address + index) else None
            memory.report(f"expected {place} to be {wanted!a}, not {actual!a}", at, advice)
        return actual

    def field_at(self, offset: int) -> str:
        return f"[{offset}]"

    def locate(self, value: Any, wanted: Any, place: str) -> Spot:
        length = MAX_DATA_FILE_BYTES if isinstance(value, bytearray) else len(value)
        return Spot(place, require_index(wanted, length), f"{place}[{wanted}]")

    def draw(self, raw: Raw) -> Drawing:
        return Drawing.row(Cell(ascii(raw)))


class Buffer(String):
    """A string that can change: the reference sees a bytearray, without the zero byte. What follows that
    byte is free. Without a capacity, there is room for just what is given, or in an Output expected."""

    def __init__(self, capacity: int | None = None) -> None:
        self.capacity = capacity

    def parse(self, written: Written, folder: Path) -> bytearray:
        text = super().parse(written, folder)
        if self.capacity and len(text) >= self.capacity:
            raise NotationError(f"with its zero byte, this does not fit in {self.capacity} bytes")
        return bytearray(text.encode())

    def garbage(self) -> bytearray:
        return bytearray(b"\0")

    def encode(self, value: Any) -> Raw:
        if not isinstance(value, bytes | bytearray) or 0 in value:
            raise TypeError(
                f'a Buffer holds bytes other than zero, not {value!r}. Set it with `[:] = b"..."`'
            )
        if self.capacity and len(value) >= self.capacity:
            raise TypeError(f"{bytes(value)!r} and its zero byte do not fit in {self.capacity} bytes")
        return value.decode("latin-1")

    def size(self, raw: Raw) -> int:
        return self.capacity or super().size(raw)

    def has_room(self, given: Raw, changed: Raw) -> bool:
        return self.size(changed) <= self.size(given)


@dataclass(unsafe_hash=True)
class TextFile:
    """What the reference gets for a File. `text` is None when the file does not exist. Setting it writes."""

    name: str
    text: str | None


class File(Pointer):
    """The address of a file's name. The run sees that file and no other."""

    default_name = "input.txt"

    def __init__(self) -> None:
        super().__init__(String())

    def compose(self, written: dict[str, Any], folder: Path) -> str:
        """The text of a file that a case spells out. A subclass can offer a friendlier form."""
        if list(written) != ["text"] or not isinstance(written["text"], str):
            raise NotationError("expected a data file's path, {text: ...} or {missing: NAME}")
        return written["text"]

    def parse(self, written: Written, folder: Path) -> TextFile:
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

    def encode(self, value: Any) -> Raw:
        return {"name": value.name, "text": value.text}

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        name, text = file_name(raw), as_fields(raw)["text"]
        if text is not None:
            image.files[name] = as_text(text).encode()
        return super().store(name, image, place)

    def has_room(self, given: Raw, changed: Raw) -> bool:
        return True

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        name, wanted = file_name(expected), as_fields(expected)["text"]
        data = memory.file(name)
        text = None if data is None else data.decode(errors="backslashreplace")
        if text != wanted:
            memory.report(_file_difference(name, wanted, text), None)
        return {"name": name, "text": text}

    def draw(self, raw: Raw) -> Drawing:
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
