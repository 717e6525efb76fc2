"""The seam between the grader and a language. Policy, storage and reports are the same for all of them."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any, Protocol, cast

from grader.assignment.model import Assignment, Bundle, Case, Part
from grader.intake.choice import Wanted
from grader.intake.submission import Submission
from grader.mips.engines.select import EngineRequest, Say
from grader.mips.engines.worker import BaseEngine, BaseWorker
from grader.results.model import CaseResult, SubmissionResult
from grader.support.document import Document

LANGUAGES = ("mips", "c")

CaseListener = Callable[[Case, CaseResult], None]


class Exporter(Protocol):
    """The module `grader.NAME.export`."""

    PACKAGES: str
    """What an autograder must install from Debian."""
    NEEDS: str
    """What a student must have besides Python, for the bundle's README."""

    def public_parts(self, assignment: Assignment, with_reference: bool, say: Say) -> list[Part]: ...

    def case_files(
        self, data: dict[str, Any], parts: Sequence[Part], bundle: Bundle, with_reference: bool
    ) -> tuple[dict[str, Any], dict[str, bytes]]:
        """From the assignment file's `data`, that of a student's bundle, and the files beside it."""

    def sheet(self, title: str, parts: Sequence[Part], bundle: Bundle) -> bytes: ...


class Language(Protocol):
    """The module `grader.NAME.language`."""

    def load(self, document: Document) -> Assignment: ...

    def wanted(self, assignment: Assignment) -> Wanted:
        """How to find the work among a student's files."""

    def engine(self, request: EngineRequest, say: Say) -> BaseEngine: ...

    def grade(
        self,
        assignment: Assignment,
        submission: Submission,
        worker: BaseWorker,
        on_case: CaseListener | None,
        budget: float,
    ) -> SubmissionResult: ...


def language_named(name: str) -> Language:
    return cast(Language, importlib.import_module(f"grader.{name}.language"))


def language_of(assignment: Assignment) -> Language:
    return language_named(assignment.language)


def exporter_of(assignment: Assignment) -> Exporter:
    return cast(Exporter, importlib.import_module(f"grader.{assignment.language}.export"))
