"""Gradescope's results.json. What the hidden cases earn is shown only once grades are published."""

import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from rich.console import Console

from grader.report.feedback import Feedback
from grader.report.junit import failure_text
from grader.results.model import (
    CaseResult,
    Deduction,
    Finding,
    Kind,
    PartResult,
    Results,
    Status,
    SubmissionResult,
)
from grader.results.scoring import cents
from grader.support.files import write_file
from grader.support.text import count

_FAILURES_SHOWN = 2
_LATER = {"visibility": "after_published"}

_Test = dict[str, Any]


class _Shown(NamedTuple):
    """What a student sees of a part before grades are published. Points are in hundredths."""

    score: int
    maximum: int
    findings: Sequence[Finding]
    deductions: Sequence[Deduction]


def write_gradescope(results: Results, path: Path) -> None:
    """`results` must be a student view. Without a file, Gradescope says that the autograder failed."""
    (submission,) = results.submissions
    if submission.status is Status.ERROR:
        return
    tests = [test for part in submission.parts for test in _part_tests(results, submission, part)]
    tests += (_deduction_test(results, submission, deduction) for deduction in submission.deductions)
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


def _deduction_test(results: Results, submission: SubmissionResult, deduction: Deduction) -> _Test:
    findings = [finding for finding in submission.findings if finding.rule == deduction.rule]
    name = f"Rule: {deduction.rule}" if deduction.rule else "Cap"
    test = _test(name, -cents(deduction.points), 0, failure_text(deduction.reason, findings))
    is_secret = deduction.rule and all(
        finding.case and results.cases[finding.case].hidden for finding in findings
    )
    return test | _LATER if is_secret else test


def _part_tests(results: Results, submission: SubmissionResult, part: PartResult) -> Iterator[_Test]:
    """Up to three, which share the part's points: for a marker, the public cases and the hidden ones."""
    # Points that wait for a person are withheld, since staff hear of too few points but not of too many.
    if _weight(part.open_cases):
        withheld = _share(part, part.open_cases)
        said = failure_text("No script could decide these points. Ask the staff to mark them.", part.findings)
        yield _test(f"{part.id}: for a marker", 0, withheld, said)
        part = _without_open_cases(part, withheld)
        if not part.cases:
            return
    hidden = [case for case in part.cases if results.cases[case.id].hidden]
    public = [case for case in part.cases if not results.cases[case.id].hidden]
    shown = _shown_at_once(part, public, hidden)
    if public:
        lines = [
            _passes(public),
            *(failure_text(f"-{found.points:g}: {found.reason}", ()) for found in shown.deductions),
            failure_text("", shown.findings),
            _details(results, submission, part, public),
        ]
        yield _test(part.id, shown.score, shown.maximum, "\n".join(filter(None, lines)))
    if hidden:
        yield _hidden_test(part, hidden, shown)


def _weight(cases: Iterable[CaseResult]) -> int:
    return sum(case.weight for case in cases)


def _share(part: PartResult, cases: Iterable[CaseResult]) -> int:
    """What some of its cases are worth, in hundredths of a point, rounded down."""
    return cents(part.max_score) * _weight(cases) // _weight(part.cases)


def _without_open_cases(part: PartResult, withheld: int) -> PartResult:
    return replace(
        part,
        score=max(0, cents(part.score) + cents(part.capped_points) - withheld) / 100,
        max_score=(cents(part.max_score) - withheld) / 100,
        findings=tuple(found for found in part.findings if found.kind is not Kind.FOR_MARKER),
        cases=tuple(case for case in part.cases if not case.doubt),
    )


def _shown_at_once(part: PartResult, public: list[CaseResult], hidden: list[CaseResult]) -> _Shown:
    secret = {case.id for case in hidden}
    findings = [finding for finding in part.findings if finding.case not in secret]
    maximum = _share(part, public)
    if not hidden:
        return _Shown(cents(part.score), maximum, findings, part.deductions)
    kinds = {finding.kind for finding in findings}
    deductions = [found for found in part.deductions if found.kind in kinds]
    earned = _share(part, (case for case in public if case.passed))
    charged = sum(cents(found.points) for found in deductions)
    return _Shown(max(0, earned - charged), maximum, findings, deductions)


def _hidden_test(part: PartResult, hidden: list[CaseResult], shown: _Shown) -> _Test:
    """It takes whatever is not shown at once, so that the two add up to the part."""
    reasons = [found.reason for found in part.deductions if found not in shown.deductions]
    test = _test(
        f"{part.id}: hidden cases",
        cents(part.score) - shown.score,
        cents(part.max_score) - shown.maximum,
        "\n".join([_passes(hidden), *reasons]),
    )
    return test | _LATER


def _passes(cases: list[CaseResult]) -> str:
    return f"{sum(case.passed for case in cases)} of {count(len(cases), 'case')} passed."


def _details(
    results: Results, submission: SubmissionResult, part: PartResult, cases: list[CaseResult]
) -> str:
    text = io.StringIO()
    console = Console(file=text, width=100, markup=False, emoji=False, highlight=False, color_system=None)
    failures = sorted(
        (case for case in cases if not case.passed and case.was_run), key=lambda case: not case.is_traced
    )
    for case in failures[:_FAILURES_SHOWN]:
        console.print()
        Feedback(console, submission, results.cases).print_case(case, case.findings[0])
    Feedback(console, submission, results.cases).print_suspects(part.suspects)
    return text.getvalue().rstrip()


def _test(name: str, score: int, maximum: int, output: str) -> _Test:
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
