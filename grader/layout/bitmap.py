"""A display's memory."""

import io
import re
import struct
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.layout.base import NotationError, Type, Written
from grader.layout.files import read_data_file
from grader.layout.image import Image, Piece
from grader.layout.inspection import Inspection
from grader.layout.raw import Raw, as_text
from grader.results.drawing import Drawing
from grader.results.picture import LETTERS, UNJUDGED, Picture, picture_of_rows, read_picture, spell_colour
from grader.support.text import count

LONGEST_SIDE = 1024

Rows = list[list[int]]
PictureChecker = Callable[[Rows, Rows], str | None]
"""Takes the actual and the expected pixels. Says what is wrong, or returns None."""


class Bitmap(Type):
    """A word for each pixel, row by row, as 0xRRGGBB. The top byte is ignored, as a display ignores it.

    The reference sees a list of rows, and sets `screen[y][x]`. A Variable that no case gives starts black.
    A case writes one colour, `{file: picture.png}`, or lines of the letters `.WRGBYCM`.

    :param width: In the program's own pixels, however large each is shown.
    :param height: The same.

    Example::

        Variable(Bitmap(32, 32), address=0x10008000)
    """

    can_be_garbage = False

    def __init__(self, width: int, height: int) -> None:
        if not all(isinstance(side, int) and 1 <= side <= LONGEST_SIDE for side in (width, height)):
            raise TypeError(f"a Bitmap's width and height are from 1 to {LONGEST_SIDE}")
        self.width, self.height = width, height

    def parse(self, written: Written, folder: Path) -> Rows:
        """A file may show each pixel as a larger block, as a screenshot does."""
        if isinstance(written, dict) and list(written) == ["file"]:
            return self._from_file(read_data_file(written["file"], folder))
        if not isinstance(written, str):
            raise NotationError("expected a colour such as 0x0000ff, lines of letters, or {file: PATH}")
        if re.fullmatch(r"0x[0-9a-fA-F]{1,8}", written):
            return self._filled(int(written, 16))
        lines = written.split()
        if strange := [letter for line in lines for letter in line if letter not in LETTERS]:
            raise NotationError(
                f"{strange[0]!r} is not a colour. Use {' '.join(LETTERS)}, or one colour such as 0x0000ff"
            )
        if len(lines) != self.height or any(len(line) != self.width for line in lines):
            raise NotationError(f"expected {count(self.height, 'line')} of {count(self.width, 'letter')}")
        return [[LETTERS[letter][1] for letter in line] for line in lines]

    def _from_file(self, data: bytes) -> Rows:
        import PIL.Image

        try:
            with PIL.Image.open(io.BytesIO(data)) as file:
                if file.width % self.width or file.height % self.height:
                    raise NotationError(
                        f"the picture is {file.width} by {file.height}. "
                        f"Make it {self.width} by {self.height}, or a multiple of that"
                    )
                small = file.convert("RGB").resize((self.width, self.height), PIL.Image.Resampling.NEAREST)
        except (OSError, PIL.Image.DecompressionBombError):
            raise NotationError("the file is not a picture that can be read. Save it as a PNG") from None
        picture = Picture.of_memory(self.width, small.tobytes("raw", "BGRX"))
        return picture.rows(picture.whole)

    def _filled(self, colour: int) -> Rows:
        return [[colour] * self.width for _ in range(self.height)]

    def garbage(self) -> Rows:
        """A display starts black."""
        return self._filled(0)

    def encode(self, value: Any) -> Raw:
        """A Picture's text."""
        if len(value) != self.height or any(len(row) != self.width for row in value):
            raise TypeError(f"expected {count(self.height, 'row')} of {count(self.width, 'colour')}")
        return picture_of_rows(value).as_text()

    def size(self, raw: Raw) -> int:
        """Whatever it shows."""
        return 4 * self.width * self.height

    def store(self, raw: Raw, image: Image, place: str) -> list[Piece]:
        """All of its words."""
        pixels = read_picture(as_text(raw)).pixels
        return [struct.pack(f"<{len(pixels)}I", *pixels)]

    def field_at(self, offset: int) -> str:
        """The row comes first."""
        return "[{}][{}]".format(*divmod(offset // 4, self.width))

    def load(self, memory: Inspection, address: int) -> Picture:
        """What it shows after a run."""
        return Picture.of_memory(self.width, memory.data(address, self.size(None)))

    def inspect(self, memory: Inspection, address: int, expected: Raw, place: str) -> Raw:
        """One pixel is reported. One that was drawn comes first, since its store is the line to look at."""
        wanted, found = read_picture(as_text(expected)), self.load(memory, address)
        if wrong := wanted.differences(found):
            background = wanted.background
            first = next((index for index in wrong if found.pixels[index] != background), wrong[0])
            fact = (
                f"expected {place} to be {spell_colour(wanted.pixels[first])} at {wanted.around([first])}, "
                f"not {spell_colour(found.pixels[first])}"
            )
            if len(wrong) > 1:
                fact += f". In all, {len(wrong):,} pixels differ, within {wanted.around(wrong)}"
            # What is missing was last stored to by whatever clears the display, which is not at fault.
            is_cleared = found.pixels[first] == background and memory.is_stored_to(address + 4 * first)
            memory.report(fact, None if is_cleared else address + 4 * first)
        return found.as_text()

    def is_black(self, raw: Raw) -> bool:
        """Whether a display on which nothing is drawn would be right."""
        return set(read_picture(as_text(raw)).pixels) <= {0, UNJUDGED}

    def draw(self, raw: Raw) -> Drawing:
        """A picture."""
        return read_picture(as_text(raw)).drawing()


def bitmap_in(layout: Type) -> Bitmap | None:
    """What a pointer or a variable leads to, if that is a bitmap."""
    target = getattr(layout, "target", None)
    return target if isinstance(target, Bitmap) else None
