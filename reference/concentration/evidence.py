"""What the marker sees beside the criteria."""

import re
from collections.abc import Iterator, Sequence

from grader.c import Program

from .faults import fault_in, fault_in_the_set_up
from .roles import PRINTS, ROLES, candidates
from .screens import interleaved
from .ways import way_of
from .whole_game import keys_of_a_game, keys_of_a_replay

_SHOWN = 1200


def roles(program: Program) -> Iterator[str]:
    """What each of the five functions takes and uses."""
    source = program.source
    changeable = {name for name, _ in source.globals}
    for role in ROLES:
        for function in candidates(source, role):
            facts = ["has parameters" if function.has_parameters else "has no parameters"]
            facts += ["prints"] * bool(source.reach(function.uses) & PRINTS)
            facts += (
                [f"uses the globals {', '.join(used)}"]
                if (used := sorted(function.uses & changeable))
                else []
            )
            yield f"{function.name}, at line {function.at.line}, {'; '.join(facts)}"


def randomness(program: Program) -> Iterator[str]:
    """Each call of rand and its kin."""
    calls = program.source.calls_to({"rand", "srand", "random", "srandom"})
    yield from (f"Line {at.line} calls {name}" for name, at in calls)
    if not calls:
        yield "Nothing calls rand"


def strings(program: Program) -> Iterator[str]:
    """Each array of strings."""
    for name, text in program.source.code.items():
        for array in re.finditer(r'\b(\w+)\s*\[[^;={}\n]{0,80}=\s*(\{\s*"[^;]*)', text):
            texts = re.findall(r'"[^"\n]*"', array[2])
            line = text.count("\n", 0, array.start()) + 1
            yield f"{array[1]}, at {name}:{line}, has {len(texts)} strings, {len(set(texts))} distinct"


def _transcript(program: Program, picks: Sequence[int]) -> Iterator[str]:
    run = way_of(program).play(picks, may_fail=True)
    yield "What was typed is shown as <text>."
    yield interleaved(run)[-_SHOWN:]
    if run.fault:
        yield f"Then {run.fault}."


def a_game(program: Program) -> Iterator[str]:
    """Its first three turns."""
    return _transcript(program, (1, 2, 1, 3, 2, 4))


def bad_picks(program: Program) -> Iterator[str]:
    """A card twice, and cards that no board has."""
    return _transcript(program, (4, 4, 999, 1000))


def a_whole_game(program: Program) -> Iterator[str]:
    """Its end, and the start of the next."""
    way = way_of(program)
    game, has_ended = keys_of_a_game(way)
    replay = keys_of_a_replay(way, game) if has_ended else None
    run = program.talk(replay or game, may_fail=True)
    if replay:
        yield "Given every pair, the game ends, and another can be begun. The last that it shows is:"
    elif has_ended:
        yield "Given every pair, the game ends, but no other could be begun. The last that it shows is:"
    else:
        yield "Given every pair, it is not seen to end or to offer another game. The last that it shows is:"
    yield interleaved(run)[-_SHOWN:]
    if run.fault:
        yield f"Then {run.fault}."


def faults(program: Program) -> Iterator[str]:
    """The first crash or invalid access, and whether a scripted part has charged for it."""
    if fault := fault_in_the_set_up(program):
        where, charged = "Before the first turn", "The part initialization charges for it."
    else:
        way = way_of(program)
        game = keys_of_a_game(way)[0]
        fault = fault_in(program, way.leaving(game) or game, valgrind=True)
        where, charged = "In a whole game", "Only a wrong free, or what bad numbers do, is charged already."
    if fault:
        line = f" (line {fault.at.line})" if fault.at else ""
        yield f"{where}: {fault}{line}. {charged}"
