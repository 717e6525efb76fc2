"""Requirement 5: load_scores."""

from contextlib import suppress
from string import ascii_uppercase
from typing import Any

from grader.c import CannotTell, Program, Wrong

from . import rules
from .answers import is_refused_in_a_game
from .driving import Driver, drive, letter_name, returned
from .effort import attempt_at
from .tables import list_macros


def _driver(program: Program) -> Driver:
    function = attempt_at(program, "load_scores")
    macros = list_macros(program.source) | {"LOAD": function.name}
    return Driver(("lists", "load_scores"), macros, (function,), ("total_count",))


def _loaded(program: Program, order: str = ascii_uppercase, valgrind: bool = False) -> Any:
    driver = _driver(program)
    report = drive(program, driver, "scores", files={"scores": rules.scores_file(order)}, valgrind=valgrind)
    if (loaded := returned(report, driver)["list"]) is None:
        raise Wrong("load_scores returned NULL for a valid file")
    return loaded


def takes_a_valid_file(program: Program) -> bool:
    """False only if load_scores surely does not, so that no game can begin."""
    try:
        _loaded(program)
    except Wrong:
        return False
    except CannotTell:
        pass
    return True


def given_a_bad_file(program: Program, text: str | None) -> Any:
    """The driver's report, with only the list's length. With no `text`, the file is missing."""
    return drive(program, _driver(program), "scores", "bad", files={} if text is None else {"scores": text})


def order_of(program: Program, order: str) -> str:
    """The order in which the student's own load_scores leaves the letters of a file, if it works."""
    with suppress(Wrong, CannotTell):
        loaded = "".join(letter_name(letter) for letter, _, _ in _loaded(program, order)["scores"])
        if sorted(loaded) == sorted(order):
            return loaded
    return ascii_uppercase


def loads_scores(program: Program, order: str = ascii_uppercase, valgrind: bool = False) -> None:
    """The list may have the letters in any order."""
    entries = _loaded(program, order, valgrind)["scores"]
    found = {letter_name(letter): (score, count) for letter, score, count in entries}
    for letter, tile in rules.TILES.items():
        if found.get(letter) != tile:
            raise Wrong(
                f"expected {letter} to have the score and count {tuple(tile)}, not {found.get(letter)}"
            )


def counts_scores(program: Program) -> None:
    """The list's two totals."""
    loaded = _loaded(program)
    totals = {
        "num_scores": len(rules.TILES),
        "total_count": sum(tile.copies for tile in rules.TILES.values()),
    }
    for member, wanted in totals.items():
        if loaded[member] != wanted:
            raise Wrong(f"expected {member} to be {wanted}, not {loaded[member]}")


def refuses_scores(program: Program, line: str | None = None, whole: str = "") -> None:
    """`line` takes the place of M's.

    The hand-out does not say how to refuse: NULL, an empty list, an exit and a check by the caller all do.
    """
    try:
        _loaded(program)
    except Wrong as wrong:
        if wrong.kind != "wrong":
            raise
        raise Wrong("refusing a bad file counts once load_scores takes a valid one") from None
    text = (
        whole if line is None else rules.scores_file().replace(rules.scores_file("M"), line and f"{line}\n")
    )
    assert rules.parse_scores(text) is None, "this file is valid"
    report = given_a_bad_file(program, text)
    if not report or not report["list"] or (text and report["list"]["num_scores"] <= 0):
        return
    if not is_refused_in_a_game(program, text):
        given_a_bad_file(program, text)  # again, so that this run is the one that the student is shown
        fault = f"whose 13th line is '{line}'" if line else "without all 26 letters"
        raise Wrong(f"load_scores returns a list for a file {fault}")
