"""What a bitmap shows. As text it is a raw value, and a drawing's one cell."""

import struct
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from grader.results.drawing import Cell, Drawing

UNJUDGED = -1
"""In place of a colour, where any will do."""
COLOUR_BITS = 0xFFFFFF
"""A display ignores a word's top byte."""
LETTERS = {
    ".": ("black", 0x000000),
    "W": ("white", 0xFFFFFF),
    "R": ("red", 0xFF0000),
    "G": ("green", 0x00FF00),
    "B": ("blue", 0x0000FF),
    "Y": ("yellow", 0xFFFF00),
    "C": ("cyan", 0x00FFFF),
    "M": ("magenta", 0xFF00FF),
}
"""The colours that have a letter and a name of their own."""


class Region(NamedTuple):
    """A rectangle of pixels. The origin is at the top left."""

    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return f"x {_span(self.x, self.width)}, y {_span(self.y, self.height)}"


@dataclass(frozen=True)
class Picture:
    """Its pixels go row by row, each as 0xRRGGBB."""

    width: int
    pixels: tuple[int, ...]

    @classmethod
    def of_memory(cls, width: int, data: bytes) -> "Picture":
        """From a little-endian word for each pixel."""
        return cls(width, tuple(word & COLOUR_BITS for word in struct.unpack(f"<{len(data) // 4}I", data)))

    @property
    def height(self) -> int:
        """How many rows it has."""
        return len(self.pixels) // self.width

    @property
    def whole(self) -> Region:
        """All of it."""
        return Region(0, 0, self.width, self.height)

    @property
    def background(self) -> int:
        """Its commonest colour."""
        return Counter(pixel for pixel in self.pixels if pixel != UNJUDGED).most_common(1)[0][0]

    @property
    def judged(self) -> Region:
        """The smallest region around the pixels that are judged."""
        return self.around(index for index, pixel in enumerate(self.pixels) if pixel != UNJUDGED)

    def around(self, indexes: Iterable[int]) -> Region:
        """The smallest region around some pixels."""
        rows, columns = zip(*(divmod(index, self.width) for index in indexes), strict=True)
        return Region(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)

    def rows(self, region: Region) -> list[list[int]]:
        """The pixels of a region, in new lists."""
        starts = (y * self.width + region.x for y in range(region.y, region.y + region.height))
        return [list(self.pixels[start : start + region.width]) for start in starts]

    def judging_only(self, region: Region) -> "Picture":
        """With every pixel outside it UNJUDGED."""
        pixels = [UNJUDGED] * len(self.pixels)
        for y, row in enumerate(self.rows(region), start=region.y):
            start = y * self.width + region.x
            pixels[start : start + region.width] = row
        return Picture(self.width, tuple(pixels))

    def differences(self, actual: "Picture") -> list[int]:
        """The indexes of the pixels that are judged here, and that `actual` has otherwise."""
        pairs = enumerate(zip(self.pixels, actual.pixels, strict=True))
        return [index for index, (ours, theirs) in pairs if ours not in (theirs, UNJUDGED)]

    def as_text(self) -> str:
        """The width, then each run of one colour, as in `4 ff0000*3 ?*5`."""
        runs = (
            f"{'?' if colour == UNJUDGED else format(colour, '06x')}*{len(list(run))}"
            for colour, run in groupby(self.pixels)
        )
        return f"{self.width} {' '.join(runs)}"

    def drawing(self) -> Drawing:
        """As results store it."""
        return Drawing("picture", ((Cell(self.as_text()),),))


@lru_cache(maxsize=16)
def read_picture(text: str) -> Picture:
    """The reverse of `as_text`."""
    width, *runs = text.split()
    pixels: list[int] = []
    for run in runs:
        colour, length = run.split("*")
        pixels += [UNJUDGED if colour == "?" else int(colour, 16)] * int(length)
    return Picture(int(width), tuple(pixels))


def picture_in(drawing: Drawing) -> Picture:
    """For a drawing whose shape is `picture`."""
    return read_picture(drawing.groups[0][0].text)


def picture_of_rows(rows: Sequence[Sequence[int]]) -> Picture:
    """The rows must be equally long."""
    return Picture(len(rows[0]), tuple(pixel & COLOUR_BITS for row in rows for pixel in row))


def spell_colour(colour: int) -> str:
    """Such as `0xff0000 (red)`."""
    names = [f" ({name})" for name, known in LETTERS.values() if known == colour]
    return f"0x{colour:06x}{''.join(names)}"


def _span(start: int, length: int) -> str:
    return str(start) if length == 1 else f"{start} to {start + length - 1}"
