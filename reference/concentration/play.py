"""What playing a program shows."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from grader.c import CannotTell, Program, Source, Wrong

from .structure import PRINTS, READS, Role, fault_of, function_for, game_loop, is_called
from .ways import PLAIN, Way, every_pair, first_way, stops, ways

# An opening prompt may swallow the first turn, so each game starts with one that does not matter.
_SPARE_TURN = (1, 3)
_NUMBER = r"-?\d+"
_ENDING_SHOWN = 900


def _reads_only_the_picks(source: Source) -> bool:
    """With any other prompt or format, the zeros may never have reached the game."""
    reads, function = source.calls_to(READS), function_for(source, "AcceptInput")
    formats = re.findall(r'\bscanf\s*\(\s*"(?: *%(?:d|i|\*s))+"', "".join(source.code.values()))
    is_elsewhere = source.reach(["main"], without=[function.name]) & READS
    return len(reads) == len(formats) <= 2 and not is_elsewhere


def quits_on_zero(program: Program) -> None:
    try:
        first_way(program)
    except CannotTell:
        run = PLAIN.play(program, may_fail=True)
        if stops(run) or not _reads_only_the_picks(program.source):
            raise
        if run.fault and run.fault.kind == "crash":
            PLAIN.play(program)
        raise fault_of(program.source, "AcceptInput", "must quit the game on 0, but it plays on") from None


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
    try:
        times = letters(first_way(program).play(program, _SPARE_TURN * 2).stdout).count(letters(message))
    except (CannotTell, Wrong):  # other cases charge for that
        times = letters(message) in letters("".join(program.source.code.values()))
    if program.source.reach(function.uses).isdisjoint(PRINTS):
        if not times:
            raise fault_of(program.source, role, f'must print "{message}"')
        raise CannotTell(f'"{message}" is printed, but perhaps not by {function.name}', function.at)
    if times != 1:
        raise CannotTell(f'{function.name} prints, but "{message}" was seen {times:d} times', function.at)


def _answers(program: Program, way: Way, *turns: Sequence[int]) -> list[str]:
    """What it says to each, apart from numbers."""
    runs = (way.play(program, (*_SPARE_TURN, *picks)) for picks in turns)
    return [re.sub(_NUMBER, "#", run.stdout + run.stderr) for run in runs]


def _way_that_tells_apart(
    program: Program, usual: Sequence[Sequence[int]], special: Sequence[Sequence[int]], doubt: str
) -> Way:
    """One in which it answers all the usual picks alike, and each special one otherwise."""
    first_way(program)
    for way in ways(program):
        first, *others = _answers(program, way, *usual)
        if set(others) == {first} and first not in _answers(program, way, *special):
            return way
    raise CannotTell(doubt)


def refuses_bad_numbers(program: Program) -> None:
    doubt = "it does not clearly refuse both a repeated number and one out of range"
    way = _way_that_tells_apart(program, [(3, 5), (5, 7)], [(3, 999), (999, 5), (-4, 7), (7, 7)], doubt)
    if len(set(_answers(program, way, (400, 999), (400, 800)))) > 1:
        raise CannotTell("it answers 400 and 800 otherwise than 400 and 999, so it may take them for a match")


def matches_doubles(program: Program) -> None:
    doubt = "its output does not clearly tell a number and its double from other picks"
    way = _way_that_tells_apart(
        program, [(3, 5), (5, 7), (2, 6), (5, 11), (11, 5)], [(2, 4), (3, 6), (5, 10)], doubt
    )
    # The same numbers are typed in both games, so any others come from the matches.
    won, lost = (
        Counter(re.findall(_NUMBER, way.play(program, (*_SPARE_TURN, *picks)).stdout))
        for picks in ((2, 4, 3, 6, 5, 10), (2, 6, 3, 10, 5, 4))
    )
    if len(won - lost) < 2:
        raise CannotTell("no score was seen to grow with each of three matches")


def survives(program: Program, picks: list[int] | None = None) -> None:
    """Without `picks`, every number up to 64, and so those at the end of any board."""
    way = first_way(program)
    try:
        way.play(program, _SPARE_TURN, valgrind=True)
    except Wrong as wrong:
        raise CannotTell(f"it goes wrong even with good numbers: {wrong}", wrong.at) from None
    picks = picks or [card for number in range(3, 65) for card in (number, number % 2 + 1)]
    if not stops(way.play(program, (*_SPARE_TURN, *picks), valgrind=True)):
        raise CannotTell("after these numbers, 0 no longer quits")


def allocates_enough(program: Program) -> None:
    is_called(program, "Initialization")
    own = program.source.reached_functions([function_for(program.source, "Initialization").name])
    try:
        program.run(PLAIN.ending * 20, valgrind=True)
    except Wrong as wrong:
        if wrong.kind == "build" or any(function.holds(wrong.at) for function in own):
            raise


def frees_everything(program: Program) -> None:
    if not program.source.calls_to({"malloc", "calloc", "realloc"}):
        raise Wrong("nothing is allocated, so there is nothing to free")
    way = first_way(program)
    try:
        way.play(program, _SPARE_TURN, leaks=True)
    except Wrong as wrong:
        if wrong.kind == "crash" and not wrong.is_invalid_free:
            raise CannotTell(f"its freeing cannot be tried: {wrong}", wrong.at) from None
        raise
    whole = way.opening + way.turns(every_pair())
    read = way.play_text(program, whole, may_fail=True).input_read
    _frees_after(program, way, whole, read)
    if len(read) < len(whole):  # it finished, and its last line was probably the answer to "Play again?"
        again = read[: read.rfind("\n", 0, -1) + 1] + "y\n"
        _frees_after(program, way, again, again + "0")


def _frees_after(program: Program, way: Way, typed: str, must_read: str) -> None:
    """These answers are guesses, and may lead to an exit for bad input, which need not tidy up."""
    run = way.play_text(program, typed, may_fail=True)
    is_orderly = stops(run) and not run.exit_code and run.input_read.startswith(must_read)
    if is_orderly or (run.fault and run.fault.kind == "crash"):
        try:
            way.play_text(program, typed, leaks=True)
        except Wrong as wrong:
            if is_orderly or wrong.is_invalid_free:  # what bad picks do is AcceptInput's matter
                raise


def _transcript(program: Program, picks: Sequence[int]) -> Iterator[str]:
    way = PLAIN
    with suppress(CannotTell):
        way = first_way(program)
    yield f"With the picks {', '.join(map(str, picks))} and then 0, it prints:"
    yield way.play(program, picks, may_fail=True).stdout


def a_game(program: Program) -> Iterator[str]:
    return _transcript(program, (1, 2, 1, 3, 2, 4))


def bad_picks(program: Program) -> Iterator[str]:
    return _transcript(program, (4, 4, 999, 1000))


def a_whole_game(program: Program) -> Iterator[str]:
    way = first_way(program)
    typed = way.opening + way.turns(every_pair())
    run = way.play_text(program, typed, may_fail=True)
    ending = "stops by itself" if len(run.input_read) < len(typed) else "plays on"
    yield f"Given every pair of cards twice, {run.fault or f'it {ending}'}. The last that it prints is:"
    yield run.stdout[-_ENDING_SHOWN:]
