"""Requirement 12: freeing."""

from grader.c import CTRL_D, CannotTell, Function, Program, Source, Wrong

from .answers import TURNS, Start, keys_of, start_with_known_hands, typed, usual_start
from .ending import cannot_be_tried, fault_in, is_in_freeing, quit_after

_ALLOCATES = {"malloc", "calloc", "realloc"}


def _outside_the_makers(source: Source) -> list[Function]:
    """What load_scores and new_board free when they fail says nothing about the game's end."""
    makers = [one.name for name in ("load_scores", "new_board") for one in source.named(name)]
    return source.reached_functions(["main"], without=makers)


def freeing_is_attempted(program: Program) -> None:
    """Anywhere in the source."""
    if not program.source.calls_to({"free"}):
        raise Wrong("nothing calls free")


def frees_at_the_end(program: Program) -> None:
    """The source shows this even where a crash keeps the game from being played."""
    source = program.source
    usual_start(program)  # it must build
    if source.reach(["main"]).isdisjoint(_ALLOCATES):
        raise Wrong("the game allocates nothing, so there is nothing to free")
    callers = _outside_the_makers(source)
    if not any(one.holds(call.at) for call in source.calls_to({"free"}) for one in callers):
        raise Wrong("the game never frees what it has allocated")


def _to_a_clean_end(program: Program, start: Start) -> list[str] | None:
    """Requirement 11 charges for a prompt at which it cannot quit, and others for a crash in a move."""
    for length in (len(TURNS), TURNS.index("E"), 1, 0):
        keys, run = quit_after(program, start, keys_of(TURNS[:length]))
        if not run.fault and not run.is_waiting:
            return keys
        fault = run.fault and run.fault.kind == "crash" and fault_in(program, start, keys)
        if fault and is_in_freeing(program.source, fault):
            raise fault
    return None


def _frees_at_the_end_of_input(program: Program, start: Start) -> None:
    """For a game that Ctrl-D does not end."""
    given = (typed(start.answers), ["scores"], {"scores": start.scores})
    if fault := program.run(*given, may_fail=True).fault:
        raise CannotTell("freeing cannot be tried, since the game cannot be quit", fault=fault)
    program.run(*given, leaks=True)


def frees_everything(program: Program) -> None:
    """After the longest game that it can play and quit."""
    frees_at_the_end(program)
    start = start_with_known_hands(program)
    if keys := _to_a_clean_end(program, start):
        if not start.play(program, keys).typed:
            raise Wrong("freeing cannot be tried, since the program asks for nothing with a valid file")
        start.play(program, keys, leaks=True)
    elif start.play(program, [CTRL_D], may_fail=True).is_waiting:
        _frees_at_the_end_of_input(program, start)
    else:
        cannot_be_tried(program, start, [CTRL_D], "freeing")


def frees_the_rows(program: Program) -> None:
    """They are most of the memory. Any other leak is one of the hand-out's minor problems."""
    source = program.source
    try:
        frees_everything(program)
    except Wrong as wrong:
        if wrong.kind not in ("leak", "invalid-access"):
            raise
        makers = source.reached_functions(one.name for one in source.named("new_board"))
        loops = (loop for one in _outside_the_makers(source) for loop in one.loops)
        names = [one.name for one in source.functions]
        is_tried = any("free" in source.reach(loop.uses, without=names) for loop in loops)
        if wrong.kind == "leak" and any(one.holds(wrong.at) for one in makers) and not is_tried:
            raise


def frees_after_the_set_up(program: Program) -> None:
    """Ctrl-D at its last prompt. If it does not quit there, a whole game shows its freeing."""
    frees_at_the_end(program)
    start = usual_start(program)
    early = start._replace(answers=start.answers[:-1])
    run = early.play(program, [CTRL_D], may_fail=True)
    if start.shows_a_board and not run.fault and not run.is_waiting:
        early.play(program, [CTRL_D], leaks=True)
    else:
        frees_everything(program)
