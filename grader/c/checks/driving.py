"""A run of one of staff's drivers."""

import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass

from grader.c.building.builder import Driver, Recipe
from grader.c.building.library import LibraryBuilder
from grader.c.checks.allocations import allocations_made, judge_each_run
from grader.c.checks.base import Check, Shown
from grader.c.checks.running import Trial
from grader.c.launcher import Launch, Launcher
from grader.c.memory.tools import Scrutiny
from grader.c.outline import without_prose
from grader.c.verdicts import CannotTell, Wrong
from grader.results.model import Kind
from grader.support.location import Location
from grader.support.output import output_fault

_ASSERTION = re.compile(r": (?P<file>[^: ]+):(?P<line>\d+): [^\n]*Assertion `(?P<test>.*)' failed\.$")
_MACRO = r"#[ \t]*(?:define|undef)[ \t]+({})\b"
_CALLED_MACRO = re.compile(r"#[ \t]*define[ \t]+(\w+)\(")
_GRADERS_OWN = r"\b(grader_\w+|__cyg_profile_\w+)"


@dataclass(frozen=True)
class DriverCheck(Check):
    """A driver that prints no verdicts must reach its end, and do as it did for the model solution."""

    driver: Driver
    trial: Trial
    voice: str | None
    """What staff's own code must print. A student's code cannot print it in its place."""
    others: tuple["DriverCheck", ...] = ()
    """What else the model solution does, when another of its allocations fails."""
    allocations: int = 0
    """How many the model solution makes, if there are `others`."""

    def judge(self, launcher: Launcher) -> None:
        """Raises CannotTell only for work that passes."""
        trial = self.trial

        def judge_run(launch: Launch) -> None:
            examine_driven(launcher, self.driver, launch, scrutiny_of(trial))
            try:
                self._judge_effects(launcher, launch)
            except Wrong as wrong:
                if not self._excuses(launcher, launch, wrong):
                    raise

        judge_each_run(launcher, Recipe(self.driver), trial.for_student, trial.failing, judge_run)
        require_no_meddling(launcher, self.driver)

    def _excuses(self, launcher: Launcher, launch: Launch, wrong: Wrong) -> bool:
        """The same allocation, by its number, falls in another step of the test for each right solution.

        If it may fall where the model solution has none, the launcher is left in doubt.
        """
        if not self.others or not launch.heard.allocations:
            return False
        for other in self.others:
            with suppress(Wrong):
                other._judge_effects(launcher, launch)
                return True
        made = allocations_made(launcher, Recipe(self.driver), self.trial.for_student)
        launcher.last_run = launch.run
        if made != self.allocations:
            number = launch.heard.allocations
            launcher.doubt = CannotTell(
                f"it allocates at other times than the model solution, so this may be right: "
                f"when allocation {number} returns NULL, {wrong}"
            )
        return made != self.allocations

    def _judge_effects(self, launcher: Launcher, launch: Launch) -> None:
        self.trial.judge(launch)
        if self.voice is None or borrowed(launcher, self.driver):
            return
        if fault := output_fault(
            self.trial.effects.compare, self.voice, launch.heard.stdout, "what the test itself prints"
        ):
            raise Wrong(fault, kind=Kind.WRONG_OUTPUT)

    def shown(self) -> Shown:
        """The expected output."""
        return Shown(expected=self.trial.effects.drawings())


def scrutiny_of(trial: Trial) -> Scrutiny:
    """A driver need not free what it holds, so only a block that is lost is a leak."""
    return Scrutiny(trial.checks_memory, trial.checks_memory, kept_blocks=False, drivers_blocks=True)


def require_written(driver: Driver, launch: Launch) -> None:
    """Raise Wrong if the driver has called a function that the student lacks."""
    if launch.heard.missing in driver.tested:
        raise Wrong(f"there is no function {launch.heard.missing}", kind=Kind.MISSING_FUNCTION)


def examine_driven(launcher: Launcher, driver: Driver, launch: Launch, scrutiny: Scrutiny) -> None:
    """Raise Wrong for a run that has a fault, or that staff's code did not end."""
    require_written(driver, launch)
    if launch.run.fault and (failed := _ASSERTION.search(launch.run.stderr)):
        name = posixpath.basename(failed["file"])
        if not launcher.builder.locate(name, 1):
            raise Wrong(f"the test's assertion `{failed['test']}` fails, at {name}:{failed['line']}")
    if not launch.run.fault and not launch.heard.has_ended and not launch.run.is_waiting:
        status = launch.run.exit_code
        raise Wrong(f"your code ends the program, with the status {status}, before the test has finished")
    launcher.examine(launch, scrutiny)


def borrowed(launcher: Launcher, driver: Driver) -> list[str]:
    """The files of its framework that the student's own code needs, and so may speak through."""
    builder = launcher.builder
    return builder.borrowed_from(driver) if isinstance(builder, LibraryBuilder) else []


def require_no_meddling(launcher: Launcher, driver: Driver) -> None:
    """Raise CannotTell for code that names the harness, or redefines what the driver tests with."""
    framework = " ".join(launcher.provided[name] for name in driver.framework)
    macros = "|".join(["assert", "NDEBUG", *_CALLED_MACRO.findall(framework)])
    sign = re.compile(f"{_GRADERS_OWN}|{_MACRO.format(macros)}")
    for name, text in launcher.builder.source.code.items():
        is_seen_by_driver = not name.endswith(".c") or driver.includes(name)
        for match in sign.finditer(without_prose(text)):
            if match[1] or is_seen_by_driver:
                word = match[1] or match[2]
                at = Location(name, text.count("\n", 0, text.index(word)) + 1)
                raise CannotTell(f"it names {word}, with which it could change what the test says", at)
