"""What every engine has, whatever language it runs."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from grader.support.errors import GraderError


class WorkerError(GraderError):
    """A job failed in two fresh workers, for a reason that no stated limit explains."""


class EngineRequest(NamedTuple):
    """What a command asks for. The assignment's language decides which engine that means."""

    name: str = "auto"
    is_own_work: bool = False
    """A person's own file needs no sandbox."""
    cross_check: bool = False
    no_sandbox: bool = False
    private: tuple[Path, ...] = ()
    """What a student's program must not read or write."""


class EngineInfo(NamedTuple):
    """What results record about the engine that gave them."""

    name: str
    jar_sha256: str | None = None
    tools: str = ""
    """The versions of whatever else decides a verdict."""
    compiler: str = ""
    """Its name and version, for a person to read."""


class Worker(ABC):
    """Serves one process of the grader. What it can run depends on its language."""

    @abstractmethod
    def close(self) -> None:
        """End whatever it has started."""


WorkerType = TypeVar("WorkerType", bound=Worker, covariant=True)


class Engine(ABC, Generic[WorkerType]):
    """An engine that is ready for use. It can be pickled, so that other processes start workers too."""

    @property
    @abstractmethod
    def info(self) -> EngineInfo:
        """Its name and versions."""

    @abstractmethod
    def start(self) -> WorkerType:
        """A new worker, which the caller closes."""

    def clean_up(self) -> None:
        """Remove whatever workers that were killed have left behind. Most engines leave nothing."""
