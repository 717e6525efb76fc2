"""What the files of one program share while they are assembled."""

from dataclasses import dataclass, field
from typing import NamedTuple

from grader.mips.assembler.data import DataImage
from grader.mips.assembler.effort import Effort
from grader.mips.assembler.lexer import Token
from grader.mips.dialects.dialect import Dialect
from grader.mips.settings import Settings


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

    settings: Settings
    dialect: Dialect
    required: frozenset[str] = frozenset()
    next_address: dict[str, int] = field(init=False)
    data: DataImage = field(init=False)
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

    def __post_init__(self) -> None:
        memory = self.settings.memory_map
        self.data = DataImage(memory)
        self.next_address = {
            ".text": memory.text.start,
            ".ktext": memory.kernel_text.start,
            ".data": memory.static_start,
            ".kdata": memory.kernel_data.start,
            ".extern": memory.extern_start,
        }
        if startup := self.dialect.startup:
            self.next_address[".text"] += startup.text_bytes
            self.next_address[".ktext"] += startup.kernel_text_bytes
            self.next_address[".kdata"] += startup.kernel_data_bytes

    def may_lack(self, label: str) -> bool:
        """Whether the program can still be run if no file defines that."""
        return not self.dialect.needs_every_label and label not in self.required
