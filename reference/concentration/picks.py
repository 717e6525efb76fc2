"""How a program answers the numbers that it is given. It is compared only with itself."""

import re
from collections import Counter
from collections.abc import Sequence

from grader.c import CannotTell, Program, Source, Wrong

from .faults import fault_in, fault_in_the_set_up, lies_in
from .roles import IN_THE_LOOP, PRINTS, READS, Role, fault_of, function_for, game_loop
from .screens import NUMBER, QUIT, keys_for, last_screen, lines_of, prompt_in, screens
from .structure import is_called
from .tour import BAD_PICKS, is_clean_on_the_tour
from .ways import GOOD_PICKS, Way, way_of
from .whole_game import rounds_up_to

# An opening prompt that was not noticed may swallow the first turn, so the first does not matter.
_SPARE_TURN = (1, 3)
_NO_MATCHES = [(3, 5), (5, 7), (2, 6), (5, 11), (11, 5)]
_MATCHES = [(2, 4), (3, 6), (5, 10)]
_ZERO_SECOND = (3, 0)


def _reads_only_the_picks(source: Source) -> bool:
    """With any other prompt or format, the zeros may never have reached the game."""
    reads, function = source.calls_to(READS), function_for(source, "AcceptInput")
    formats = re.findall(r'\bscanf\s*\(\s*"(?: *%(?:d|i|\*s))+"', "".join(source.code.values()))
    is_elsewhere = source.reach(["main"], without=[function.name]) & READS
    return len(reads) == len(formats) <= 2 and not is_elsewhere


def _require_a_turn(way: Way) -> None:
    """Before a fault is charged to AcceptInput, the numbers must surely have reached it."""
    if not way.is_sure and not _reads_only_the_picks(way.program.source):
        raise CannotTell("it does not go as expected, but may want answers that the grader does not know")


def _plays_on(way: Way) -> Exception:
    _require_a_turn(way)
    offered = keys_for(last_screen(way.play()), QUIT)
    prompts = way.turn_prompts()
    if prompt_in(last_screen(run := way.play((0, 0), may_fail=True))) not in prompts and not run.fault:
        return CannotTell("after 0 it asks something else, and no answer was found that ends it")
    if any(re.fullmatch("[1-9]\n", key) for key in offered):
        return CannotTell("0 does not quit, but each turn may begin with a menu")
    return fault_of(way.program.source, "AcceptInput", "must quit the game on 0, but it plays on")


def quits_on_zero(program: Program, or_as_offered: bool = False) -> None:
    """It may go by a menu or a last question. With `or_as_offered`, another key that it names will do."""
    way = way_of(program)
    keys = way.quitting(way.opening) if or_as_offered else way.quitting_on_zero(way.opening)
    if not keys:
        raise _plays_on(way)
    usual = way.play(GOOD_PICKS, may_fail=True)
    if not usual.is_waiting and not usual.fault:
        raise CannotTell("it stops at 0, but at other numbers too")
    if not (crash := fault_in(program, keys)) or crash.is_invalid_free or lies_in(program, crash, "Teardown"):
        return
    if usual.fault or fault_in_the_set_up(program):
        raise CannotTell(
            f"quitting cannot be tried, since it goes wrong with good numbers too: {crash}", crash.at
        )
    _require_a_turn(way)
    program.talk(keys)  # it raises the crash, with its run


def _takes_zero_for_no_card(way: Way, keys: list[str]) -> None:
    """The card before the first can often be read without a crash."""
    program = way.program
    fault = fault_in(program, keys, valgrind=True)
    if not fault or fault.is_invalid_free or not lies_in(program, fault, *IN_THE_LOOP):
        return
    if lies_in(program, fault, "Teardown") or fault_in(program, way.keys(GOOD_PICKS), valgrind=True):
        return
    freed = fault_in(program, keys, leaks=True)
    if freed and freed.kind == "invalid-access":
        return  # it uses the cards after freeing them, which teardown charges for
    _require_a_turn(way)
    program.talk(keys, valgrind=True)  # it raises the fault, with its run


def quits_cleanly(program: Program) -> None:
    """On 0 or a key that it names. A 0 for the second card may quit or be refused, but is no card."""
    quits_on_zero(program, or_as_offered=True)
    way = way_of(program)
    if not is_clean_on_the_tour(program) and (keys := way.quitting(way.opening)):
        _takes_zero_for_no_card(way, keys)
    _takes_zero_for_no_card(way, way.keys(_ZERO_SECOND))


def quits_by_its_flag(program: Program) -> None:
    """The rubric's highest level: it ends without `break`."""
    quits_on_zero(program)
    loop = game_loop(program.source)
    if loop.is_endless:
        raise Wrong("the game loop must test the flag, and not be left from inside", loop.at)
    if loop.breaks:
        raise CannotTell("the game loop has a condition, but can also be left here", loop.breaks[0])
    if "exit" in program.source.reach(loop.uses):
        raise CannotTell("the game loop has a condition, but can also be left with exit", loop.at)


def announces(program: Program, role: Role, message: str) -> None:
    """Once, apart from letter case, spacing and punctuation."""

    def letters(text: str) -> str:
        return re.sub("[^a-z]", "", text.lower())

    is_called(program, role)
    function = function_for(program.source, role)
    try:
        way = way_of(program)
        keys = way.quitting(way.keys(GOOD_PICKS))
    except (CannotTell, Wrong):  # other cases charge for that
        keys = None
    if keys and not (run := program.talk(keys, may_fail=True)).fault:
        times = letters(run.stdout).count(letters(message))
    else:
        times = letters(message) in letters("".join(program.source.code.values()))
    if program.source.reach(function.uses).isdisjoint(PRINTS):
        if not times:
            raise fault_of(program.source, role, f'must print "{message}"')
        raise CannotTell(f'"{message}" is printed, but perhaps not by {function.name}', function.at)
    if times != 1:
        raise CannotTell(f'{function.name} prints, but "{message}" was seen {times:d} times', function.at)


def _answer(way: Way, picks: Sequence[int]) -> tuple[str, ...]:
    """The lines that it prints for a turn, apart from numbers."""
    run = way.play((*_SPARE_TURN, *picks), may_fail=True)
    if run.fault:
        raise CannotTell(f"with the picks {picks[0]} and {picks[1]}, {run.fault}")
    return tuple(lines_of("\n".join(screens(run)[len(way.keys(_SPARE_TURN)) + 1 :])))


def _answer_to_no_match(way: Way) -> tuple[str, ...]:
    first, *others = (_answer(way, picks) for picks in _NO_MATCHES[:2])
    if set(others) != {first}:
        raise CannotTell("it answers one good pair otherwise than another, so its answers are not understood")
    return first


def refuses(program: Program, turns: list[tuple[int, int]]) -> None:
    """Each must be answered otherwise than good numbers are."""
    way = way_of(program)
    usual = _answer_to_no_match(way)
    of_a_result = set(usual) - set(lines_of(last_screen(way.play())))
    of_a_match = set(_answer(way, _MATCHES[0])) - set(usual)
    for one, other in turns:
        answer = _answer(way, (one, other))
        if other == 2 * one and of_a_match and of_a_match <= set(answer):
            raise Wrong(f"{one} and {other} must be refused, but they are taken for a match")
        if answer == usual and of_a_result and _answer(way, _MATCHES[0]) != usual:
            raise Wrong(f"{one} and {other} must be refused, but they are answered as good numbers are")
        if answer == usual:
            raise CannotTell(f"it does not clearly refuse {one} and {other}")


def matches_doubles(program: Program) -> None:
    """And nothing else, with a score that grows."""
    way = way_of(program)
    usual = _answer_to_no_match(way)
    matches = {_answer(way, picks) for picks in _MATCHES}
    if usual in matches or len(matches) > 1:
        raise CannotTell("its output does not clearly tell a number and its double from other picks")
    for one, other in _NO_MATCHES:
        if (answer := _answer(way, (one, other))) in matches:
            raise Wrong(
                f"only a number and its double match, but {one} and {other} are answered as a match is"
            )
        if answer != usual:
            raise CannotTell(f"it answers {one} and {other} neither as a match nor as other picks")
    # The same numbers are typed in both games, so any others come from the matches.
    won, lost = (
        Counter(re.findall(NUMBER, way.play((*_SPARE_TURN, *picks), may_fail=True).stdout))
        for picks in ((2, 4, 3, 6, 5, 10), (2, 6, 3, 10, 5, 4))
    )
    if len(won - lost) < 2:
        raise CannotTell("no score was seen to grow with each of three matches")


def _shortest(way: Way, keys: list[str]) -> list[str]:
    """One turn at the end of the board, if that has a fault too, shows the student which number it is."""
    for card in (way.highest_card() + 1, way.highest_card()):
        if fault_in(way.program, turn := way.keys((card, 1)), valgrind=True):
            return turn
    return keys


def _every_good_pair(way: Way, highest: int) -> list[str]:
    return [*way.opening, *map("".join, rounds_up_to(way, highest))]


def survives(program: Program, picks: str) -> None:
    """`picks` names some BAD_PICKS. A fault that good numbers bring too is another part's."""
    way = way_of(program)
    if is_clean_on_the_tour(program):
        return
    is_long = picks == "every-number"
    bad = way.keys_at_once(BAD_PICKS[picks]) if is_long else way.keys(BAD_PICKS[picks])
    if not (fault := fault_in(program, bad, valgrind=True)):
        return
    # The last card is left out, since a board that is counted from 0 has no room for it.
    usual = fault_in(program, _every_good_pair(way, way.highest_card() - 1), valgrind=True)
    if not usual or (usual.at != fault.at and usual.kind == fault.kind == "invalid-access"):
        _require_a_turn(way)
        # It raises the fault, with its run.
        program.talk(_shortest(way, bad) if is_long and not usual else bad, valgrind=True)
    # The tools name only the first fault, so now only a crash can show another.
    is_broken = program.talk(_every_good_pair(way, way.highest_card()), may_fail=True).fault
    if crash := program.talk(bad, may_fail=True).fault:
        if is_broken:
            raise CannotTell(f"it cannot be tried, since good numbers go wrong too: {usual}", fault.at)
        raise crash
