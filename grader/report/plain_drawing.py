"""Draws panels as text. A star marks each difference, so that nothing depends on colour."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from grader.report.comparison import Panel
from grader.text import printable

_GAP = "   "
_ROWS_SHOWN = 30


def draw_panels(name: str, panels: Sequence[Panel], width: int) -> list[str]:
    """Columns stand side by side where they fit. The last two, which are compared, stay together."""
    blocks = [[f"{panel.title} {name}", *_draw(panel, width)] for panel in panels]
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


def _draw(panel: Panel, width: int) -> list[str]:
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
        return _columns(groups)
    if panel.drawing.shape == "text":
        lines = [" ".join(line) for line in groups[:_ROWS_SHOWN]]
        return [
            f"  {line[start : start + width - 2]}"
            for line in lines
            for start in range(0, len(line) or 1, width - 2)
        ]
    return textwrap.wrap(" ".join(groups[0]), width, initial_indent="  ", subsequent_indent="  ")


def _columns(groups: list[list[str]]) -> list[str]:
    columns = [
        [f"#{index}", *(group if len(group) <= _ROWS_SHOWN else [*group[:_ROWS_SHOWN], "..."])]
        for index, group in enumerate(groups)
    ]
    widths = [max(len(text.rstrip("*")) for text in column) + 1 for column in columns]
    return [
        "  " + "".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]
