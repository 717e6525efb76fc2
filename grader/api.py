"""The grader for programs: `grader check` and `grader grade` as functions. See docs/python.md.

They print nothing. What the commands would say goes to the logger `grader`.
"""

import logging
import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from enum import Enum
from pathlib import Path
from typing import TypeVar

from grader.app.check import start_checker
from grader.app.events import Caution, Event, PartExplored, Remark
from grader.app.grade.class_run import EnginesDisagreeError, grade_class, preview_class, require_agreement
from grader.app.options import USUAL_OUT, CheckOptions, CourseOptions, EngineName, GradeOptions
from grader.intake.layouts import LayoutName
from grader.results.model import (
    CaseResult,
    Deduction,
    Finding,
    Kind,
    PartResult,
    Results,
    Status,
    SubmissionResult,
    Suspect,
)
from grader.support.errors import (
    AssignmentError,
    EngineError,
    GraderError,
    UsageError,
    as_grader_error,
    suggest,
)

__all__ = [
    "AssignmentError",
    "CaseResult",
    "Deduction",
    "EngineError",
    "EnginesDisagreeError",
    "Finding",
    "GraderError",
    "Kind",
    "PartResult",
    "Results",
    "Status",
    "SubmissionResult",
    "Suspect",
    "UsageError",
    "check",
    "grade",
]

AnyPath = str | os.PathLike[str]
_Choice = TypeVar("_Choice", bound=Enum)

_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())  # or Python prints warnings in a program that has not set up logging


def check(
    path: AnyPath,
    assignment: AnyPath | None = None,
    engine: str | None = None,
    *,
    part: str | Iterable[str] | None = None,
    case: str | Iterable[str] | None = None,
    cases: AnyPath | None = None,
    explore: bool = False,
    export: AnyPath | None = None,
    html: AnyPath | None = None,
    junit: AnyPath | None = None,
    json: AnyPath | None = None,
    gradescope: AnyPath | None = None,
    show_hidden: bool = False,
    no_suspects: bool = False,
) -> Results:
    """Check one submission, as `grader check` does. Each keyword is the option of that name.

    Args:
        path: A source file, or the folder that holds it.
        assignment: A name or a folder. By default, the one that `path` points to.
        engine: `auto`, `builtin`, `mars` or `docker`.

    Returns:
        Results with one submission, without the details of hidden cases unless `show_hidden`. If the work
        could not be graded, its `score` is None, and its `status` and `reason` say why.

    Raises:
        UsageError: For a wrong call, or a mistake in the assignment.
        GraderError: If the grader cannot work, as when an engine does not start.

    Example:
        >>> check("submissions/spider/model-solution", part="get_card").submissions[0].score
        7.0
    """
    options = CheckOptions(
        assignment=_name(assignment),
        engine=_choice("engine", engine, EngineName),
        part_ids=_ids(part),
        case_ids=_ids(case),
        own_cases=_path(cases),
        explore=explore,
        export=_path(export),
        html=_path(html),
        junit=_path(junit),
        json=_path(json),
        gradescope=_path(gradescope),
        show_hidden=show_hidden,
        no_suspects=no_suspects,
    )
    with _own_errors(), closing(start_checker(Path(path), options, _log_event)) as checker:
        checked = checker.check(options)
        if options.export and checked.submission.parts:
            checker.export(checked, options.export)
    return checked.results


def grade(
    path: AnyPath,
    assignment: AnyPath | None = None,
    out: AnyPath | None = None,
    engine: str | None = None,
    *,
    jobs: int | None = None,
    cross_check: bool = False,
    no_sandbox: bool = False,
    policy: AnyPath | None = None,
    roster: AnyPath | None = None,
    column: str | None = None,
    groups: AnyPath | None = None,
    encoding: str | None = None,
    forget: bool = False,
    layout: str | None = None,
    dry_run: bool = False,
    no_suspects: bool = False,
) -> Results:
    """Grade a class and write its reports, as `grader grade` does. Each keyword is the option of that name.

    Args:
        path: An LMS's download, or a folder or archive with a subfolder or file for each student.
        assignment: A name or a folder. By default, the one that `path` points to.
        out: The folder for the reports. By default, `reports`.
        engine: `auto`, `builtin`, `mars` or `docker`.

    Returns:
        What it wrote to results.json. A submission's `score` is None unless its `status` is `graded`.

    Raises:
        UsageError: For a wrong call, or a mistake in the assignment, the policy or the roster.
        EnginesDisagreeError: If `cross_check` finds a difference. It has the `results`, and the `ids`.
        GraderError: If the grader cannot work, as when an engine does not start.

    Example:
        >>> results = grade("submissions/orchard", out="reports/orchard")
        >>> results.submissions[-1].id, results.submissions[-1].score
        ('model-solution', 100.0)
    """
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1):
        raise UsageError(f"jobs is a whole number from 1, not {jobs!r}")
    options = GradeOptions(
        assignment=_name(assignment),
        out=_path(out) or USUAL_OUT,
        engine=_choice("engine", engine, EngineName),
        jobs=jobs,
        cross_check=cross_check,
        no_sandbox=no_sandbox,
        no_suspects=no_suspects,
        layout=_choice("layout", layout, LayoutName),
        course=CourseOptions(_path(policy), _path(roster), column, forget, _path(groups), encoding),
    )
    with _own_errors():
        if dry_run:
            return preview_class(Path(path), options, _log_event).results
        publication = grade_class(Path(path), options, _log_event)
    require_agreement(publication)
    return publication.results


def _log_event(event: Event) -> None:
    match event:
        case Caution(text):
            _log.warning("%s", text)
        case Remark(text):
            _log.info("%s", text)
        case PartExplored(exploration) if exploration.failure:
            _log.info("%s fails on this input:\n%s", exploration.part, exploration.failure)


@contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise as_grader_error(error) from error


def _path(given: AnyPath | None) -> Path | None:
    return None if given is None else Path(given)


def _name(given: AnyPath | None) -> str | None:
    return None if given is None else os.fspath(given)


def _ids(given: str | Iterable[str] | None) -> list[str]:
    return [given] if isinstance(given, str) else list(map(str, given or ()))


def _choice(option: str, given: str | None, choices: type[_Choice]) -> _Choice:
    try:
        return choices(given or "auto")
    except ValueError:
        advice = suggest(str(given), [choice.value for choice in choices])
        raise UsageError(f"there is no {option} '{given}'. {advice}") from None
