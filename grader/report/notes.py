"""What an instructor should know about a submission before releasing its score."""

from collections import defaultdict
from enum import Enum
from typing import NamedTuple

from grader.report.comparison import where
from grader.results.model import UNBUILT, Kind, Status, SubmissionResult
from grader.support.text import points


class Trouble(Enum):
    """Why a submission needs a person, with the most pressing first. The value is a heading."""

    ERROR = "The grader failed"
    REVIEW = "Cannot be graded as it is"
    HELD = "Held for a decision"
    UNBUILT = "Does not build"
    MISSING = "Nothing to grade"


_WITHOUT_A_SCORE = {Status.ERROR: Trouble.ERROR, Status.MISSING: Trouble.MISSING}


class Need(NamedTuple):
    """One thing that stands between a submission and its score, or may call for a repair."""

    trouble: Trouble
    note: str


def need_for(hold: str) -> Need:
    """What a pending score waits for."""
    return Need(Trouble.HELD, f"pending: {hold}")


def needs_of(submission: SubmissionResult) -> list[Need]:
    """All of them, routine or not."""
    needs = list(map(need_for, submission.holds))
    if submission.reason and submission.score_so_far is None:
        trouble = _WITHOUT_A_SCORE.get(submission.status, Trouble.REVIEW)
        needs.insert(0, Need(trouble, f"{submission.status.value}: {submission.reason}"))
    errors = submission.build_errors
    if errors and not any(deduction.kind is Kind.OVERRIDE for deduction in submission.deductions):
        first = errors[0]
        needs.append(Need(Trouble.UNBUILT, f"{UNBUILT[first.kind]} ({where(first) or first.message})"))
    return needs


def remarks_on(submission: SubmissionResult) -> list[str]:
    """What is worth knowing but holds nothing up, such as an absent function or a deduction."""
    notes = _absences(submission)
    for deduction in submission.deductions:
        change = f"{'gains' if deduction.points < 0 else 'loses'} {points(abs(deduction.points))}: "
        notes.append(f"{change if deduction.points else ''}{deduction.reason}")
    # The student's page, which is also the marker's, cannot say this of a hidden case.
    for part in submission.parts:
        doubts = (case.doubt for case in part.open_cases if case.doubt and case.doubt not in part.findings)
        notes += dict.fromkeys(f"for the marker, in {part.id}: {doubt.message}" for doubt in doubts)
    return [*notes, *submission.notes]


def _absences(submission: SubmissionResult) -> list[str]:
    """Only the finding can say what is absent: a part may be a driver or a program, or lack a variable."""
    parts = defaultdict(list)
    for part in submission.parts:
        absent = (found.message for found in part.findings if found.kind is Kind.MISSING_FUNCTION)
        for message in dict.fromkeys(absent):
            parts[message].append(part.id)
    return [f"in {', '.join(ids)}: {message}" for message, ids in parts.items()]


def notes_on(submission: SubmissionResult) -> list[str]:
    """Its needs, and then the remarks on it."""
    return [*(need.note for need in needs_of(submission)), *remarks_on(submission)]
