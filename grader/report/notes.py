"""What an instructor should know about a submission before releasing its score."""

from grader.report.comparison import where
from grader.results import Kind, SubmissionResult
from grader.text import points


def notes_on(submission: SubmissionResult) -> list[str]:
    notes = [f"{submission.status.value}: {submission.reason}"] if submission.reason else []
    if errors := [finding for finding in submission.findings if finding.kind is Kind.ASSEMBLY]:
        notes.append(f"does not assemble ({where(errors[0]) or errors[0].message})")
    if absent := [
        part.id
        for part in submission.parts
        if any(found.kind is Kind.MISSING_FUNCTION for found in part.findings)
    ]:
        notes.append(f"has no label {', '.join(absent)}")
    notes += [f"loses {points(deduction.points)}: {deduction.reason}" for deduction in submission.deductions]
    return [*notes, *submission.notes]
