"""Draws panels as text. A star marks each difference, so that nothing depends on colour."""

import textwrap
from collections.abc import Sequence
from itertools import zip_longest

from grader.report.comparison import Panel
from grader.support.text import printable

_GAP = "   "
_ROWS_SHOWN = 30


def draw_panels(name: str, panels: Sequence[Panel], width: int, most_rows: int = _ROWS_SHOWN) -> list[str]:
    """Columns stand side by side where they fit. The last two, which are compared, stay together."""
    blocks = [[f"{panel.title} {name}", *_draw(panel, width, most_rows)] for panel in panels]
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
        widest = max(len(text.rstrip("*")) for row in groups for text in row) + 1
        groups = [
            [(text if text.endswith("*") else f"{text} ").rjust(widest) for text in row] for row in groups
        ]
    if panel.drawing.shape in ("text", "grid"):
        first_mark = min((index for index, _ in panel.marked), default=0)
        top = 0 if first_mark < most_rows else first_mark - most_rows // 2
        lines = ["..."] * bool(top) + [" ".join(line).rstrip() for line in groups[top : top + most_rows]]
        lines += ["..."] * (len(groups) > top + most_rows)
        return [
            f"  {line[start : start + width - 2]}"
            for line in lines
            for start in range(0, len(line) or 1, width - 2)
        ]
    return textwrap.wrap(" ".join(groups[0]), width, initial_indent="  ", subsequent_indent="  ")


def _columns(groups: list[list[str]], most_rows: int) -> list[str]:
    columns = [
        [f"#{index}", *(group if len(group) <= most_rows else [*group[:most_rows], "..."])]
        for index, group in enumerate(groups)
    ]
    widths = [max(len(text.rstrip("*")) for text in column) + 1 for column in columns]
    return [
        "  " + "".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip()
        for row in zip_longest(*columns, fillvalue="")
    ]
