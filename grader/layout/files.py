"""The files that a run can open."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Scalar, Written, inside
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.pointers import Pointer
from grader.layout.raw import Raw, as_fields, as_text
from grader.layout.strings import String
from grader.results.drawing import Cell, Drawing, draw_text
from grader.support.errors import suggest
from grader.support.text import decode_text, first_difference, printable

MAX_DATA_FILE_BYTES = 4 << 20


def read_data_file(written: Written, folder: Path) -> bytes:
    """The file that a case names by its path from the assignment's folder. Raises NotationError."""
    if not isinstance(written, str) or not written.isascii() or "\0" in written:
        raise NotationError("expected a file's path, in ASCII")
    path = folder / written
    if not path.is_file():
        present = (item.relative_to(folder).as_posix() for item in sorted(folder.rglob("*.*")))
        raise NotationError(f"there is no data file '{written}'. {suggest(written, present)}")
    if path.stat().st_size > MAX_DATA_FILE_BYTES:
        raise NotationError(
            f"'{written}' is over the limit of {MAX_DATA_FILE_BYTES:,} bytes. Use a part of it"
        )
    return path.read_bytes()


def text_of_bytes(data: bytes) -> str:
    """Text from which `bytes_of_text` gets the very same bytes back, whatever they are."""
    return data.decode(errors="surrogateescape")


def bytes_of_text(text: Raw) -> bytes:
    """What a file with this text holds."""
    return as_text(text).encode(errors="surrogateescape")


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

    A case writes a data file's path, `{exact: PATH}` to keep that file's bytes, `{text: ...}` or
    `{missing: NAME}`. A subclass can offer another form by overriding `compose`.

    Example::

        Function(count_lines, {"filename": File()}, returns=[Word({-1: "no such file"})])
    """

    default_name = "input.txt"

    def __init__(self) -> None:
        super().__init__(String())

    def compose(self, written: dict[str, Any], folder: Path) -> str:
        """The text of a file that a case spells out. A subclass can offer a friendlier form."""
        if list(written) != ["text"] or not isinstance(written["text"], str):
            raise NotationError("expected a data file's path, {text: ...}, {exact: PATH} or {missing: NAME}")
        return written["text"]

    def parse(self, written: Written, folder: Path) -> TextFile:
        """A data file's path from `folder`, `{exact: PATH}`, `{missing: NAME}`, or what `compose` takes."""
        if not isinstance(written, dict):
            # Git on Windows turns line ends into CRLF, which a correct solution need not read.
            text = decode_text(read_data_file(written, folder))
            return TextFile(Path(str(written)).name, text)
        if list(written) == ["exact"]:
            text = text_of_bytes(read_data_file(written["exact"], folder))
            return TextFile(Path(written["exact"]).name, text)
        if list(written) == ["missing"]:
            return TextFile(self.target.parse(written["missing"], folder), None)
        return TextFile(self.default_name, self.compose(written, folder))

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
            image.files[name] = bytes_of_text(text)
        return super().store(name, image, place)

    def has_room(self, given: Raw, changed: Raw) -> bool:
        """Always, since its text is not in memory."""
        return True

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Compare the file's text. The name in memory is not read."""
        name, wanted = file_name(expected), as_fields(expected)["text"]
        return {"name": name, "text": _inspect_file(memory, name, wanted)}

    def draw(self, raw: Raw) -> Drawing:
        """Its name, and then its lines."""
        return _draw_file(file_name(raw), as_fields(raw)["text"])


class Files(Scalar):
    """The files that a run finds by their own names. The reference sees a dict of their texts.

    A case writes a list of data files, which keep their paths and their bytes, or a mapping from a name to
    its text or to `{file: PATH}`.
    """

    is_passed = False

    def parse(self, written: Written, folder: Path) -> dict[str, str]:
        """By name."""
        if not isinstance(written, dict):
            paths = [written] if isinstance(written, str) else written
            written = {str(path): {"file": path} for path in paths}
        texts = {}
        for name, entry in written.items():
            with inside(name):
                if isinstance(entry, dict) and list(entry) == ["file"]:
                    entry = text_of_bytes(read_data_file(entry["file"], folder))
                if not isinstance(entry, str) or not name.isascii():
                    raise NotationError("expected a name in ASCII, and then its text or {file: PATH}")
            texts[name.removeprefix("./")] = entry
        return texts

    def encode(self, value: Any) -> Raw:
        """A copy, since the rule may change its own."""
        return {name: as_text(text) for name, text in value.items()}

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """Nothing goes in memory."""
        image.files |= {name: bytes_of_text(text) for name, text in as_fields(raw).items()}
        return []

    def inspect_word(
        self, memory: Inspection, word: int, holder: int | None, expected: Raw, place: str
    ) -> Raw:
        """Only the expected files are compared, so a program may write others of its own."""
        return {name: _inspect_file(memory, name, text) for name, text in as_fields(expected).items()}

    def draw(self, raw: Raw) -> Drawing:
        """One below the other."""
        drawings = (_draw_file(name, text) for name, text in as_fields(raw).items())
        return Drawing("text", tuple(line for drawing in drawings for line in drawing.groups))


def _draw_file(name: str, text: Raw) -> Drawing:
    if text is None:
        return Drawing.row(Cell(f"{name!a} (no such file)"))
    # A carriage return is spelled out, since a case keeps one only where it matters.
    return draw_text(printable(f"{name!a}, which holds:\n{text}"))


def _inspect_file(memory: Inspection, name: str, wanted: Raw) -> str | None:
    data = memory.file(name)
    text = None if data is None else text_of_bytes(data)
    if text != wanted:
        memory.report(_file_difference(name, wanted, text), None)
    return text


def file_name(raw: Raw) -> str:
    """The name by which the run knows a File, from its raw value."""
    return as_text(as_fields(raw)["name"])


def _file_difference(name: str, wanted: Raw, text: str | None) -> str:
    if text is None:
        return f"the file {name} was not written"
    if wanted is None:
        return f"the file {name} must not be written"
    return f"in the file {name}, {first_difference(as_text(wanted), text)}"
