"""Requirement 9: validate_move."""

from contextlib import suppress
from typing import NamedTuple

from grader.c import CannotTell, Program, Wrong

from . import rules
from .declarations import assigns, call_of
from .driving import Driver, drive, entries_of, letter_name, returned
from .effort import attempt_at
from .rules import HAND_SIZE, SQUARE, TILES, Cells, Move
from .tables import ARGUMENTS, at_any_table, game_driver

_VALUES = {
    r"char\w*\* ": "word",
    r"coord\w*\* ": "&start",
    r"coord\w* ": "start",
    r"orient\w* ": "way",
    r" \w*first": "turn == 0",
    r" \w*len": "(int)strlen(word)",
}


class _Habits(NamedTuple):
    """What the hand-out leaves open about a move, or is charged in one case only."""

    base: int = 0
    is_x_the_row: bool = False
    is_turned: bool = False
    """HORIZ runs down a column."""
    line_end: str = ""
    """What follows a word, as fgets leaves it."""


def _driver(program: Program) -> Driver:
    """If validate_move lays no letter, the student's function for that is called after it."""
    source, function = program.source, attempt_at(program, "validate_move")
    driver = game_driver(source, function, "validate_move", _VALUES)
    makers = source.reached_functions(one.name for one in source.named("new_board"))
    layers = [one for one in source.functions if one not in makers and assigns(source, one, "owner")]
    if source.reach([function.name]).isdisjoint(one.name for one in layers):
        for layer in layers:
            if layer.is_static or function.name in source.reach(layer.uses):
                continue
            with suppress(CannotTell):
                return driver.adding({"APPLY": call_of(source, layer, ARGUMENTS | _VALUES)}, layer)
        if layers:
            raise CannotTell(f"{function.name} lays no letter, but {layers[0].name} may", layers[0].at)
    return driver


def _try_moves(
    program: Program,
    driver: Driver,
    size: tuple[int, int],
    moves: list[Move],
    habits: _Habits,
    valgrind: bool = False,
) -> list[tuple[bool, Cells]]:
    words: list[object] = []
    for move in moves:
        x, y = (move.y, move.x) if habits.is_x_the_row else (move.x, move.y)
        is_vertical = (move.direction == "down") != habits.is_turned
        hand = (move.word + "VWXYZ")[:HAND_SIZE]
        words += [hand, move.word + habits.line_end, x + habits.base, y + habits.base, int(is_vertical)]
    deck = entries_of({letter: tile.copies for letter, tile in TILES.items()})
    report = returned(drive(program, driver, *size, *deck, *words, valgrind=valgrind), driver)
    return [
        (
            bool(is_valid),
            {
                (x, y): (name, owner)
                for x, y, letter, owner in board["cells"]
                if (name := letter_name(letter)) in TILES
            },
        )
        for is_valid, board in report["moves"]
    ]


def _habits(program: Program, driver: Driver) -> _Habits:
    """A first move shows them."""
    for line_end in ("", "\n"):
        trial = [Move("CAT", 4, 2, "across")]
        ((is_valid, cells),) = _try_moves(program, driver, SQUARE, trial, _Habits(line_end=line_end))
        places = {letter: place for place, (letter, _) in cells.items()}
        if is_valid and len(cells) == len(places) == len("CAT"):
            break
    else:
        fault = "does not lay it whole" if is_valid else "refuses it"
        raise Wrong(f"every case needs CAT across from 4, 2 on an empty board, but validate_move {fault}")
    for base, is_x_the_row in ((0, False), (1, False), (0, True), (1, True)):
        if places.get("C") == ((2 - base, 4 - base) if is_x_the_row else (4 - base, 2 - base)):
            is_turned = all(x == places["C"][0] for x, _ in cells)
            return _Habits(base, is_x_the_row, is_turned, line_end)
    raise CannotTell("validate_move lays CAT somewhere unexpected, so its coordinates are not understood")


def lays_across_along_a_row(program: Program) -> None:
    """The other cases allow for swapped directions, so that they are charged only here."""

    def check(driver: Driver) -> None:
        if _habits(program, driver).is_turned:
            raise Wrong(
                "HORIZ must lay a word along a row, but lays it down a column", driver.functions[0].at
            )

    at_any_table(program, _driver(program), lambda driver: _habits(program, driver), check)


def judges_moves(
    program: Program,
    moves: list[str],
    size: tuple[int, int] = SQUARE,
    valgrind: bool = False,
    owners: bool = True,
) -> None:
    """Each is `WORD column row across|down`, counted from 0. The players take turns.

    Without `owners`, a letter may be either player's.
    """
    meant = list(map(rules.parse_move, moves))

    def check(driver: Driver) -> None:
        outcomes = _try_moves(program, driver, size, meant, _habits(program, driver), valgrind)
        _compare(size, meant, outcomes, owners)

    at_any_table(program, _driver(program), lambda driver: _habits(program, driver), check)


def _compare(
    size: tuple[int, int], meant: list[Move], outcomes: list[tuple[bool, Cells]], owners: bool
) -> None:
    expected: Cells = {}
    for number, (move, (is_valid, cells)) in enumerate(zip(meant, outcomes, strict=True)):
        laid = (f"{one.word} {one.direction} from row {one.y}, column {one.x}" for one in meant[: number + 1])
        title = f"on a board {size[0]} wide and {size[1]} high, counting from 0, after {', then '.join(laid)}"
        if rules.play(expected, size, move, number % 2) != is_valid:
            raise Wrong(f"{title}: that is {'not valid, but accepted' if is_valid else 'valid, but refused'}")
        for x, y in sorted(place for place in {*expected, *cells} if expected.get(place) != cells.get(place)):
            wanted, found = (_described(board.get((x, y)), owners) for board in (expected, cells))
            if wanted != found:
                raise Wrong(f"{title}: expected row {y}, column {x} to be {wanted}, not {found}")


def _described(cell: tuple[str, int] | None, owners: bool) -> str:
    if not cell:
        return "blank"
    if not owners:
        return cell[0]
    return f"{cell[0]} of player {cell[1]}" if cell[1] in (0, 1) else f"{cell[0]} of neither player"
