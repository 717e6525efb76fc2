"""Gradescope's results.json. What the hidden cases earn is shown only once grades are published."""

import io
import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console

from grader.report.feedback import Feedback
from grader.report.junit import failure_text
from grader.results.model import CaseResult, Kind, PartResult, Results, Status, SubmissionResult
from grader.results.scoring import cents
from grader.support.files import write_file
from grader.support.text import count

_FAILURES_SHOWN = 2
_LATER = {"visibility": "after_published"}


def write_gradescope(results: Results, path: Path) -> None:
    """`results` must be a student view. Without a file, Gradescope says that the autograder failed."""
    (submission,) = results.submissions
    if submission.status is Status.ERROR:
        return
    tests = [test for part in submission.parts for test in _part_tests(results, submission, part)]
    for deduction in submission.deductions:
        findings = [finding for finding in submission.findings if finding.rule == deduction.rule]
        test = _test(
            f"Rule: {deduction.rule}" if deduction.rule else "Cap",
            -cents(deduction.points),
            0,
            failure_text(deduction.reason, findings),
        )
        is_secret = deduction.rule and all(
            finding.case and results.cases[finding.case].hidden for finding in findings
        )
        tests.append(test | _LATER if is_secret else test)
    said = f"Not graded: {submission.reason}. Submit again." if submission.reason else ""
    others = [finding for finding in submission.findings if not finding.rule]
    content = {
        "score": max(0, sum(round(100 * test["score"]) for test in tests)) / 100,
        "output": failure_text(said, others),
        "output_format": "text",  # the default would render a student's text as HTML
        "test_output_format": "text",
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    write_file(path, json.dumps(content, indent=1).encode())


def _part_tests(results: Results, submission: SubmissionResult, part: PartResult) -> Iterator[dict[str, Any]]:
    # Points that wait for a person are withheld, since staff hear of too few points but not of too many.
    if waiting := sum(case.weight for case in part.open_cases):
        withheld = cents(part.max_score) * waiting // sum(case.weight for case in part.cases)
        said = failure_text("No script could decide these points. Ask the staff to mark them.", part.findings)
        yield _test(f"{part.id}: for a marker", 0, withheld, said)
        part = replace(
            part,
            score=max(0, cents(part.score) - withheld) / 100,
            max_score=(cents(part.max_score) - withheld) / 100,
            findings=tuple(found for found in part.findings if found.kind is not Kind.FOR_MARKER),
            cases=tuple(case for case in part.cases if not case.doubt),
        )
        if not part.cases:
            return
    hidden = [case for case in part.cases if results.cases[case.id].hidden]
    public = [case for case in part.cases if not results.cases[case.id].hidden]
    total = sum(case.weight for case in part.cases)
    secret = {case.id for case in hidden}
    maximum, score = cents(part.max_score), cents(part.score)
    open_maximum = maximum * sum(case.weight for case in public) // total
    findings = [finding for finding in part.findings if finding.case not in secret]
    charges = [
        found
        for found in part.deductions
        if not hidden or any(finding.kind is found.kind for finding in findings)
    ]
    earned = maximum * sum(case.weight for case in public if case.passed) // total
    open_score = max(0, earned - sum(cents(found.points) for found in charges)) if hidden else score
    if public:
        lines = [
            _passes(public),
            *(failure_text(f"-{found.points:g}: {found.reason}", ()) for found in charges),
        ]
        lines += [failure_text("", findings), _details(results, submission, public)]
        yield _test(part.id, open_score, open_maximum, "\n".join(filter(None, lines)))
    if hidden:
        reasons = [found.reason for found in part.deductions if found not in charges]
        test = _test(
            f"{part.id}: hidden cases",
            score - open_score,
            maximum - open_maximum,
            "\n".join([_passes(hidden), *reasons]),
        )
        yield test | _LATER


def _passes(cases: list[CaseResult]) -> str:
    return f"{sum(case.passed for case in cases)} of {count(len(cases), 'case')} passed."


def _details(results: Results, submission: SubmissionResult, cases: list[CaseResult]) -> str:
    text = io.StringIO()
    console = Console(file=text, width=100, markup=False, emoji=False, highlight=False, color_system=None)
    failures = sorted(
        (case for case in cases if not case.passed and case.was_run), key=lambda case: not case.is_traced
    )
    for case in failures[:_FAILURES_SHOWN]:
        console.print()
        Feedback(console, submission, results.cases).print_case(case, case.findings[0])
    return text.getvalue().rstrip()


def _test(name: str, score: int, maximum: int, output: str) -> dict[str, Any]:
    status = "passed" if score >= maximum else "failed"
    return {
        "name": name,
        "score": score / 100,
        "max_score": maximum / 100,
        "status": status,
        "output": output,
        "output_format": "text",
        "visibility": "visible",
    }
