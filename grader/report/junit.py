"""JUnit XML: a suite for each submission, in which every lost point fails a test."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from junitparser import Error, Failure, JUnitXml, TestCase, TestSuite

from grader.files import replacing
from grader.report.comparison import where
from grader.results import Deduction, Finding, Results, Status, SubmissionResult
from grader.text import points, printable


def write_junit(results: Results, path: Path) -> None:
    report = JUnitXml(results.assignment)
    for submission in results.submissions:
        suite = TestSuite(submission.id)
        suite.add_property("score", "" if submission.score is None else points(submission.score))
        suite.add_property("max_score", points(submission.max_score))
        suite.add_testcases(list(_tests(results, submission)))
        report.append(suite)
    report.update_statistics()
    with replacing(path) as stream:
        report.write(stream)


def _tests(results: Results, submission: SubmissionResult) -> Iterator[TestCase]:
    whole = f"{submission.id}.submission"
    if submission.reason:
        problem = Error if submission.status is Status.ERROR else Failure
        yield _test(
            whole, "is graded", problem(submission.reason, submission.status.value), submission.reason
        )
    for deduction in submission.deductions:
        findings = (finding for finding in submission.findings if finding.rule == deduction.rule)
        yield _deduction(whole, f"rule: {deduction.rule}", deduction, findings)
    for part in submission.parts:
        group = f"{submission.id}.{part.id}"
        for case in part.cases:
            if case.passed:
                yield TestCase(case.id, group, 0)
            else:
                failure = Failure(case.findings[0].message, case.findings[0].kind.value)
                yield _test(group, case.id, failure, failure_text(results.cases[case.id].call, case.findings))
        for deduction in part.deductions:
            findings = (finding for finding in part.findings if finding.kind is deduction.kind)
            yield _deduction(group, f"convention: {deduction.kind.value}", deduction, findings)


def _deduction(group: str, name: str, deduction: Deduction, findings: Iterable[Finding]) -> TestCase:
    message = f"-{points(deduction.points)}: {deduction.reason}"
    return _test(group, name, Failure(message, deduction.kind.value), failure_text(message, findings))


def _test(group: str, name: str, problem: Failure | Error, body: str) -> TestCase:
    test = TestCase(name, group, 0)
    problem.text = printable(body)  # GitLab shows the body, not the message
    test.append(problem)
    return test


def failure_text(heading: str, findings: Iterable[Finding]) -> str:
    lines = [heading] if heading else []
    for finding in findings:
        lines.append(f"{finding.kind.value}: {finding.message}")
        if finding.line:
            lines.append(f"  {where(finding)}: {finding.source or ''}".rstrip())
        for note in finding.notes:
            lines.append(
                f"  {note.message}" + (f": {note.file}:{note.line}: {note.source}" if note.line else "")
            )
    return "\n".join(lines)
