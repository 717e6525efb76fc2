"""Gives room for any case to a variable that is declared without a size."""

from collections.abc import Collection, Sequence

from grader.mips.job import Unit
from grader.mips.names import Line, placed_lines, read_line
from grader.support.location import Location

ROOM_BYTES = 16_384

_ROOM = (f".space {ROOM_BYTES}", Location("(the grader)", 1))
_ENDS_A_VARIABLE = (".text", ".ktext", ".kdata", ".macro")


def with_room(unit: Unit, variables: Collection[str]) -> Unit:
    """The room follows each variable's own values, which stay where they are."""
    if not variables:
        return unit
    lines = list(map(read_line, unit.lines))
    ends = {
        _end_of_variable(lines, index)
        for index, line, segment in placed_lines(unit.lines)
        if segment == ".data" and line.label in variables
    }
    padded = list(unit)
    for end in sorted(ends, reverse=True):
        padded.insert(end, _ROOM)
    return Unit.of(padded)


def _end_of_variable(lines: Sequence[Line], start: int) -> int:
    """A label that comes before any value is only another name for it."""
    has_values = False
    for index, line in enumerate(lines[start:], start):
        moves_away = line.head == ".data" and set(line.operands) - {":"}
        if line.head in _ENDS_A_VARIABLE or moves_away or (line.label and has_values):
            return index
        has_values = has_values or line.head not in ("", ".align", ".data", ".globl", ".eqv")
    return len(lines)
