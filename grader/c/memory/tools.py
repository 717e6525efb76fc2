"""Checks one run's use of memory with valgrind and the sanitizers, or with whichever of them works here."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from grader.c.building.builder import Builder, Recipe
from grader.c.building.compiler import PROGRAM
from grader.c.memory import sanitizers, valgrind
from grader.c.memory.problems import Fault, Problem, Report
from grader.c.runner.worker import Command, Outcome
from grader.c.verdicts import CannotTell, Wrong
from grader.results.model import Kind
from grader.support.location import Location

_ABOUT_FREEING = (Fault.INVALID_FREE, Fault.USE_AFTER_FREE)
_INVALID_OPERATIONS = (*_ABOUT_FREEING, Fault.INVALID_ACCESS)
_HOOKS = re.compile(
    r"__(?:asan|lsan|ubsan|sanitizer)_\w*|\w*no_(?:sanitize|address_safety)\w*|__SANITIZE_\w+|[AL]SAN_OPTIONS"
    r"|\w*VALGRIND\w*|valgrind/|valgrindoutput|vgpreload"
)


class Subject(NamedTuple):
    """A run that has been made without any tool."""

    command: Command
    recipe: Recipe = Recipe()
    status: int = 0


class Scrutiny(NamedTuple):
    """Which faults count."""

    accesses: bool = False
    leaks: bool = False
    kept_blocks: bool = True
    """Whether a block that is still reachable at the end is a leak."""
    drivers_blocks: bool = False
    """Whether one is that was lost, though the student's code did not allocate it."""
    drivers_unset_values: bool = True
    """Whether the driver may not even pass on a value that was never set."""

    def counts(self, problem: Problem) -> bool:
        """A sanitized program needs more stack, so that it fills it shows nothing."""
        if problem.fault is Fault.LEAK:
            if problem.is_reachable:
                return self.leaks and self.kept_blocks and bool(problem.at)
            return self.leaks and (self.drivers_blocks or bool(problem.at))
        if problem.fault in (Fault.NEVER_SET, Fault.OTHER) and not problem.at:
            return self.accesses and self.drivers_unset_values
        return problem.fault is not Fault.STACK_FULL and (self.accesses or problem.fault in _ABOUT_FREEING)


class MemoryTools:
    """For one submission. Each tool makes the run again, so neither sees what the other's run printed."""

    def __init__(self, builder: Builder, execute: Callable[[Command], Outcome]) -> None:
        self._source, self._builder, self._execute = builder.source, builder, execute

    def valgrind(self, subject: Subject, tracks_origins: bool = False) -> Report:
        """It sees the heap, and values that were never set."""
        outcome = self._execute(valgrind.under_valgrind(subject.command, tracks_origins))
        return valgrind.read_report(outcome, subject.status, self._builder.locate)

    def sanitizers(self, subject: Subject, finds_leaks: bool = False) -> Report:
        """They see arrays on the stack and global ones too."""
        if not (program := self._builder.build(subject.recipe._replace(is_sanitized=True)).program):
            return Report()
        command = replace(subject.command, files={**subject.command.files, PROGRAM: program})
        outcome = self._execute(sanitizers.under_sanitizers(command, finds_leaks))
        return sanitizers.read_report(outcome, subject.status, self._builder.locate, self._line)

    def _line(self, at: Location) -> str:
        return "".join(self._source.texts[at.file].split("\n")[at.line - 1 : at.line])

    def explain(self, crash: Wrong, subject: Subject) -> Wrong:
        """The crash, with its line and its likeliest cause where a tool shows them."""
        sanitized = self.sanitizers(subject)
        cause = _first(sanitized.problems, [Fault.OVERRUN, Fault.STACK_FULL])
        fatal = None
        if not cause:
            report = self.valgrind(subject)
            report = report if report.has_started else sanitized
            suspects, fatal = _suspects(report.problems), report.fatal
            if not suspects:
                return Wrong(str(crash), fatal, Kind.CRASH)
            # If the tool's run dies too, the last access is the cause. If not, the first spoilt the heap.
            cause = suspects[-1] if fatal else suspects[0]
        return _wrong(
            Kind.CRASH, cause._replace(message=f"{crash}. The cause: {cause.message}", at=fatal or cause.at)
        )

    def check(self, subject: Subject, scrutiny: Scrutiny) -> CannotTell | None:
        """Raises Wrong for a fault of a kind that is asked for. Returns why there may be others, if so."""
        sanitized = self.sanitizers(subject) if scrutiny.accesses else Report()
        if overrun := _first(sanitized.problems, [Fault.OVERRUN]):
            raise _wrong(Kind.INVALID_ACCESS, overrun)
        report = self.valgrind(subject)
        if not report.has_started:
            report = self.sanitizers(subject, finds_leaks=scrutiny.leaks)
        problems = list(filter(scrutiny.counts, report.problems))
        if faults := [problem for problem in problems if problem.fault is not Fault.LEAK]:
            raise _wrong(Kind.INVALID_ACCESS, self._with_variable(faults[0], subject))
        if problems and report.is_finished:
            raise _wrong(Kind.LEAK, max(reversed(problems), key=lambda leak: bool(leak.at)))
        if not report.is_finished or sanitized.is_silenced:
            return CannotTell(
                "its memory could not be checked: no tool for that works here, or none finished"
            )
        return self._hook()

    def _with_variable(self, problem: Problem, subject: Subject) -> Problem:
        """Valgrind knows in which function an unset value began, and gcc may know the variable."""
        if problem.fault is not Fault.NEVER_SET:
            return problem
        traced = _first(self.valgrind(subject, tracks_origins=True).problems, [Fault.NEVER_SET])
        if not traced or not traced.origin:
            return problem
        function = next((one for one in self._source.functions if one.holds(traced.origin)), None)
        if not function or traced.is_on_heap:
            where = f"{traced.origin.file}:{traced.origin.line}"
            return traced._replace(message=f"{traced.message}. It is allocated at {where}")
        unset = [variable for variable in self._builder.maybe_unset() if function.holds(variable.at)]
        if len({variable.name for variable in unset}) != 1:
            return traced._replace(message=f"{traced.message}. It is one of {function.name}'s")
        message = f"the variable {unset[0].name} is used here, but was never set (it is uninitialised)"
        return traced._replace(message=message, at=unset[0].at)

    def _hook(self) -> CannotTell | None:
        """With one of these a program can tell that it is watched, or switch a tool off."""
        comments = [comment.name for comment in self._source.comments]
        for name, text in self._source.code.items():
            for match in _HOOKS.finditer(text):
                if text.count(match[0]) > sum(comment.count(match[0]) for comment in comments):
                    at = Location(name, text.count("\n", 0, match.start()) + 1)
                    return CannotTell(
                        f"it names {match[0]}, which can hide faults from the check of memory", at
                    )
        return None


def _first(problems: Iterable[Problem], faults: Iterable[Fault]) -> Problem | None:
    wanted = set(faults)
    return next((problem for problem in problems if problem.fault in wanted), None)


def _wrong(kind: Kind, problem: Problem) -> Wrong:
    wrong = Wrong(problem.message, problem.at, kind)
    wrong.is_invalid_free = problem.fault is Fault.INVALID_FREE
    return wrong


def _suspects(problems: Iterable[Problem]) -> list[Problem]:
    """What may have caused a crash. A line of the student's counts most, and then an invalid operation."""
    accesses = [one for one in problems if one.fault is not Fault.LEAK]
    located = [one for one in accesses if one.at] or accesses
    return [one for one in located if one.fault in _INVALID_OPERATIONS] or located
