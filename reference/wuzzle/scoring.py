"""Requirement 10: calculate_score."""

from string import ascii_uppercase

from grader.c import Program, Wrong

from . import rules
from .driving import Driver, drive, entries_of, returned
from .effort import attempt_at
from .loading import order_of
from .rules import SQUARE, TILES, Cells
from .tables import at_any_table, game_driver


def adds_up(
    program: Program,
    moves: list[str],
    size: tuple[int, int] = SQUARE,
    order: str = "",
    earlier: int = 0,
    in_both_places: bool = False,
    valgrind: bool = False,
) -> None:
    """The sum must be returned or stored, or else `in_both_places`. Each player had an `earlier` score.

    With an `order`, the list is as the student's own load_scores leaves a file in that order.
    """
    function = attempt_at(program, "calculate_score")
    cells: Cells = {}
    for number, move in enumerate(moves):
        assert rules.play(cells, size, rules.parse_move(move), number % 2), "a move is not valid"
    numbers = [item for (x, y), (letter, owner) in cells.items() for item in (x, y, ord(letter), owner)]
    letters = order_of(program, order) if order else ascii_uppercase
    deck = entries_of({letter: TILES[letter].copies for letter in letters})

    def check(driver: Driver) -> None:
        report = returned(drive(program, driver, *size, *deck, earlier, *numbers, valgrind=valgrind), driver)
        for player, (result, stored) in enumerate(report["scores"]):
            wanted = rules.score(cells, player)
            if wanted not in (result, stored) or (in_both_places and result != stored):
                owned = "".join(letter for letter, owner in cells.values() if owner == player) or "nothing"
                raise Wrong(
                    f"a player who had {earlier} and now owns {owned} scores {wanted}, "
                    f"but {function.name} returns {result} and leaves the player's score at {stored}"
                )

    plain = game_driver(program.source, function, "calculate_score", {})
    if function.returns == "void":
        plain = plain.adding({"TESTED": f"({plain.macros['TESTED']}, -1)"})
    at_any_table(program, plain, lambda _: None, check)
