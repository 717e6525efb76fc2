"""Calls a student's function through its driver, and knows when that is not a fair test."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from grader.c import CannotTell, Program, Wrong

from .rules import HAND_SIZE, TILES

_DRIVERS = Path(__file__).parent / "drivers"
_NOT_EMPTY = re.compile(r"(num_scores|total_count)\s*=\s*[^\s0=]")
_FIELDS_THAT_ARE_SET = {
    *(
        "players",
        "curr_player_num",
        "the_board",
        "score_list",
        "matrix",
        "width",
        "height",
        "owner",
        "letter",
    ),
    *("hand", "curgame", "score", "count", "scores", "num_scores", "total_count", "x", "y"),
}


def call_driver(
    program: Program,
    function: str,
    *numbers: object,
    files: dict[str, str] | None = None,
    valgrind: bool = False,
) -> Any:
    """What the function's driver reports, or None if the function ended the program."""
    driver = "".join((_DRIVERS / name).read_text(encoding="utf-8") for name in ("common.c", f"{function}.c"))
    run = program.call(driver, [function], arguments=list(map(str, numbers)), files=files, valgrind=valgrind)
    try:
        return json.loads(run.report or "")
    except ValueError:
        return None


def entries_of(letters: dict[str, int]) -> list[int]:
    """A list of scores, as a driver reads it."""
    numbers = (n for letter, count in letters.items() for n in (ord(letter), TILES[letter].score, count))
    return [len(letters), *numbers]


@contextmanager
def fairly(program: Program, function: str) -> Iterator[None]:
    """A driver makes the game itself, as the starter has it. A right function may rely on more than that."""
    try:
        yield
    except Wrong as wrong:
        last_run = program.last_run
        if wrong.kind not in ("build", "missing-function") and (doubt := _doubt(program, function)):
            raise CannotTell(
                f"{doubt}, so the test may be what is wrong. It found that {wrong}", wrong.at
            ) from None
        program.last_run = last_run
        raise


def _doubt(program: Program, name: str) -> str | None:
    source = program.source
    reached = source.reached_functions(function.name for function in source.named(name))
    fields = {field for function in reached for field in function.fields}
    if own := sorted(fields - _FIELDS_THAT_ARE_SET):
        return f"{name} uses the member {own[0]}, which the test does not set"
    if own := sorted(
        variable for variable, _ in source.globals if any(variable in one.uses for one in reached)
    ):
        return f"{name} uses the global {own[0]}, which the test does not set"
    if "hand" in fields or (name == "deal_letters" and fields):
        return _doubt_about_hands(program)
    return None


def _doubt_about_hands(program: Program) -> str | None:
    source = program.source
    makers, tested = (
        [function.name for name in names for function in source.named(name)]
        for names in (("player_init", "init_game", "game_init"), ("load_scores", "deal_letters"))
    )
    for function in source.reached_functions(makers, without=tested):
        if "scores" in function.fields or _NOT_EMPTY.search(source.text_of(function)):
            return "this program sets up the entries of a hand in its own way"
    with suppress(Wrong, CannotTell):
        deck = dict.fromkeys(TILES, 0) | {"Z": HAND_SIZE}
        report = call_driver(program, "deal_letters", *entries_of(deck), *entries_of({}))
        if report and report["last_count"]:
            return "this program gives each letter its own place in a hand"
    return None
