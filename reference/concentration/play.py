"""What playing a program shows."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from grader.c import CannotTell, Program, Run, Wrong

from .structure import PRINTS, READS, Role, function_for, game_loop, is_called

# Answers to an opening prompt: none, Enter, a name or a yes, a board's size.
_OPENINGS = ("", "\n", "y\n", "20\n", "1\n", "y\n20\n")
# Ways to quit: zeros, or zeros and then an answer to "Play again?" or "Are you sure?".
_ENDINGS = ("0\n0\n", "0 0\n", "0\n0\nn\n", "0\n0\ny\n")
# Enough that a program which quits leaves some unread, which tells quitting from the end of the input.
_REPEATS = 2000


class Way(NamedTuple):
    """How to get through one program's prompts."""

    opening: str
    ending: str

    def play(self, program: Program, picks: Sequence[int] = (), **options: bool) -> Run:
        between = " " if " " in self.ending else "\n"
        turns = "".join(
            f"{one}{between}{other}\n" for one, other in zip(picks[::2], picks[1::2], strict=True)
        )
        return program.run(self.opening + turns + self.ending * _REPEATS, (), None, **options)


def _stops(run: Run) -> bool:
    return not run.fault and run.has_read_input and run.has_input_left


def _ways(program: Program) -> Iterator[Way]:
    """Those in which it stops at zeros, and goes on at other numbers."""
    for ending in _ENDINGS:
        for opening in _OPENINGS:
            way, control = Way(opening, ending), Way(opening, ending.replace("0", "1", 1).replace("0", "3"))
            if _stops(way.play(program, may_fail=True)) and not _stops(control.play(program, may_fail=True)):
                yield way


def _way(program: Program) -> Way:
    for way in _ways(program):
        return way
    run = Way("", _ENDINGS[0]).play(program, may_fail=True)
    if not run.has_read_input:
        raise run.fault or Wrong("the program reads no input")
    raise CannotTell("no way was found to play it and then quit with 0")


def quits_on_zero(program: Program) -> None:
    try:
        _way(program)
    except CannotTell:
        run, source = Way("", _ENDINGS[0]).play(program, may_fail=True), program.source
        function = function_for(source, "AcceptInput")
        # With a prompt elsewhere, the zeros may never have reached the game.
        if (
            _stops(run)
            or source.reach(["main"], without=[function.name]) & READS
            or len(source.calls_to(READS)) > 2
        ):
            raise
        if run.fault and run.fault.kind == "crash":
            Way("", _ENDINGS[0]).play(program)
        raise Wrong("entering 0 must quit the game, but it plays on", function.at) from None


def quits_by_its_flag(program: Program) -> None:
    quits_on_zero(program)
    loop = game_loop(program.source)
    if loop.is_endless:
        raise Wrong("the game loop must test the flag, and not be left from inside", loop.at)
    if loop.breaks:
        raise CannotTell("the game loop has a condition, but can also be left here", loop.breaks[0])
    if "exit" in program.source.reach(loop.uses):
        raise CannotTell("the game loop has a condition, but can also be left with exit", loop.at)


def announces(program: Program, role: Role, message: str) -> None:
    def letters(text: str) -> str:
        return re.sub("[^a-z]", "", text.lower())

    is_called(program, role)
    function = function_for(program.source, role)
    if program.source.reach(function.uses).isdisjoint(PRINTS):
        raise Wrong(f'{function.name} must print "{message}"', function.at)
    try:
        said = _way(program).play(program).stdout
    except (CannotTell, Wrong):  # other cases charge for that
        said = "".join(program.source.texts.values())
    if letters(message) not in letters(said):
        raise CannotTell(f'{function.name} prints, but "{message}" was not seen', function.at)


def _tells_apart(program: Program, usual: Sequence[Sequence[int]], special: Sequence[Sequence[int]]) -> bool:
    """Does it answer all the usual picks alike, apart from numbers, and each special one otherwise?"""
    for way in _ways(program):
        # An opening prompt may swallow the first turn.
        answers = [
            re.sub(r"-?\d+", "#", way.play(program, (1, 3, *picks)).stdout) for picks in (*usual, *special)
        ]
        if len(set(answers[: len(usual)])) == 1 and answers[0] not in answers[len(usual) :]:
            return True
    return False


def refuses_bad_numbers(program: Program) -> None:
    _way(program)
    if not _tells_apart(program, [(3, 5), (5, 7)], [(3, 999), (999, 5), (-4, 7), (7, 7)]):
        raise CannotTell(
            "it survives, but does not clearly refuse both a repeated number and one out of range"
        )


def matches_doubles(program: Program) -> None:
    _way(program)
    if not _tells_apart(program, [(3, 5), (5, 7)], [(2, 4), (3, 6), (5, 10)]):
        raise CannotTell("its output does not clearly tell a number and its double from other picks")


def survives(program: Program, picks: list[int]) -> None:
    if not _stops(_way(program).play(program, (1, 3, *picks), valgrind=True)):
        raise CannotTell("after these numbers, 0 no longer quits")


def frees_everything(program: Program) -> None:
    if not program.source.calls_to({"malloc", "calloc", "realloc"}):
        raise Wrong("nothing is allocated, so there is nothing to free")
    _way(program).play(program, (1, 3), leaks=True)


def _transcript(program: Program, picks: Sequence[int]) -> Iterator[str]:
    way = Way("", _ENDINGS[0])
    with suppress(CannotTell):
        way = _way(program)
    yield f"With the picks {', '.join(map(str, picks))} and then 0, it prints:"
    yield way.play(program, picks, may_fail=True).stdout


def a_game(program: Program) -> Iterator[str]:
    return _transcript(program, (1, 2, 1, 3, 2, 4))


def bad_picks(program: Program) -> Iterator[str]:
    return _transcript(program, (4, 4, 999, 1000))
