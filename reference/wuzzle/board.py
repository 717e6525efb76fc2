"""Requirement 3, and how the student's other functions will expect a board to be laid out."""

import re
from contextlib import suppress
from typing import Any

from grader.c import CannotTell, Program, Wrong

from .declarations import call_of, parameters
from .driving import Driver, drive, returned, with_any
from .effort import attempt_at

_EOF = -1
_WIDE, _TALL = (9, 5), (6, 14)


def _drivers(program: Program) -> list[Driver]:
    """For a board with the row first, and then for one with the column first."""
    function = attempt_at(program, "new_board")
    names = [parameter.name for parameter in parameters(program.source, function)]
    if len(names) != 2:
        call = call_of(program.source, function, {"width": "width", "height": "height"})
    elif re.match(r"h$|rows?$|.*height|num_?rows", names[0], re.IGNORECASE):  # the hand-out gives no order
        call = f"{function.name}(height, width)"
    else:
        call = f"{function.name}(width, height)"
    driver = Driver(
        ("cells", "new_board"), {"NEW_BOARD(width, height)": call}, (function,), ("matrix", "owner")
    )
    return [driver, driver.adding({"COLUMN_FIRST": ""})]


def _has_room_both_ways(program: Program, driver: Driver) -> bool:
    """Valgrind takes a second to start, so one run has both boards. Only a fault needs a run for each."""
    with suppress(Wrong):
        return bool(drive(program, driver, *_WIDE, 0, *_TALL, valgrind=True))
    return False


def _cells(program: Program, driver: Driver, width: int, height: int, valgrind: bool) -> Any:
    """Under the memory's check they are overwritten, so that an unset one is charged in one case only."""
    call = f"for a board {width} wide and {height} high, new_board"
    is_cleared = valgrind and (width, height) in (_WIDE, _TALL) and _has_room_both_ways(program, driver)
    report = drive(program, driver, width, height, int(not valgrind), valgrind=valgrind and not is_cleared)
    board = returned(report, driver)["board"]
    if board is None:
        raise Wrong(f"{call} returned NULL")
    if (board["width"], board["height"]) != (width, height):
        raise Wrong(f"{call} sets the width to {board['width']} and the height to {board['height']}")
    return board["cells"]


def makes_a_board(program: Program, width: int, height: int, valgrind: bool = False) -> None:
    """Which index comes first, and what is in a cell, each have a case of their own."""

    def check(driver: Driver) -> None:
        _cells(program, driver, width, height, valgrind)

    with_any(program, _drivers(program), check)


def _fitting(program: Program) -> Driver:
    """Only the memory's check can tell which way round a board is."""
    row_first, column_first = _drivers(program)
    makes_a_board(program, *_WIDE, valgrind=True)
    try:
        _cells(program, row_first, *_WIDE, valgrind=True)
    except Wrong:
        return column_first
    return row_first


def puts_the_row_first(program: Program) -> None:
    """The other functions are tested on a board that lies the student's own way."""
    if "COLUMN_FIRST" in (driver := _fitting(program)).macros:
        message = "matrix has an array for each column. It must have one for each row: matrix[row][column]"
        raise Wrong(message, driver.functions[0].at)


def blanks_the_cells(program: Program) -> None:
    """The other functions are tested on cells that are blank in the student's own way."""
    driver = _drivers(program)[0]
    for _, _, letter, owner in _cells(program, driver, 5, 5, valgrind=False):
        if owner != -1:
            raise Wrong("a new cell's owner must be NULL", driver.functions[0].at)
        if letter != _EOF:
            raise Wrong(f"a new cell's letter must be EOF, not {letter}", driver.functions[0].at)


def own_board(program: Program) -> Driver | None:
    """The driver whose macros make a board as the student does, if their new_board works."""
    with suppress(Wrong, CannotTell):
        return _fitting(program)
    return None
