"""Strings, and files that a function is given by name."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.errors import suggest
from grader.layout.base import NotationError, Raw, Type, Written
from grader.layout.drawing import Cell, Drawing
from grader.layout.image import Block, Image, garbage_bytes
from grader.layout.inspection import Inspection
from grader.layout.scalars import Pointer
from grader.text import decode_text

MAX_DATA_FILE_BYTES = 1024 * 1024


class String(Type):
    """ASCII text that ends in a zero byte. It is always behind a Pointer."""

    def parse(self, written: Written, folder: Path) -> str:
        if not isinstance(written, str) or not written.isascii() or "\0" in written:
            raise NotationError("expected ASCII text")
        return written

    def encode(self, value: Any) -> Raw:
        return value.encode("ascii").decode()

    def size(self, raw: Raw) -> int:
        return len(raw) // 4 + 1

    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        data = raw.encode() + b"\0" + garbage_bytes(f"{image.seed}/{place}", 3)
        return list(struct.unpack_from(f"<{self.size(raw)}I", data))

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        words = [memory.word(address + 4 * index) for index in range(self.size(expected))]
        actual = struct.pack(f"<{len(words)}I", *words).partition(b"\0")[0].decode("latin-1")
        for index, (found, wanted) in enumerate(zip(actual + "\0", expected + "\0", strict=False)):
            if found != wanted:
                memory.report(f"expected {place} to be {expected!a}, not {actual!a}", address + index & ~3)
                break
        return actual

    def draw(self, raw: Raw) -> Drawing:
        return Drawing.row(Cell(ascii(raw)))


@dataclass(frozen=True)
class TextFile:
    """What the reference gets for a File. `text` is None when the file does not exist."""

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

    def store(self, raw: Raw, image: Image, place: str) -> list[int | Block]:
        if raw["text"] is not None:
            image.files[raw["name"]] = raw["text"].encode()
        return super().store(raw["name"], image, place)

    def draw(self, raw: Raw) -> Drawing:
        if raw["text"] is None:
            return Drawing.row(Cell(f"{raw['name']!a} (no such file)"))
        lines = [f"{raw['name']!a}, which holds:", *raw["text"].splitlines()]
        return Drawing("text", tuple((Cell(line),) for line in lines))
