"""Finds a run's fault without raising it, so that a check can decide whose it is."""

from collections.abc import Sequence

from grader.c import Program, Wrong

from .roles import IN_THE_LOOP, Role, candidates
from .tour import is_clean_on_the_tour
from .ways import opening_of


def fault_in(program: Program, keys: Sequence[str], **options: bool) -> Wrong | None:
    """With its line and its cause. Work that does not build raises."""
    try:
        program.talk(keys, (), None, **options)
    except Wrong as wrong:
        if wrong.kind == "build":
            raise
        return wrong
    return None


def lies_in(program: Program, fault: Wrong, *roles: Role) -> bool:
    """Whether its line is in one of those functions, or in a helper of theirs."""
    source = program.source
    names = [function.name for role in roles for function in candidates(source, role)]
    return any(function.holds(fault.at) for function in source.reached_functions(names))


def fault_in_the_set_up(program: Program) -> Wrong | None:
    """A crash, an endless loop or an invalid access before the first turn, in setting up or dealing."""
    if is_clean_on_the_tour(program):
        return None
    fault = fault_in(program, opening_of(program)[0], valgrind=True)
    if not fault:
        return None
    if lies_in(program, fault, *IN_THE_LOOP, "Teardown") and not lies_in(program, fault, "Initialization"):
        return None
    return fault
