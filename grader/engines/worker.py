"""The seam between the grader and an engine."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grader.engines.job import Assembly, Dump, Job, Program
from grader.errors import GraderError


class WorkerError(GraderError):
    """A job failed in two fresh workers, for a reason that no stated limit explains."""


class Worker(ABC):
    """Runs one program at a time, and many in its life."""

    @abstractmethod
    def assemble(self, program: Program) -> Assembly:
        """Make `program` the one that `run` runs."""

    @abstractmethod
    def run(self, jobs: Sequence[Job]) -> Iterator[Dump]:
        """A dump for each job, in order. No job leaves anything behind for the next."""

    @abstractmethod
    def close(self) -> None: ...


@dataclass(frozen=True)
class EngineInfo:
    name: str
    jar_sha256: str | None = None


class Engine(ABC):
    """An engine that is ready for use. It can be pickled, so that other processes start workers too."""

    @property
    @abstractmethod
    def info(self) -> EngineInfo: ...

    @abstractmethod
    def start(self) -> Worker: ...

    def clean_up(self) -> None:  # noqa: B027 (most engines leave nothing)
        """Remove whatever workers that were killed have left behind."""
