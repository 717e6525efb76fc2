"""The value that stands for SPIM."""

from pathlib import Path

from grader.mips.dialects.dialect import Dialect, Startup
from grader.mips.dialects.spim.directives import SpimDirectives
from grader.mips.dialects.spim.files import UnixFiles
from grader.mips.dialects.spim.forms import FORMS
from grader.mips.dialects.spim.lexer import SpimLexer
from grader.mips.dialects.spim.lines import separate
from grader.mips.dialects.spim.services import SERVICES
from grader.mips.job import Cause

_BAD_DATA_ADDRESS = 7

SPIM = Dialect(
    has_includes=False,
    separate=separate,
    lexer=SpimLexer,
    directives=SpimDirectives,
    forms=FORMS,
    advise=lambda messages, _: messages,  # its lexer knows MARS's syntax, and says so itself
    needs_every_label=False,
    startup=Startup(
        text_bytes=0x24, kernel_text_bytes=0x250, kernel_data_bytes=0x208, return_address=0x00400018
    ),
    core_changes=Path(__file__).parent,
    services=SERVICES,
    files=UnixFiles,
    heap_bytes=0xE0000,
    status_at_start=0x3000FF10,
    handler_codes={
        Cause.BAD_LOAD: _BAD_DATA_ADDRESS,
        Cause.BAD_STORE: _BAD_DATA_ADDRESS,
        Cause.UNKNOWN_SYSCALL: None,
        Cause.FAILED_SYSCALL: None,
        Cause.ODD_FLOAT_REGISTER: None,
        Cause.NO_LABEL: None,
    },
)
