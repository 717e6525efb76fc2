"""How a game is brought to its end at a terminal, and whose fault it is if that cannot be done."""

from typing import NoReturn

from grader.c import CTRL_D, CannotTell, Program, Run, Source, Wrong

from .answers import Start
from .loading import takes_a_valid_file

READS = {"fgets", "getchar", "getc", "fgetc", "scanf", "fscanf", "getline", "gets"}
# Nothing, or an answer to "Press Enter" or "Are you sure?".
_AFTERWORDS = ((), ("\n",), ("y\n",), ("Y\n",))


def fault_in(program: Program, start: Start, keys: list[str], valgrind: bool = False) -> Wrong | None:
    """With its line and its cause."""
    try:
        start.play(program, keys, valgrind=valgrind)
    except Wrong as wrong:
        return wrong
    return None


def with_line(fault: Wrong) -> str:
    """Its message, and where it is."""
    return f"{fault} ({fault.at.file}:{fault.at.line})" if fault.at else str(fault)


def cannot_be_tried(program: Program, start: Start, keys: list[str], what: str) -> NoReturn:
    """The hand-out caps a section that another's fault keeps from being tested."""
    if fault := fault_in(program, start, keys):
        raise CannotTell(f"{what} cannot be tried: {with_line(fault)}", fault=fault)
    if start.play(program).typed and not start.shows_a_board and takes_a_valid_file(program):
        raise CannotTell(f"{what} cannot be tried: it ends before any turn, and may want other answers")
    raise Wrong(f"{what} cannot be tried, since the program ends before any turn")


def quit_after(program: Program, start: Start, keys: list[str]) -> tuple[list[str], Run]:
    """The keys with Ctrl-D and any last word that it wants, and that run."""
    for afterword in _AFTERWORDS:
        whole = [*keys, CTRL_D, *afterword]
        if not (run := start.play(program, whole, may_fail=True)).is_waiting:
            return whole, run
    return [*keys, CTRL_D], start.play(program, [*keys, CTRL_D], may_fail=True)


def is_in_freeing(source: Source, fault: Wrong) -> bool:
    """Whether a crash is a wrong free, or lies in a function that only tidies up."""
    freers = (one for one in source.functions if "free" in one.uses and not source.reach(one.uses) & READS)
    return fault.is_invalid_free or any(function.holds(fault.at) for function in freers)
