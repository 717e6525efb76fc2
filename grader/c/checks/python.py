"""A check that the reference has written."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass

from grader.c.checks.base import Answer, Check, NamedCheck, Question
from grader.c.launcher import Launcher
from grader.c.program import Program
from grader.support.errors import AssignmentError


@dataclass(frozen=True)
class PythonCheck(Check, Question):
    """`given` is converted to the function's annotations."""

    function: Callable[..., object]
    given: Mapping[str, object]

    def checks(self, answer: Answer) -> list[NamedCheck]:
        """It knows its own answer."""
        return [NamedCheck(self)]

    def judge(self, launcher: Launcher) -> None:
        """False, or a generator that never ran, must not pass."""
        if self.function(Program(launcher), **deepcopy(self.given)) is not None:
            name = self.function.__name__
            raise AssignmentError(f"the check {name} must return nothing, and raise Wrong to fail a case")
