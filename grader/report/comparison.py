"""Lines up the given, expected and actual forms of a case's values, for the terminal and for pages."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from grader.results.drawing import Cell, Drawing
from grader.results.model import CaseInfo, CaseResult, Finding, Replay
from grader.results.picture import UNJUDGED, Picture, picture_in

_ABSENT = Cell("--")
_MOST_CELLS = 900
_WINDOW = 7
DIFFERENCE, DIFFERS = "difference", 0xFF00FF
"""The title of a picture's last panel, and the colour in it of a pixel that is wrong."""


class Panel(NamedTuple):
    """One form of a value, whose title says which: given, expected or actual."""

    title: str
    drawing: Drawing
    marked: frozenset[tuple[int, int]] = frozenset()
    """The group and position of each cell that differs from the other panel's."""

    def caption(self, name: str) -> str:
        """For the value of that name."""
        return self.title if self.title == DIFFERENCE else f"{self.title} {name}"


def compare(info: CaseInfo, case: CaseResult) -> Iterator[tuple[str, list[Panel]]]:
    """The panels of each value. A wrong returned value is left out, because its finding says it all."""
    for name in {**info.given, **info.expected}:
        given, expected, actual = info.given.get(name), info.expected.get(name), case.actual.get(name)
        panels = [Panel("given", given)] if given else []
        if expected and actual and expected.shape == actual.shape == "picture":
            panels += [Panel("expected", expected), Panel("actual", actual), _difference(expected, actual)]
        elif expected and actual and not (info.is_returned(name) and len(expected.cells()) == 1):
            panels += [_marked("expected", expected, actual), _marked("actual", actual, expected)]
        if panels:
            yield name, _cropped(panels)
    for name, drawing in case.actual.items():
        if name not in info.expected:
            yield name, [Panel("this run's", drawing)]


def as_passed(info: CaseInfo) -> Iterator[tuple[str, list[Panel]]]:
    """For a case whose result is the expected one."""
    for name in {**info.given, **info.expected}:
        given, expected = info.given.get(name), info.expected.get(name)
        panels = [Panel("given", given)] if given else []
        if expected and expected != given:
            panels.append(Panel("resulting", expected))
        yield name, _cropped(panels)


def compare_last_step(replay: Replay) -> Iterator[tuple[str, list[Panel]]]:
    """The step at which a replay goes wrong, with the state before it as what is given."""
    before = replay.steps[-2].expected if len(replay.steps) > 1 else {}
    info = CaseInfo("", hidden=False, given=before, expected=replay.steps[-1].expected)
    return compare(info, CaseResult("", passed=False, actual=replay.actual))


def _difference(expected: Drawing, actual: Drawing) -> Panel:
    """The wrong pixels, over a dim copy of the expected ones."""
    wanted = picture_in(expected)
    pixels = [pixel if pixel == UNJUDGED else pixel >> 2 & 0x3F3F3F for pixel in wanted.pixels]
    for index in wanted.differences(picture_in(actual)):
        pixels[index] = DIFFERS
    return Panel(DIFFERENCE, Picture(wanted.width, tuple(pixels)).drawing())


def _marked(title: str, drawing: Drawing, other: Drawing) -> Panel:
    """Where the other drawing goes on for longer, a placeholder marks the gap."""
    if drawing.shape in ("prose", "picture"):
        return Panel(title, drawing)
    groups, marked = [], set()
    counterparts = other.groups + ((),) * len(drawing.groups)
    for index, (group, counterpart) in enumerate(zip(drawing.groups, counterparts, strict=False)):
        if group != counterpart:
            pairs = enumerate(zip_longest(group, counterpart[: len(group) + 1]))
            marked |= {(index, position) for position, (ours, theirs) in pairs if ours != theirs}
        groups.append((*group, _ABSENT) if len(counterpart) > len(group) else group)
    return Panel(title, Drawing(drawing.shape, tuple(groups)), frozenset(marked))


def _cropped(panels: list[Panel]) -> list[Panel]:
    """A large grid is shown only around its first difference, with the numbers of those rows and columns."""
    grids = [panel.drawing.groups for panel in panels if panel.drawing.shape == "grid"]
    if len(grids) < len(panels) or max(sum(map(len, rows)) for rows in grids) <= _MOST_CELLS:
        return panels
    first = min((cell for panel in panels for cell in panel.marked), default=(0, 0))
    rows, columns = (range(start := max(0, at - _WINDOW // 2), start + _WINDOW) for at in first)
    return [_window(panel, rows, columns) for panel in panels]


def _window(panel: Panel, rows: range, columns: range) -> Panel:
    groups = panel.drawing.groups
    cells = [
        (Cell(f"[{row}]"), *groups[row][columns.start : columns.stop]) for row in rows if row < len(groups)
    ]
    width = max(map(len, cells), default=1) - 1
    heading = (Cell(""), *(Cell(f"[{column}]") for column in columns[:width]))
    inside = ((row, column) for row, column in panel.marked if row in rows and column in columns)
    marked = {(row - rows.start + 1, column - columns.start + 1) for row, column in inside}
    return Panel(f"part of {panel.title}", Drawing("grid", (heading, *cells)), frozenset(marked))


def are_pictures(panels: Sequence[Panel]) -> bool:
    """Whether there are some, and each is one."""
    return {panel.drawing.shape for panel in panels} == {"picture"}


def where(finding: Finding) -> str:
    """As `file:line:column`, which editors can follow. Whatever the finding lacks is left out."""
    return ":".join(str(part) for part in (finding.file, finding.line, finding.column) if part)
