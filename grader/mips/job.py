"""What goes into an engine and what comes out. The same job gives the same dump on every engine.

Nothing here knows of cases, expected values or points. Words and addresses are unsigned.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from grader.mips.machine import PAGE_BYTES, RA, RETURN_ADDRESS
from grader.mips.memory_map import DEFAULT
from grader.mips.script import Script
from grader.mips.settings import USUAL, Settings
from grader.support.location import Location

LANDMARK = "landmark."
"""A label that starts with this is the grader's own. It shows where a run has been, and names no function."""


@dataclass(frozen=True)
class Unit:
    """One file to assemble, with its includes expanded, and where each line came from."""

    lines: tuple[str, ...]
    origins: tuple[Location, ...]

    @classmethod
    def of(cls, lines: Iterable[tuple[str, Location]]) -> "Unit":
        """From each line with its origin."""
        pairs = list(lines)
        return cls(tuple(line for line, _ in pairs), tuple(origin for _, origin in pairs))

    def __iter__(self) -> Iterator[tuple[str, Location]]:
        return zip(self.lines, self.origins, strict=True)


@dataclass(frozen=True)
class Program:
    """The files that are assembled together. Each has labels of its own, unless they are global."""

    units: tuple[Unit, ...]
    functions: tuple[str, ...] = ()
    """The labels that jobs may enter. Reaching one of them is recorded as a call."""
    settings: Settings = USUAL
    required: frozenset[str] = frozenset()
    """The labels that a driver needs. To lack one is an error, even in a dialect that would run without."""

    @property
    def listing(self) -> Unit:
        """All of its lines, as the assembler counts them."""
        return Unit.of(line for unit in self.units for line in unit)


@dataclass(frozen=True)
class Limits:
    """How much one job may do before it is stopped. None depends on the machine's speed."""

    instructions: int = 1_000_000
    output_bytes: int = 65_536
    """Counts the console and files together."""
    syscall_bytes: int = 1 << 20
    """How much memory all syscalls may read and write, since each counts as only one instruction."""


@dataclass(frozen=True, eq=False)
class Job:
    """The whole state in which one run starts."""

    entry: str | None
    """One of the program's functions, or None to start where the program does."""
    registers: tuple[int, ...]
    """$0 to $31, then HI and LO."""
    memory: Mapping[int, bytes] = field(default_factory=dict)
    """Whole words, by start address, laid over the program's own data. No two stretches overlap."""
    stack_page: bytes = bytes(PAGE_BYTES)
    """Every page of the stack starts as a copy of this, except in a compact memory."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    stdin: bytes = b""
    limits: Limits = Limits()
    heap_end: int = DEFAULT.data.stop
    """sbrk stays below this address."""
    scratch: range = range(0)
    """Stores here are left out of the dump."""
    floats: tuple[int, ...] = ()
    """$f0 to $f31, if the job passes or wants any."""
    script: Script | None = None
    screen: range = range(0)
    """A bitmap's memory. A watcher is shown it, and a frame may take longer for each of its pixels."""

    @property
    def is_call(self) -> bool:
        """Whether it is over when it gets to the return address."""
        return self.entry is not None or self.registers[RA] == RETURN_ADDRESS

    def initial_word(self, address: int) -> int | None:
        """What the job itself puts at a word's address, if anything."""
        for start, data in self.memory.items():
            if 0 <= (offset := address - start) < len(data):
                return int.from_bytes(data[offset : offset + 4], "little")
        if address in DEFAULT.stack:
            offset = address % PAGE_BYTES
            return int.from_bytes(self.stack_page[offset : offset + 4], "little")
        return None


@dataclass(frozen=True)
class AssemblyProblem:
    """An error or a warning. Its location is None if no one line is at fault."""

    location: Location | None
    message: str
    column: int | None = None


@dataclass(frozen=True)
class Assembly:
    """What came of assembling a program. It can run only if there are no errors."""

    errors: tuple[AssemblyProblem, ...] = ()
    warnings: tuple[AssemblyProblem, ...] = ()
    functions: frozenset[str] = frozenset()
    """Those of the program's functions that are labels in its text."""
    static_data: tuple[range, ...] = ()
    """The memory that the program declared for itself."""


class Ending(Enum):
    """How a run stopped. RETURNED means that it jumped to the return address of its call."""

    RETURNED = "returned"
    EXITED = "exited"
    RAN_OFF_END = "ran-off-end"
    STOPPED = "stopped"
    """By its script, while it was still running."""
    FAULT = "fault"
    STEP_LIMIT = "step-limit"
    OUTPUT_LIMIT = "output-limit"
    SYSCALL_LIMIT = "syscall-limit"
    TIME_LIMIT = "time-limit"


class Cause(Enum):
    """Why a run faulted."""

    UNALIGNED_LOAD = "unaligned-load"
    UNALIGNED_STORE = "unaligned-store"
    BAD_LOAD = "bad-load"
    BAD_STORE = "bad-store"
    BAD_JUMP = "bad-jump"
    OVERFLOW = "overflow"
    BREAK = "break"
    TRAP = "trap"
    ODD_FLOAT_REGISTER = "odd-float-register"
    UNKNOWN_SYSCALL = "unknown-syscall"
    FAILED_SYSCALL = "failed-syscall"
    INTERRUPT = "interrupt"
    OTHER = "other"
    # Only SPIM has these.
    NO_MAIN = "no-main"
    NO_LABEL = "no-label"
    UNORDERED = "unordered"


@dataclass(frozen=True)
class Fault:
    """What went wrong in a run that crashed, in terms that every engine shares."""

    cause: Cause
    value: int = 0
    """The address of a load, store or jump, or the number of a syscall."""


class Store(NamedTuple):
    """A word's last value, and the line that stored it."""

    word: int
    location: Location


class Read(NamedTuple):
    """One syscall that took from standard input."""

    printed: int
    """How many bytes of standard output came before it."""
    size: int
    """How many bytes it took, or 0 for a whole line."""


class Note(NamedTuple):
    """One that a MIDI syscall played. Times are in simulated milliseconds."""

    start: int
    pitch: int
    duration: int
    instrument: int
    volume: int


@dataclass(frozen=True)
class Dump:
    """All that a run left, which is all that the judge sees of it."""

    ending: Ending
    location: Location | None = None
    """The last instruction that ran."""
    fault: Fault | None = None
    exit_code: int = 0
    instructions: int = 0
    registers: tuple[int, ...] = ()
    stores: Mapping[int, Store] = field(default_factory=dict)
    """By address, each word that was stored to, and the last line to store. Empty at the step limit."""
    heap_break: int = 0
    calls: frozenset[str] = frozenset()
    """The program's other functions that it reached."""
    stdout: bytes = b""
    stderr: bytes = b""
    first_output: Location | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The files that were opened for writing."""
    floats: tuple[int, ...] = ()
    """$f0 and $f1, if the job set the float registers."""
    syscalls: Mapping[int, Location] = field(default_factory=dict)
    """The first line to ask for each service below 256."""
    reads: tuple[Read, ...] = ()
    landmarks: int = 0
    """How many times it reached one of the program's functions that is a LANDMARK."""
    notes: tuple[Note, ...] = ()
    """The first 10,000."""
    frames: int = 0
    """How many had ended, under a script."""


def calls_among(visits: Mapping[str, int]) -> frozenset[str]:
    """For a dump, from how often each of the program's functions was reached."""
    return frozenset(name for name, times in visits.items() if times and not name.startswith(LANDMARK))


def landmarks_among(visits: Mapping[str, int]) -> int:
    """The same, for its landmarks."""
    return sum(times for name, times in visits.items() if name.startswith(LANDMARK))
