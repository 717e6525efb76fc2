"""A check's findings as `file:line: message`, which an editor can jump to."""

from collections.abc import Iterator, Mapping

from grader.report.causes import causes_of
from grader.report.feedback import unmet_requirements
from grader.results.model import Finding, Kind, SubmissionResult, Suspect
from grader.support.text import one_line


def editor_lines(submission: SubmissionResult, paths: Mapping[str, str]) -> list[str]:
    """The costliest first. `paths` lead to the student's files, and the rest goes at line 1."""
    lines = []
    for place, message in _messages(submission):
        is_placed = place.file in paths and place.line
        file, line = (place.file, place.line) if is_placed else (submission.file, 1)
        lines.append(one_line(f"{paths.get(file or '', file)}:{line}: {message}"))
    return list(dict.fromkeys(lines))


def _messages(submission: SubmissionResult) -> Iterator[tuple[Finding | Suspect, str]]:
    for finding in submission.build_errors:
        yield finding, f"error: {finding.message}"
    for cause in causes_of(submission):
        part, case, finding = cause.example
        for number, suspect in enumerate(cause.suspects):
            yield suspect, f"{'note' if number else 'error'}: {part.id}: {suspect.why}"
        yield finding, f"{'note' if cause.suspects else 'error'}: {case.id}: {finding.message}"
    for finding in unmet_requirements(submission):
        yield finding, f"error: {finding.message}"
    for finding in submission.findings:
        if finding.kind is Kind.HINT:
            yield finding, f"warning: {finding.message}"
