"""One game with every kind of bad number, and then a quit.

Valgrind takes a second to start. Most programs are clean in this game, and then need no shorter one.
"""

from contextlib import suppress

from grader.c import CannotTell, Program, Wrong

from .ways import way_of

_PAST_ANY_BOARD = 65
BAD_PICKS = {
    "out-of-range": [3, 9999999, 9999999, 2, 3, 41, 101, 4, -1, 5, 6, -7],
    "repeated": [4, 4, 4, 4, 1, 3, 1, 3],
    "every-number": [card for number in range(3, _PAST_ANY_BOARD) for card in (number, number % 2 + 1)],
}


def is_clean_on_the_tour(program: Program, leaks: bool = False) -> bool:
    """False says nothing about whose the fault is, or even that there is one."""
    with suppress(Wrong, CannotTell):
        way = way_of(program)
        keys = way.keys_at_once([pick for picks in BAD_PICKS.values() for pick in picks])
        # One that has stopped has not seen all of the numbers.
        if program.talk(keys, may_fail=True).is_waiting and (whole := way.quitting(keys)):
            program.talk(whole, valgrind=True, leaks=leaks)
            return True
    return False
