"""JUnit XML: a suite for each submission, in which every lost point fails a test."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from junitparser import Attr, Error, Failure, IntAttr, JUnitXml, Skipped, TestCase, TestSuite

from grader.report.comparison import where
from grader.results.model import (
    CONVENTIONS,
    Deduction,
    Finding,
    Note,
    PartResult,
    Results,
    Status,
    SubmissionResult,
)
from grader.support.files import replacing
from grader.support.text import points, printable

Places = Mapping[str, str]
"""For each of a student's sources, by the name that findings give it, the path at which CI finds it."""


class _LocatedTest(TestCase):
    """CI shows its failure beside that line."""

    file = Attr()
    line = IntAttr()


def places_in_download(results: Results) -> dict[str, Places]:
    """By id. A source keeps its own name if several of the student's files could be it, or none."""
    handed_in = defaultdict(list)
    for file in results.files:
        handed_in[file.submission].append(file.path)

    def place(id_: str, name: str) -> str:
        paths = [path for path in handed_in[id_] if path.endswith(name)]
        return paths[0] if len(paths) == 1 else name

    return {one.id: {name: place(one.id, name) for name in one.sources} for one in results.submissions}


def write_junit(results: Results, path: Path, places: Mapping[str, Places]) -> None:
    """It shows whatever `results` hold, so give it a student view if students can read the file.

    `places` are by id.
    """
    report = JUnitXml(results.assignment)
    for submission in results.submissions:
        suite = TestSuite(submission.id)
        suite.add_property("score", "" if submission.score is None else points(submission.score))
        suite.add_property("max_score", points(submission.max_score))
        suite.extend(_tests(results, submission, places[submission.id]))  # they are counted once, below
        report.append(suite)
    report.update_statistics()
    with replacing(path) as stream:
        report.write(stream)


def _tests(results: Results, submission: SubmissionResult, places: Places) -> Iterator[TestCase]:
    whole = f"{submission.id}.submission"
    yield from _status_tests(whole, submission)
    yield from _deduction_tests(whole, submission, places)
    yield from _rubric_tests(whole, submission)
    for part in submission.parts:
        group = f"{submission.id}.{part.id}"
        yield from _case_tests(group, results, part, places)
        yield from _part_deduction_tests(group, part, places)


def _status_tests(group: str, submission: SubmissionResult) -> Iterator[TestCase]:
    """A failure if there is no score, or if staff gave less than full marks to work that never ran."""
    if submission.score is None:
        problem = Error if submission.status is Status.ERROR else Failure
        reason = submission.reason or "the score waits for staff"
        yield _test(group, "is graded", problem(reason, submission.status.value), reason)
    elif not submission.parts and (lost := submission.max_score - submission.score):
        yield _deduction(group, "override", replace(submission.deductions[-1], points=lost), ())


def _deduction_tests(group: str, submission: SubmissionResult, places: Places) -> Iterator[TestCase]:
    for deduction in submission.deductions:
        if deduction.points <= 0:
            continue
        if deduction.rule:
            findings = [finding for finding in submission.findings if finding.rule == deduction.rule]
            yield _located(
                _deduction(group, f"rule: {deduction.rule}", deduction, findings), findings, places
            )
        else:
            yield _deduction(group, deduction.kind.value, deduction, ())


def _rubric_tests(group: str, submission: SubmissionResult) -> Iterator[TestCase]:
    for mark in submission.marks:
        if mark.score is not None and mark.score < mark.max_score:
            message = f"{points(mark.score)} of {points(mark.max_score)}"
            yield _test(
                group, f"rubric: {mark.criterion}", Failure(message, "rubric"), mark.comment or message
            )


def _case_tests(group: str, results: Results, part: PartResult, places: Places) -> Iterator[TestCase]:
    for case in part.cases:
        if case.doubt:
            why = "for the marker" if part.open_cases else "the other cases decide the part"
            yield _skipped(group, case.id, f"{why}: {case.doubt.message}")
        elif case.passed:
            yield TestCase(case.id, group, 0)
        else:
            failure = Failure(case.findings[0].message, case.findings[0].kind.value)
            body = failure_text(results.cases[case.id].call, case.findings)
            yield _located(_test(group, case.id, failure, body), case.findings, places)
    for case in part.set_aside:
        yield _skipped(group, case.id, results.cases[case.id].ruling_reason)


def _part_deduction_tests(group: str, part: PartResult, places: Places) -> Iterator[TestCase]:
    for deduction in part.deductions:
        if deduction.points > 0:
            findings = [finding for finding in part.findings if finding.kind is deduction.kind]
            source = "convention" if deduction.kind in CONVENTIONS else "policy"
            test = _deduction(group, f"{source}: {deduction.kind.value}", deduction, findings)
            yield _located(test, findings, places)


def _located(test: _LocatedTest, findings: Sequence[Finding], places: Places) -> _LocatedTest:
    """At the first line that is the student's own. Staff's files are not in the student's repository."""
    for finding in findings:
        spots: tuple[Finding | Note, ...] = (finding, *finding.notes)
        for spot in spots:
            if spot.line and spot.file and spot.file in places:
                test.file, test.line = printable(places[spot.file]), spot.line
                return test
    return test


def _skipped(group: str, name: str, reason: str) -> TestCase:
    test = TestCase(name, group, 0)
    test.append(Skipped(reason))
    return test


def _deduction(group: str, name: str, deduction: Deduction, findings: Iterable[Finding]) -> _LocatedTest:
    message = f"-{points(deduction.points)}: {deduction.reason}"
    return _test(group, name, Failure(message, deduction.kind.value), failure_text(message, findings))


def _test(group: str, name: str, problem: Failure | Error, body: str) -> _LocatedTest:
    test = _LocatedTest(name, group, 0)
    problem.text = printable(body)  # GitLab shows the body, not the message
    test.result = [problem]
    return test


def failure_text(heading: str, findings: Iterable[Finding]) -> str:
    """Plain text: the heading unless it is empty, then each finding with its line and its notes."""
    lines = [heading] if heading else []
    for finding in findings:
        lines.append(f"{finding.kind.value}: {finding.message}")
        if finding.line:
            lines.append(f"  {where(finding)}: {finding.source or ''}".rstrip())
        for note in finding.notes:
            place = f": {note.file}:{note.line}: {note.source}" if note.line else ""
            lines.append(f"  {note.message}{place}")
    return "\n".join(lines)
