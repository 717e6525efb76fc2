"""What an instructor should know about a submission before releasing its score."""

from collections import defaultdict
from collections.abc import Callable

from grader.report.comparison import where
from grader.results.model import UNBUILT, Kind, Results, SubmissionResult
from grader.support.text import points


def needs_of(submission: SubmissionResult) -> list[str]:
    """What stands between it and a score, or may call for a repair."""
    needs = [f"pending: {hold}" for hold in submission.holds]
    if submission.reason and submission.score_so_far is None:
        needs.insert(0, f"{submission.status.value}: {submission.reason}")
    errors = submission.build_errors
    if errors and not any(deduction.kind is Kind.OVERRIDE for deduction in submission.deductions):
        needs.append(f"{UNBUILT[errors[0].kind]} ({where(errors[0]) or errors[0].message})")
    return needs


def remarks_on(submission: SubmissionResult) -> list[str]:
    """What is worth knowing but holds nothing up, such as an absent function or a deduction."""
    notes = []
    if absent := [
        part.id
        for part in submission.parts
        if any(found.kind is Kind.MISSING_FUNCTION for found in part.findings)
    ]:
        notes.append(f"lacks {', '.join(absent)}")
    for deduction in submission.deductions:
        change = f"{'gains' if deduction.points < 0 else 'loses'} {points(abs(deduction.points))}: "
        notes.append(f"{change if deduction.points else ''}{deduction.reason}")
    # The student's page, which is also the marker's, cannot say this of a hidden case.
    for part in submission.parts:
        doubts = (case.doubt for case in part.open_cases if case.doubt and case.doubt not in part.findings)
        notes += dict.fromkeys(f"for the marker, in {part.id}: {doubt.message}" for doubt in doubts)
    return [*notes, *submission.notes]


def notes_on(submission: SubmissionResult) -> list[str]:
    """Its needs, and then the remarks on it."""
    return [*needs_of(submission), *remarks_on(submission)]


def by_note(results: Results, notes: Callable[[SubmissionResult], list[str]]) -> dict[str, list[str]]:
    """Each note once, with the ids that it is about."""
    ids = defaultdict(list)
    for submission in results.submissions:
        for note in notes(submission):
            ids[note].append(submission.id)
    return ids
