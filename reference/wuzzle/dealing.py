"""Requirement 6: deal_letters. The hand, the deck's counts and its total are each charged once."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from string import ascii_uppercase
from typing import Any, NamedTuple

from grader.c import CannotTell, Program, Source, Wrong

from .declarations import function_named, head_and_body
from .driving import Driver, drive, entries_of, letter_name, returned, with_any
from .effort import attempt_at
from .rules import HAND_SIZE, TILES
from .tables import STRUCTS, game_macros, list_macros, with_own_hands

_MARKS_A_PLACE = re.compile(r"scores\s*\[[^;]*\]\s*\.\s*letter\s*=\s*(-?\d+|'.+'|[A-Z_]+)\s*;")
_SHORTENS_A_LIST = re.compile(r"num_scores\s*(--|-=)|--[\w.>()*-]*num_scores")


class _Deal(NamedTuple):
    before: Counter[str]
    """The deck."""
    due: int
    deck: Any
    """As the driver reports it afterwards."""
    drawn: list[Counter[str]]
    """The letters that the hand has gained, in each reading of it that is right."""


def _drivers(program: Program) -> Iterator[Driver]:
    source, function = program.source, attempt_at(program, "deal_letters")
    macros = list_macros(source) | {"TESTED": function.name}
    plain = Driver(("lists", "deal_letters"), macros, (function,), ("total_count",))
    yield plain
    with suppress(CannotTell):
        whole = plain._replace(files=("lists", "hands", "deal_letters"), structs=STRUCTS)
        yield from with_own_hands(source, whole.adding(game_macros(source)))


def _readings(hand: Any) -> Iterator[Counter[str]]:
    """The hand-out leaves open whether a hand has an entry for each letter, counts them, or has gaps."""
    entries = [(letter_name(letter), min(count, 100)) for letter, _, count in hand["scores"]]
    for length in (hand["num_scores"], hand["total_count"], len(entries)):
        held = [(letter, count) for letter, count in entries[: max(length, 0)] if letter in TILES]
        yield Counter(letter for letter, count in held for _ in range(count))
        yield Counter(letter for letter, _ in held)
    yield +Counter({letter: count for letter, (_, count) in zip(ascii_uppercase, entries, strict=True)})


def _drops_spent_letters(source: Source, driver: Driver) -> bool:
    """Such a function never meets an entry whose count is 0."""
    own = source.reached_functions([driver.functions[0].name])
    return any(_SHORTENS_A_LIST.search(head_and_body(source, function)[1]) for function in own)


def _deal(program: Program, driver: Driver, deck: dict[str, int] | None, hand: str, valgrind: bool) -> _Deal:
    before = Counter(
        {letter: tile.copies if deck is None else deck.get(letter, 0) for letter, tile in TILES.items()}
    )
    due, held = min(HAND_SIZE - len(hand), before.total()), Counter(hand)
    listed = +before if _drops_spent_letters(program.source, driver) else before
    words = [*entries_of(listed), *entries_of(held), hand]
    # A hand of the student's own making may have entries that are never set, and the report reads them all.
    is_checked = valgrind and "DEAL" not in driver.macros
    report = returned(drive(program, driver, *words, valgrind=is_checked), driver)
    readings = list(_readings(report["hand"]))
    drawn = [
        one - held for one in readings if one.total() == len(hand) + due and held <= one <= held + before
    ]
    if not drawn:
        shown = "".join(sorted(next(filter(None, readings), Counter()).elements()))
        wanted = f"a hand of '{hand}' must gain {due} of the full list's letters"
        raise Wrong(f"{wanted}, but it holds '{shown[:30]}' afterwards", driver.functions[0].at)
    return _Deal(before, due, report["deck"], drawn)


def _marks_places(source: Source) -> bool:
    """Whether a used letter leaves a gap in the hand, which only the student's own moves could make."""
    return any(_MARKS_A_PLACE.search(head_and_body(source, one)[1]) for one in source.functions)


def deals(
    program: Program, deck: dict[str, int] | None = None, hand: str = "", valgrind: bool = False
) -> None:
    """Any of the deck's letters will do."""

    def check(driver: Driver) -> None:
        _deal(program, driver, deck, hand, valgrind)

    if hand:
        deals(program)  # doing nothing may be right here, but must not be all that it can do
    try:
        with_any(program, _drivers(program), check)
    except Wrong as wrong:
        if (
            wrong.kind == "wrong"
            and 0 < len(hand) < HAND_SIZE
            and deck is None
            and _marks_places(program.source)
        ):
            raise CannotTell(
                f"its hands have gaps, which the test does not make: {wrong}", wrong.at
            ) from None
        raise


def _after_a_deal(program: Program, judge: Callable[[_Deal], None]) -> None:
    with_any(
        program, _drivers(program), lambda driver: judge(_deal(program, driver, None, "", valgrind=False))
    )


def takes_from_the_deck(program: Program) -> None:
    """The counts fall by just the letters that are dealt."""

    def judge(deal: _Deal) -> None:
        taken = deal.before.copy()
        for letter, _, count in deal.deck["scores"][: deal.deck["num_scores"]]:
            taken[letter_name(letter)] -= count
        if taken not in deal.drawn:
            dealt, fallen = ("".join(sorted(letters.elements())) for letters in (deal.drawn[0], taken))
            raise Wrong(f"it deals '{dealt}', but the full list's counts fall by '{fallen[:30]}'")

    _after_a_deal(program, judge)


def lowers_the_total(program: Program) -> None:
    """By one for each letter."""

    def judge(deal: _Deal) -> None:
        if (total := deal.deck["total_count"]) != (wanted := deal.before.total() - deal.due):
            raise Wrong(f"expected the full list's total_count to be {wanted}, not {total}")

    _after_a_deal(program, judge)


def deals_at_random(program: Program) -> None:
    """A deck that is shuffled as it is loaded will do."""
    deals(program)
    source, function = program.source, attempt_at(program, "deal_letters")
    names = [one.name for one in (function, function_named(source, "load_scores")) if one]
    if source.reach(names).isdisjoint({"rand", "random"}):
        raise Wrong("deal_letters must choose its letters with rand", function.at)
