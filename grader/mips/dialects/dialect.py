"""All that the assembler and the simulator must be told about MARS or SPIM."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:  # these consult a dialect in their turn
    from grader.mips.assembler.directives import Directives
    from grader.mips.assembler.effort import Effort
    from grader.mips.assembler.forms import Form
    from grader.mips.assembler.lexer import Token
    from grader.mips.assembler.state import Message, ProgramState
    from grader.mips.job import Cause, Unit
    from grader.mips.simulator.files import Files
    from grader.mips.simulator.syscalls import Service


class LineReader(Protocol):
    """Reads the lines of one file in order, because a constant applies from its line on."""

    def read(self, line: str) -> list[Token]:
        """The line's tokens, with constants replaced and without the comment. Raises SourceError."""


@dataclass(frozen=True)
class Startup:
    """Code that comes before the program's own: it calls `main`, and exits when that returns.

    It is never run. A program starts in the state that it would leave.
    """

    text_bytes: int
    kernel_text_bytes: int
    kernel_data_bytes: int
    return_address: int
    """The one that `main` is given."""


@dataclass(frozen=True, eq=False)
class Dialect:
    """There is one of these for each `DialectName`. Its memory map is in the settings."""

    # Reading the source
    has_includes: bool
    separate: Callable[[Unit], Unit]
    """Gives each statement a line of its own. Doing that again changes nothing."""
    lexer: Callable[[Effort], LineReader]
    directives: Callable[[ProgramState], Directives]
    forms: Mapping[str, Mapping[str, Form]]
    advise: Callable[[list[Message], Sequence[str]], list[Message]]
    """Adds to the errors or warnings about those lines which are written in the other dialect."""
    needs_every_label: bool
    """If not, a label that no file defines stops only a run that reaches a use of it."""

    # Running
    startup: Startup | None
    core_changes: Path | None
    """A folder whose instructions.txt and core.wat go over the simulator's own."""
    services: Mapping[int, Service]
    files: type[Files]
    heap_bytes: int | None
    """The most that sbrk gives in all. With such a limit, what it has not given is not memory."""
    status_at_start: int
    handler_codes: Mapping[Cause, int | None]
    """Where they are not MARS's, the codes that a program's handler sees. With None, it is not called."""
