"""Stage 2's Initialization and Teardown. The source decides where another fault stops the game."""

import re
from collections.abc import Iterator, Sequence

from grader.c import CannotTell, Function, Program, Source, Wrong

from .faults import fault_in, fault_in_the_set_up, lies_in
from .roles import READS, fault_of, function_for
from .structure import is_called
from .tour import is_clean_on_the_tour
from .ways import GOOD_PICKS, Way, way_of
from .whole_game import exits_at_its_offer, keys_of_a_game, keys_of_a_replay

_ALLOCATES = {"malloc", "calloc", "realloc"}
_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_ALLOCATION = r"(?:\([\w\s*]*\)\s*)?(?:malloc|calloc|realloc)\s*\("
_TYPE = r"\b(?!return\b|else\b|do\b)\w+"


def allocates(program: Program) -> None:
    """Initialization does, or a helper of its."""
    is_called(program, "Initialization")
    if program.source.reach(function_for(program.source, "Initialization").uses).isdisjoint(_ALLOCATES):
        raise fault_of(program.source, "Initialization", "must allocate the cards, but never does")


def _is_used(source: Source, function: Function, name: str) -> bool:
    """Declaring, allocating, testing and freeing a pointer are no use of its block."""
    code = source.text_of(function) if name not in function.uses else "\n".join(source.code.values())
    idle = (
        rf"\b{name}\s*=\s*{_ALLOCATION}",
        rf"{_TYPE}\s*\*+\s*{name}\s*(?=[;=,])",
        rf",\s*\*+\s*{name}\s*(?=[;=])",
        rf"\bsizeof[\s(*]*{name}\b",
        rf"\b(?:free|if|assert)\s*\(\s*!?\s*{name}\s*\)",
        rf"\b{name}\s*[!=]?=\s*(?:NULL|0)\b",
    )
    code = re.sub(r"#\s*include.*", "", _COMMENT_OR_STRING.sub(" ", code))
    for pattern in idle:
        code = re.sub(pattern, ";", code)
    return bool(re.search(rf"\b{name}\b", code))


def _allocations(source: Source, function: Function) -> Iterator[str | None]:
    """The variable that takes each block, or None where that is anything but a plain variable."""
    text = _COMMENT_OR_STRING.sub(" ", source.text_of(function))
    for allocation in re.finditer(_ALLOCATION, text):
        plain = re.search(rf"(?:[;{{}}]\s*|{_TYPE}\s*\*+\s*)(\w+)\s*=\s*$", text[: allocation.start()])
        yield plain[1] if plain else None


def uses_what_it_allocates(program: Program) -> None:
    """The cards must be in the allocated array, and not in another beside it."""
    allocates(program)
    source = program.source
    own = source.reached_functions([function_for(source, "Initialization").name])
    blocks = [(function, name) for function in own for name in _allocations(source, function)]
    if blocks and all(name and not _is_used(source, function, name) for function, name in blocks):
        function, name = blocks[0]
        raise Wrong(f"the cards must be in the allocated array, but {name} is never used", function.at)


def stays_in_its_memory(program: Program) -> None:
    """A fault before the first turn is charged here, and nowhere else."""
    is_called(program, "Initialization")
    if fault := fault_in_the_set_up(program):
        raise fault


def frees(program: Program) -> None:
    """Teardown does, or a helper of its."""
    if "free" not in program.source.reach(function_for(program.source, "Teardown").uses):
        raise fault_of(program.source, "Teardown", "must free the cards, but never does")


def _is_tidy_after(program: Program, keys: Sequence[str] | None) -> bool:
    """Raises a leak or a wrong free. False if another part's fault keeps the program from its end."""
    if keys is None:
        return False
    if not (fault := fault_in(program, keys, leaks=True)):
        return True
    if fault.kind in ("leak", "invalid-access") or fault.is_invalid_free:
        raise fault
    is_own = lies_in(program, fault, "Teardown") and not lies_in(program, fault, "Initialization")
    if is_own:
        raise fault
    return False


def _way_if_playable(program: Program) -> Way | None:
    """Not if the set-up crashes, or overruns an array and so spoils even the plainest freeing."""
    source = program.source
    if not source.calls_to(_ALLOCATES):
        raise Wrong("nothing is allocated, so there is nothing to free")
    try:
        way = way_of(program)
    except CannotTell:
        return None
    if fault_in_the_set_up(program):
        keys = way.quitting(way.opening)
        if not keys or fault_in(program, keys, leaks=True):
            return None
    return way


def _require_a_free_for_each_block(source: Source) -> None:
    played = source.reached_functions(["main"])
    blocks, freed = (
        [call for call in source.calls_to(names) if any(function.holds(call.at) for function in played)]
        for names in (_ALLOCATES - {"realloc"}, {"free"})
    )
    if blocks and not freed:
        raise Wrong("memory that is allocated here is never freed", blocks[0].at)
    if len(freed) < len(blocks):
        raise CannotTell("it could not be played to an end, and allocates in more places than it frees")


def frees_on_quitting(program: Program) -> None:
    """After two turns, or else at once, or else at the end of a game."""
    if way := _way_if_playable(program):
        if is_clean_on_the_tour(program, leaks=True):
            return
        for picks in (GOOD_PICKS, ()):
            if _is_tidy_after(program, way.quitting(way.keys(picks))):
                return
        if _is_tidy_after(program, way.leaving(keys_of_a_game(way)[0])):
            return
    _require_a_free_for_each_block(program.source)


def _require_no_repeated_allocation(source: Source) -> None:
    for loop in (loop for function in source.reached_functions(["main"]) for loop in function.loops):
        reached = source.reach(loop.uses)
        if reached & READS and reached & _ALLOCATES and "free" not in reached:
            raise CannotTell(
                "no second game could be played, and this loop allocates but never frees", loop.at
            )


def frees_after_a_replay(program: Program) -> None:
    """It is left after one whole game, and then in a second."""
    if not (way := _way_if_playable(program)):
        _require_a_free_for_each_block(program.source)
        _require_no_repeated_allocation(program.source)
        return
    game, has_ended = keys_of_a_game(way)
    if not _is_tidy_after(program, way.leaving(game)):
        frees_on_quitting(program)
    if exits_at_its_offer(way, game):
        return  # nobody can play a second game, which is DisplayWorld's matter
    replay = keys_of_a_replay(way, game) if has_ended else None
    if not (replay and _is_tidy_after(program, _leaving_a_replay(way, replay))):
        _require_no_repeated_allocation(program.source)


def _leaving_a_replay(way: Way, replay: list[str]) -> list[str] | None:
    """A program that cannot be quit is played to its end again."""
    if keys := way.quitting(replay):
        return keys
    game, has_ended = keys_of_a_game(way._replace(opening=replay))
    return way.leaving(game) if has_ended else None
