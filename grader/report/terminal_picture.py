"""Draws pictures in a terminal: in colour where it has colour, and otherwise with a letter for each."""

import string
from collections.abc import Sequence
from itertools import chain, repeat, zip_longest

from rich.color import Color
from rich.style import Style
from rich.text import Text

from grader.report.comparison import DIFFERENCE, DIFFERS, Panel
from grader.results.picture import LETTERS, UNJUDGED, Picture, Region, picture_in, spell_colour

_GAP = 3
_MOST_ROWS = 32
_COLOURS_LISTED = 12


def picture_lines(name: str, panels: Sequence[Panel], width: int, in_colour: bool) -> list[Text]:
    """Side by side where they fit. A large picture is shown only around its first difference."""
    pictures = [picture_in(panel.drawing) for panel in panels]
    window = _window(panels, pictures, width - 2, _MOST_ROWS * (2 if in_colour else 1))
    grids = [picture.rows(window) for picture in pictures]
    shown = (grid for panel, grid in zip(panels, grids, strict=True) if panel.title != DIFFERENCE)
    letters = _letters_for([pixel for grid in shown for row in grid for pixel in row])

    blocks = []
    for panel, grid in zip(panels, grids, strict=True):
        if in_colour:
            rows = _in_colour(grid)
        elif panel.title == DIFFERENCE:
            rows = [Text("".join("*" if pixel == DIFFERS else "." for pixel in row)) for row in grid]
        else:
            rows = [Text("".join(letters[pixel] for pixel in row)) for row in grid]
        blocks.append([Text(panel.caption(name)), *(Text("  ") + row for row in rows)])

    lines = _arranged(blocks, width)
    if window != pictures[0].whole:
        lines.append(Text(f"This is {window} of {pictures[0].width} by {pictures[0].height} pixels."))
    if not in_colour:
        lines += _legend(letters)
    return lines


def _window(panels: Sequence[Panel], pictures: Sequence[Picture], columns: int, rows: int) -> Region:
    last = pictures[-1]
    has_difference = panels[-1].title == DIFFERENCE and DIFFERS in last.pixels
    y, x = divmod(last.pixels.index(DIFFERS) if has_difference else 0, last.width)
    width, height = min(columns, last.width), min(rows, last.height)
    left = max(0, min(x - width // 2, last.width - width))
    top = max(0, min(y - height // 2, last.height - height))
    return Region(left, top, width, height)


def _letters_for(pixels: Sequence[int]) -> dict[int, str]:
    known = {colour: letter for letter, (_, colour) in LETTERS.items()} | {UNJUDGED: "?"}
    spare = chain(string.ascii_lowercase, string.digits, repeat("#"))
    return {colour: known.get(colour) or next(spare) for colour in dict.fromkeys(pixels)}


def _legend(letters: dict[int, str]) -> list[Text]:
    lines = [
        Text(f"  {letter} is {'not judged' if colour == UNJUDGED else spell_colour(colour)}")
        for colour, letter in letters.items()
    ]
    return lines if len(lines) <= _COLOURS_LISTED else [*lines[:_COLOURS_LISTED], Text("  ...")]


def _in_colour(grid: Sequence[Sequence[int]]) -> list[Text]:
    """A character is two pixels, one above the other."""
    lines = []
    for upper, lower in zip_longest(grid[::2], grid[1::2], fillvalue=[UNJUDGED] * len(grid[0])):
        line = Text()
        for top, bottom in zip(upper, lower, strict=True):
            if top != UNJUDGED:
                line.append("\u2580", Style(color=_colour(top), bgcolor=_colour(bottom)))
            else:
                line.append(" " if bottom == UNJUDGED else "\u2584", Style(color=_colour(bottom)))
        lines.append(line)
    return lines


def _colour(pixel: int) -> Color | None:
    return None if pixel == UNJUDGED else Color.parse(f"#{pixel:06x}")


def _arranged(blocks: Sequence[Sequence[Text]], width: int) -> list[Text]:
    """As many to a row as there is room for."""
    each = max(len(line) for block in blocks for line in block) + _GAP
    abreast = max(1, (width + _GAP) // each)
    lines = []
    for start in range(0, len(blocks), abreast):
        for *others, last in zip(*blocks[start : start + abreast], strict=True):
            lines.append(Text.assemble(*(line + " " * (each - len(line)) for line in others), last))
    return lines
