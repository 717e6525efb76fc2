"""Finds out how to play a program, without reading its prompts."""

import random
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from grader.c import CannotTell, Program, Run, Wrong

# Answers to an opening prompt: none, Enter, a name or a yes, a board's size.
_OPENINGS = ("", "\n", "y\n", "20\n", "1\n", "y\n20\n")
# Ways to quit: zeros, a zero and a card, or zeros and an answer to "Play again?" or "Are you sure?".
_ENDINGS = ("0\n0\n", "0 0\n", "0\n1\n", "0\n0\nn\n", "0\n0\ny\n", "0\ny\n", "0,0\n")
# A program that quits leaves some of these unread, which tells quitting from the end of the input.
_REPEATS = 200
_MOST_CARDS = 40


class Way(NamedTuple):
    """How to get through one program's prompts."""

    opening: str
    ending: str

    def turns(self, picks: Sequence[int]) -> str:
        between = self.ending[1]
        return "".join(f"{one}{between}{other}\n" for one, other in zip(picks[::2], picks[1::2], strict=True))

    def play(self, program: Program, picks: Sequence[int] = (), **options: bool) -> Run:
        return self.play_text(program, self.opening + self.turns(picks), **options)

    def play_text(self, program: Program, typed: str, **options: bool) -> Run:
        try:
            return program.run(typed + self.ending * _REPEATS, (), None, **options)
        except Wrong as wrong:
            if wrong.kind != "limit":
                raise
            raise CannotTell(f"it may want answers that the grader does not know: {wrong}") from None


PLAIN = Way("", _ENDINGS[0])


def stops(run: Run) -> bool:
    return not run.fault and bool(run.input_read) and run.has_input_left


def ways(program: Program) -> Iterator[Way]:
    """Those in which it stops at zeros, and goes on at other numbers."""
    for opening in _OPENINGS:
        for ending in _ENDINGS:
            way, control = Way(opening, ending), Way(opening, ending.replace("0", "1", 1).replace("0", "3"))
            if stops(way.play(program, may_fail=True)) and not stops(control.play(program, may_fail=True)):
                yield way


def first_way(program: Program) -> Way:
    for way in ways(program):
        return way
    run = PLAIN.play(program, may_fail=True)
    if not run.input_read:
        PLAIN.play(program)  # a crash gets its line
        raise Wrong("the program reads no input")
    raise CannotTell(
        f"no way was found to play it and then quit with 0{f': {run.fault}' if run.fault else ''}"
    )


def every_pair() -> list[int]:
    """Enough to finish any game. They are shuffled for programs that ask again for only one of the two."""
    pairs = list(combinations(range(1, _MOST_CARDS + 1), 2)) * 2
    random.Random(0).shuffle(pairs)
    return [card for pair in pairs for card in pair]
