"""The seam between the grader and an engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.mips.job import Assembly, Dump, Job, Location, Program
from grader.support.errors import GraderError


class WorkerError(GraderError):
    """A job failed in two fresh workers, for a reason that no stated limit explains."""


class UnsupportedError(GraderError):
    """The program uses something that this engine lacks, so any verdict would be a guess."""

    location: Location | None = None

    def __str__(self) -> str:
        place = f"{self.location.file}:{self.location.line}" if self.location else "the program"
        advice = "Use --engine mars, or MARS's own window to see or hear it"
        return f"{place} uses {self.args[0]}, which the builtin engine does not support. {advice}"


class Host(Protocol):
    """The terminal, folder and clock of someone who runs a program by hand."""

    def read(self, size: int) -> bytes:
        """Up to `size` bytes of standard input, as soon as there are any; none at its end."""

    def write(self, descriptor: int, data: bytes) -> None: ...

    def read_file(self, name: str) -> bytes | None: ...

    def open_for_writing(self, name: str, is_appending: bool) -> bool: ...

    def append_to_file(self, name: str, data: bytes) -> None: ...

    def sleep(self, milliseconds: int) -> None: ...

    def now(self) -> int:
        """Milliseconds since 1970."""


class BaseWorker(ABC):
    """Serves one process of the grader. What it can run depends on its language."""

    @abstractmethod
    def close(self) -> None: ...


class Worker(BaseWorker):
    """Runs one MIPS program at a time, and many in its life."""

    @abstractmethod
    def assemble(self, program: Program) -> Assembly:
        """Make `program` the one that `run` runs."""

    @abstractmethod
    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        """A dump for each job, in order. No job leaves anything behind for the next."""

    @abstractmethod
    def run_attached(self, job: Job, host: Host) -> Dump:
        """Run with the host's console, files and clock."""

    def take_remarks(self) -> list[str]:
        """What an instructor should know about how the last program ran."""
        return []


@dataclass(frozen=True)
class EngineInfo:
    name: str
    jar_sha256: str | None = None
    tools: str = ""
    """The versions of whatever else decides a verdict."""


class BaseEngine(ABC):
    """An engine that is ready for use. It can be pickled, so that other processes start workers too."""

    @property
    @abstractmethod
    def info(self) -> EngineInfo: ...

    @abstractmethod
    def start(self) -> BaseWorker: ...

    def clean_up(self) -> None:  # noqa: B027 (most engines leave nothing)
        """Remove whatever workers that were killed have left behind."""


class Engine(BaseEngine):
    @abstractmethod
    def start(self) -> Worker: ...
