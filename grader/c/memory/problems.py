"""What a tool that watches memory has found, whichever tool it is."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from grader.support.location import Location
from grader.support.text import count

Locate = Callable[[str, int], Location | None]
"""Gives the student's own line for a file's path and a line's number, if it is one."""


class Fault(Enum):
    """The kinds that are told apart."""

    OVERRUN = auto()
    """Of an array that is not from malloc. Only the sanitizers see it."""
    INVALID_ACCESS = auto()
    USE_AFTER_FREE = auto()
    INVALID_FREE = auto()
    NEVER_SET = auto()
    LEAK = auto()
    """A block that is still reachable at the end counts too."""
    STACK_FULL = auto()
    OTHER = auto()


class Problem(NamedTuple):
    """One error in a tool's report."""

    fault: Fault
    message: str
    at: Location | None
    """The innermost line that is the student's."""
    origin: Location | None = None
    """For a value that was never set: where its memory was allocated, or its function begins."""
    is_on_heap: bool = False
    is_reachable: bool = False
    """For a leak: whether the program still had a pointer to the block."""


def leak_of(size: int, blocks: int, at: Location | None, is_reachable: bool = False) -> Problem:
    """Without a line of the student's, a driver allocated it for them."""
    origin = "is allocated here" if at else "your code was given"
    message = f"memory that {origin} is never freed ({count(size, 'byte')} in {count(blocks, 'block')})"
    return Problem(Fault.LEAK, message, at, is_reachable=is_reachable)


class Report(NamedTuple):
    """All that one tool says of one run."""

    problems: Sequence[Problem] = ()
    has_started: bool = False
    is_finished: bool = False
    """If not, a lack of problems proves nothing."""
    fatal: Location | None = None
    """The student's line at which a signal ended the run."""
    is_silenced: bool = False
    """It ended the run for an error, but its words did not arrive."""
