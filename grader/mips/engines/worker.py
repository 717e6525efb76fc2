"""What every MIPS engine can do."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from grader.mips.job import Assembly, Dump, Job, Program
from grader.results.findings import CrossCheck
from grader.sandbox.engine import Engine, Worker

Watcher = Callable[[int, int, bytes], None]
"""Is told a frame's number, the time in milliseconds and the job's screen: as each ends, and at the end."""


class Remark(NamedTuple):
    """Something that an instructor should know about how a program ran."""

    text: str
    cross_check: CrossCheck = CrossCheck.NO_DIFFERENCE


class Host(Protocol):
    """The terminal, folder and clock of someone who runs a program by hand."""

    def read(self, size: int) -> bytes:
        """Up to `size` bytes of standard input, as soon as there are any; none at its end."""

    def write(self, descriptor: int, data: bytes) -> None:
        """Print to standard output, which is descriptor 1, or to standard error, which is 2."""

    def read_file(self, name: str) -> bytes | None:
        """All of it, or None if it is missing or may not be read."""

    def open_for_writing(self, name: str, is_appending: bool) -> bool:
        """Create the file, and empty it unless `is_appending`. False if it cannot be written."""

    def append_to_file(self, name: str, data: bytes) -> None:
        """Add to a file that `open_for_writing` has accepted."""

    def sleep(self, milliseconds: int) -> None:
        """Wait in real time, as the sleep syscall asks."""

    def now(self) -> int:
        """Milliseconds since 1970."""


class MipsWorker(Worker):
    """Runs one MIPS program at a time, and many in its life."""

    @abstractmethod
    def assemble(self, program: Program) -> Assembly:
        """Make `program` the one that `run` runs."""

    @abstractmethod
    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        """A dump for each job, in order. No job leaves anything behind for the next."""

    @abstractmethod
    def run_attached(self, job: Job, host: Host, watcher: Watcher | None = None) -> Dump:
        """Run with the host's console, files and clock."""

    def take_remarks(self) -> list[Remark]:
        """What an instructor should know about how the last program ran."""
        return []


MipsEngine = Engine[MipsWorker]
