"""What every kind of check has."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from grader.c.launcher import Launcher
from grader.results.drawing import Drawing

Answer = dict[str, Any]
"""What the model solution did in one case, as plain data. It is empty where no model was asked."""


class Refusal(Exception):
    """The model solution cannot serve for a case. The message names the cause and the fix."""


class Library(NamedTuple):
    """What a check needs of a student's files, if it does not run their main."""

    names: frozenset[str]
    """The functions and variables that it may use."""
    own_files: frozenset[str] = frozenset()
    """A student's copy of one of these is passed over."""


class Shown(NamedTuple):
    """What a report says of a case that was failed."""

    call: str = ""
    given: Mapping[str, Drawing] = {}
    expected: Mapping[str, Drawing] = {}


class Check(ABC):
    """Decides one case."""

    @abstractmethod
    def judge(self, launcher: Launcher) -> None:
        """Raises a Verdict unless the work passes."""

    def shown(self) -> Shown:
        """Nothing, unless it has values to draw."""
        return Shown()


class NamedCheck(NamedTuple):
    """A driver's tests each have a `name`. Any other case is one check, which has none."""

    check: Check
    name: str = ""
    about: str = ""


class Question(ABC):
    """One case as it is written, which the model solution's answer completes."""

    library: Library | None = None

    def ask(self, model: Launcher) -> Answer:
        """Raises Refusal, or the Verdict of a model that fails."""
        return {}

    @staticmethod
    def settle(answers: Iterable[Answer]) -> list[Answer]:
        """Those of one part, without what they show to be of no account."""
        return list(answers)

    @abstractmethod
    def checks(self, answer: Answer) -> list[NamedCheck]:
        """Raises Refusal if nothing would be expected."""
