"""What the files of one program share while they are assembled."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.mips.assembler.data import DataImage
from grader.mips.assembler.effort import Effort
from grader.mips.assembler.lexer import Token
from grader.mips.machine import EXTERN_START, STATIC_START, TEXT_START
from grader.mips.memory_map import KERNEL_DATA_START, KERNEL_TEXT_START


class Message(NamedTuple):
    """An error or a warning. Its line is counted from 0 through the whole program."""

    line: int
    text: str
    token: Token | None = None


class LaterLabel(NamedTuple):
    """A data word that must hold the address of a label which is not defined yet."""

    token: Token
    line: int
    address: int
    size: int


@dataclass
class ProgramState:
    """One for each assembly. Each file's segments go on where those of the file before it ended."""

    next_address: dict[str, int] = field(
        default_factory=lambda: {
            ".text": TEXT_START,
            ".ktext": KERNEL_TEXT_START,
            ".data": STATIC_START,
            ".kdata": KERNEL_DATA_START,
            ".extern": EXTERN_START,
        }
    )
    data: DataImage = field(default_factory=DataImage)
    global_labels: dict[str, int] = field(default_factory=dict)
    data_edges: set[int] = field(default_factory=set)
    """Where a stretch of data ends, or its next piece has an address of its own."""
    later_labels: list[LaterLabel] = field(default_factory=list)
    errors: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)
    effort: Effort = field(default_factory=Effort)
    # MARS carries these two over from one file to the next.
    text_segment: str = ".text"
    data_segment: str = ".data"
