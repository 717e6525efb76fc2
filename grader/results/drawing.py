"""A value as a report shows it. Results store drawings, so reports never need the reference."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Look = Literal["plain", "tile", "shaded-tile", "broken", "typed"]
_MOST_LINES = 200


class Cell(NamedTuple):
    """One item. Two cells with the same text stand for the same value."""

    text: str
    look: Look = "plain"
    face: str = ""
    """What a page shows in place of the text, if anything."""


@dataclass(frozen=True, slots=True)
class Drawing:
    """Cells, and how to arrange them. A type's `draw` returns one."""

    shape: Literal["row", "columns", "grid", "text", "prose", "picture"]
    groups: tuple[tuple[Cell, ...], ...]
    """The row, each column, each row of a grid, or each line of text. Prose need not match exactly.

    A picture is one cell, whose text is its width and then runs of pixels, as in `4 ff0000*3 ?*5`.
    """

    @classmethod
    def row(cls, *cells: Cell) -> "Drawing":
        """Cells side by side."""
        return cls("row", (cells,))

    def cells(self) -> tuple[Cell, ...]:
        """All of them, group after group."""
        return tuple(cell for group in self.groups for cell in group)


def draw_text(text: str) -> Drawing:
    """A cell for each line, up to a limit."""
    return Drawing("text", tuple((Cell(line),) for line in text.splitlines()[:_MOST_LINES]))


def draw_transcript(printed: Sequence[str], typed: Sequence[str | None]) -> Drawing:
    """Something is typed between each two stretches of output. None stands for the end of the input."""
    lines: list[list[Cell]] = [[]]
    for output, entry in zip(printed, [*typed, ""], strict=True):
        for number, text in enumerate(output.replace("\r\n", "\n").split("\n")):
            if number:
                lines.append([])
            if text:
                lines[-1].append(Cell(text))
        if entry is None:
            lines[-1].append(Cell("(no more input)", "broken"))
        for text in (entry or "").splitlines():
            lines[-1].append(Cell(f"<{text}>", "typed", text))
            lines.append([])
    if not lines[-1]:
        lines.pop()
    return Drawing("text", tuple(tuple(line) or (Cell(""),) for line in lines[:_MOST_LINES]))
