"""Draws panels as text. A star marks each difference, so that nothing depends on colour."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from grader.report.comparison import Panel, are_pictures
from grader.report.terminal_picture import picture_lines
from grader.support.text import printable

_GAP = "   "
_ROWS_SHOWN = 30


def draw_panels(name: str, panels: Sequence[Panel], width: int, most_rows: int = _ROWS_SHOWN) -> list[str]:
    """Columns stand side by side where they fit. The last two, which are compared, stay together."""
    if are_pictures(panels):
        return [line.plain for line in picture_lines(name, panels, width, in_colour=False)]
    blocks = [[panel.caption(name), *_draw(panel, width, most_rows)] for panel in panels]
    if any(panel.drawing.shape != "columns" for panel in panels):
        return [line for block in blocks for line in block]
    for alone in range(len(blocks)):
        beside = _side_by_side(blocks[alone:])
        if max(map(len, beside)) <= width or alone == len(blocks) - 1:
            break
    return [*(line for block in blocks[:alone] for line in [*block, ""]), *beside]


def _side_by_side(blocks: Sequence[list[str]]) -> list[str]:
    widths = [max(map(len, block)) for block in blocks]
    return [
        _GAP.join(line.ljust(width) for line, width in zip(row, widths, strict=True)).rstrip()
        for row in zip_longest(*blocks, fillvalue="")
    ]


def _draw(panel: Panel, width: int, most_rows: int) -> list[str]:
    if panel.drawing.shape == "picture":  # beside a pointer that is null or wild
        return ["  (a picture)"]
    groups = [
        [
            printable(cell.text) + ("*" if (index, position) in panel.marked else "")
            for position, cell in enumerate(group)
        ]
        for index, group in enumerate(panel.drawing.groups)
    ]
    if not any(groups):
        return ["  (empty)"]
    if panel.drawing.shape == "columns":
        return _columns(groups, most_rows)
    if panel.drawing.shape == "grid":
        groups = _aligned(groups)
    if panel.drawing.shape in ("text", "prose", "grid"):
        first_mark = min((index for index, _ in panel.marked), default=0)
        return _folded(_rows_around(groups, first_mark, most_rows), width)
    return textwrap.wrap(" ".join(groups[0]), width, initial_indent="  ", subsequent_indent="  ")


def _aligned(rows: list[list[str]]) -> list[list[str]]:
    """To the right, with each cell's last column kept for a star."""
    padded = [[text if text.endswith("*") else f"{text} " for text in row] for row in rows]
    widths = [max(map(len, column)) for column in zip_longest(*padded, fillvalue="")]
    return [[text.rjust(width) for text, width in zip(row, widths, strict=False)] for row in padded]


def _rows_around(rows: list[list[str]], first_mark: int, most_rows: int) -> list[str]:
    """From the top if that shows the first difference, and otherwise with it in the middle."""
    top = 0 if first_mark < most_rows else first_mark - most_rows // 2
    lines = [" ".join(row).rstrip() for row in rows[top : top + most_rows]]
    if top:
        lines.insert(0, "...")
    if len(rows) > top + most_rows:
        lines.append("...")
    return lines


def _folded(lines: list[str], width: int) -> list[str]:
    room = width - 2
    return [f"  {line[start : start + room]}" for line in lines for start in range(0, len(line) or 1, room)]


def _columns(groups: list[list[str]], most_rows: int) -> list[str]:
    columns = [
        [f"#{index}", *(group if len(group) <= most_rows else [*group[:most_rows], "..."])]
        for index, group in enumerate(groups)
    ]
    widths = [max(len(text.rstrip("*")) for text in column) + 2 for column in columns]
    return [
        "  " + "".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]
