"""MARS 4.5, whose ways are the assembler's and the simulator's own."""

from collections.abc import Sequence

from grader.mips.assembler.directives import Directives
from grader.mips.assembler.forms import FORMS
from grader.mips.assembler.lexer import Lexer
from grader.mips.assembler.state import Message
from grader.mips.dialects.dialect import Dialect
from grader.mips.simulator.files import Files
from grader.mips.simulator.syscalls import SERVICES


def _advise(messages: list[Message], lines: Sequence[str]) -> list[Message]:
    if not messages:  # then SPIM's tables need not be built
        return messages
    from grader.mips.dialects.spim.in_mars import advise

    return advise(messages, lines)


MARS = Dialect(
    has_includes=True,
    separate=lambda unit: unit,
    lexer=Lexer,
    directives=Directives,
    forms=FORMS,
    advise=_advise,
    needs_every_label=True,
    startup=None,
    core_changes=None,
    services=SERVICES,
    files=Files,
    heap_bytes=None,
    status_at_start=0xFF11,
    handler_codes={},
)
