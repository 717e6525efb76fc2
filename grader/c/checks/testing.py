"""A driver that prints Unity's or TAP's lines, each of whose tests is a case."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from grader.c.building.builder import Driver, Recipe
from grader.c.building.harness import SKIPPED, Heard
from grader.c.checks.allocations import launch_failing
from grader.c.checks.base import Check
from grader.c.checks.driving import borrowed, examine_driven, require_no_meddling, scrutiny_of
from grader.c.checks.running import Trial
from grader.c.checks.verdict_lines import Ending, Line, is_tap, line_of, tap_lines, unity_lines
from grader.c.launcher import Launch, Launcher
from grader.c.memory.tools import Scrutiny
from grader.c.verdicts import CannotTell, Wrong
from grader.results.model import Kind
from grader.support.text import sentences

_CRASHES_EXPLAINED = 5
_MOST_LIMITS = 10


def verdicts_in(heard: Heard) -> list[Line]:
    """Only what staff's own code printed counts."""
    return unity_lines(heard.stdout) or (tap_lines(heard.printed) if is_tap(heard.stdout) else [])


class _Stop(NamedTuple):
    """Why a run ended in the middle of a test."""

    fault: Wrong
    launch: Launch


@dataclass
class _Sitting:
    """How one submission did in all the tests."""

    last: Launch
    lines: list[Line] = field(default_factory=list)
    stops: dict[str, _Stop] = field(default_factory=dict)
    """By the name of the test, where that is known."""
    last_stop: _Stop | None = None
    """That of a run which could not be taken up again."""


class TestProgram:
    """It is run once for a submission, and again after each of Unity's tests that does not end."""

    def __init__(self, driver: Driver, trial: Trial, tests: Sequence[Line]) -> None:
        self.driver, self.trial, self.tests = driver, trial, tests
        self._sittings: WeakKeyDictionary[Launcher, _Sitting] = WeakKeyDictionary()

    def sitting(self, launcher: Launcher) -> _Sitting:
        """Raises Wrong if it does not build."""
        if launcher not in self._sittings:
            self._sittings[launcher] = self._sit(launcher)
        return self._sittings[launcher]

    def _sit(self, launcher: Launcher) -> _Sitting:
        sitting = _Sitting(self._launch(launcher, []))
        while True:
            heard = sitting.last.heard
            sitting.lines = tap_lines(heard.printed) if self.tests[0].number else unity_lines(heard.stdout)
            if not (stop := self._stop(launcher, sitting.last, len(sitting.stops))):
                return sitting
            unfinished = self._unfinished(heard, sitting)
            limits = sum(other.fault.kind is Kind.LIMIT for other in sitting.stops.values())
            if not unfinished or limits >= _MOST_LIMITS:
                sitting.last_stop = stop
                return sitting
            sitting.stops[unfinished] = stop
            sitting.last = self._launch(launcher, list(sitting.stops))

    def _unfinished(self, heard: Heard, sitting: _Sitting) -> str | None:
        """The test in which a run has stopped, if the next run can leave it out."""
        done = {*sitting.stops, *(line.name for line in sitting.lines)}
        waiting = {test.name for test in self.tests} - done
        return heard.tests[-1] if heard.tests and heard.tests[-1] in waiting else None

    def _launch(self, launcher: Launcher, skipped: Sequence[str]) -> Launch:
        inputs = replace(self.trial.inputs, environment={SKIPPED: "\n".join(["", *skipped, ""])})
        return launch_failing(launcher, Recipe(self.driver), inputs, self.trial.failing)

    def _stop(self, launcher: Launcher, launch: Launch, earlier_stops: int) -> _Stop | None:
        if launch.run.fault and earlier_stops >= _CRASHES_EXPLAINED:  # the tools are slow
            return _Stop(launch.run.fault, launch)
        try:
            examine_driven(launcher, self.driver, launch, Scrutiny())
        except Wrong as fault:
            return _Stop(fault, launch)
        return None

    def require_passed(self, launcher: Launcher, index: int) -> None:
        """Raise Wrong unless the test at that index has."""
        sitting = self.sitting(launcher)
        launcher.last_run = None  # it has every other test's output too
        if stop := sitting.stops.get(self.tests[index].name):
            raise stop.fault
        line = line_of(index, self.tests, sitting.lines)
        if not line:
            raise self._unreached(sitting, index)
        if line.ending is not Ending.PASSED:
            what = "fails" if line.ending is Ending.FAILED else "is skipped"
            raise Wrong(sentences(f"{_title(self.tests[index])} {what}", line.why))

    def _unreached(self, sitting: _Sitting, index: int) -> Wrong:
        if not sitting.last_stop:
            return Wrong(f"{_title(self.tests[index])} was not run, as may happen after another has failed")
        lacking = (
            at
            for at, test in enumerate(self.tests)
            if test.name not in sitting.stops and not line_of(at, self.tests, sitting.lines)
        )
        first, fault = next(lacking), sitting.last_stop.fault
        if first == index:
            return fault
        return Wrong(
            f"this was not reached, since the run stopped in {_title(self.tests[first])}: {fault}",
            fault.at,
            fault.kind,
        )


def _title(test: Line) -> str:
    if not test.number:
        return test.name
    return f"test {test.number}" + (f" ({test.name})" if test.name else "")


@dataclass(frozen=True)
class TestCheck(Check):
    """The test at one index among the program's."""

    program: TestProgram
    index: int

    def judge(self, launcher: Launcher) -> None:
        """Raises CannotTell for code that could have spoken for the test."""
        driver = self.program.driver
        if files := borrowed(launcher, driver):
            raise CannotTell(f"it uses {files[0]}, which prints the verdicts of the tests")
        self.program.require_passed(launcher, self.index)
        require_no_meddling(launcher, driver)


@dataclass(frozen=True)
class TestsMemoryCheck(Check):
    """The use of memory in all of the program's tests together."""

    program: TestProgram

    def judge(self, launcher: Launcher) -> None:
        """A test that fails leaves before it frees anything, so leaks can be told only when none does."""
        sitting, tests = self.program.sitting(launcher), self.program.tests
        launcher.last_run = None
        if stop := next(iter(sitting.stops.values()), sitting.last_stop):
            raise stop.fault
        lines = [line_of(index, tests, sitting.lines) for index in range(len(tests))]
        all_pass = all(line and line.ending is Ending.PASSED for line in lines)
        launcher.examine(sitting.last, scrutiny_of(self.program.trial)._replace(leaks=all_pass))
        if not all_pass:
            raise Wrong("leaks can be looked for only when every other test of this driver passes")
