"""What goes into a run by hand, and what is said about it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from grader.mips.screen import Screen
from grader.mips.script import Script
from grader.mips.settings import USUAL, Settings
from grader.support.location import Location


class Setup(NamedTuple):
    """How a program is to be run."""

    settings: Settings = USUAL
    start: str | None = None
    """The label at which it is called."""
    script: Script | None = None
    screen: Screen | None = None
    is_filmed: bool = False


class Message(NamedTuple):
    """Something to say about the program, apart from its own output."""

    severity: Literal["error", "warning", "note"]
    text: str
    location: Location | None = None


Tell = Callable[[Message], None]
