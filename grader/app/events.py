"""What a use case reports while it works. A face shows each event, logs it, or passes over it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from grader.support.progress import Say

if TYPE_CHECKING:  # `grader run` starts without the YAML that these bring
    from grader.assignment.model import Assignment, Case
    from grader.language import Exploration
    from grader.results.audit import Coverage, Kills, Search
    from grader.results.model import CaseResult, Results, SubmissionResult


class Event:
    """Something that has just happened."""


Notify = Callable[[Event], None]


@dataclass(frozen=True)
class Remark(Event):
    """A sentence about the work, for whoever asked for it."""

    text: str


@dataclass(frozen=True)
class Caution(Event):
    """A sentence about something that they may not expect, such as a wait or a weaker sandbox."""

    text: str


@dataclass(frozen=True)
class StageStarted(Event):
    """A long stretch of work begins. It ends with StageEnded, however it goes."""

    title: str
    steps: int


@dataclass(frozen=True)
class StageAdvanced(Event):
    """One of its steps is done."""


@dataclass(frozen=True)
class StageEnded(Event):
    """The stage is over."""


@dataclass(frozen=True)
class AssignmentOpened(Event):
    """This is the assignment in use."""

    assignment: Assignment
    is_bundled: bool


@dataclass(frozen=True)
class EngineChosen(Event):
    """This is where the code runs."""

    name: str
    compiler: str = ""


@dataclass(frozen=True)
class InputTaken(Event):
    """This is the policy, the roster or the table of groups."""

    role: str
    path: Path
    is_remembered: bool


@dataclass(frozen=True)
class DownloadRead(Event):
    """The files are sorted by student."""

    layout: str
    students: int


@dataclass(frozen=True)
class ResultsReused(Event):
    """Some submissions need not run again."""

    reused: int
    left: int


@dataclass(frozen=True)
class GradingStopped(Event):
    """The grading was interrupted. What is done is stored."""

    done: int
    total: int
    out: Path


@dataclass(frozen=True)
class CaseJudged(Event):
    """A check has run one more case. Its findings are not explained yet."""

    case: Case
    result: CaseResult


@dataclass(frozen=True)
class PartExplored(Event):
    """The search for a failing input is over in one part."""

    exploration: Exploration


@dataclass(frozen=True)
class ModelChecked(Event):
    """An audit has graded the model solution."""

    results: Results


@dataclass(frozen=True)
class StarterChecked(Event):
    """An audit has graded the starter, or found none at that path."""

    path: Path | None
    result: SubmissionResult | None


@dataclass(frozen=True)
class SuiteTried(Event):
    """One of an audit's slow stages is done."""

    assignment: Assignment
    outcome: Coverage | Kills | Search


def remarks(notify: Notify) -> Say:
    """For the layers below, which know nothing of events."""
    return lambda text: notify(Remark(text))


def cautions(notify: Notify) -> Say:
    """For the layers below, which know nothing of events."""
    return lambda text: notify(Caution(text))


@contextmanager
def stage(notify: Notify, title: str, steps: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step."""
    notify(StageStarted(title, steps))
    try:
        yield lambda: notify(StageAdvanced())
    finally:
        notify(StageEnded())
