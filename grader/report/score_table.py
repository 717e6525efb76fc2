"""One student's scores in the terminal, a row for each part."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from grader.report.causes import blamed_parts
from grader.report.terminal import print_table, print_wrapped, score_style
from grader.results.model import PartResult, Results, SubmissionResult
from grader.support.text import points


def print_scores(
    console: Console, submission: SubmissionResult, parts: Sequence[PartResult], is_brief: bool
) -> None:
    """Those parts, and what the whole has lost. If `is_brief`, a part has only one row."""
    rows = [[Text(title, "bold") for title in ("Part", "Cases", "Score", "")]]
    for part in parts:
        earned, remarks = part.score - part.open_points, _remarks_on(part) or [""]
        if is_brief:
            remarks = [", ".join(remarks)]
        score = Text(f"{points(earned)}/{points(part.max_score)}", score_style(earned, part.max_score))
        rows.append([Text(part.id), Text(f"{part.passes}/{len(part.cases)}"), score, Text(remarks[0])])
        rows += [[Text(), Text(), Text(), Text(remark)] for remark in remarks[1:]]
    for deduction in submission.deductions:
        cost, reason = Text(f"-{points(deduction.points)}", "red"), Text(deduction.rule or deduction.reason)
        rows.append([Text("source rule" if deduction.rule else "cap"), Text(), cost, reason])
    print_table(console, rows, right_aligned=2)


def _remarks_on(part: PartResult) -> list[str]:
    remarks = [f"-{points(deduction.points)} {deduction.kind.value}" for deduction in part.deductions]
    if part.open_cases:
        remarks.append(f"{points(part.open_points)} for the marker")
    if part.is_blank:
        remarks.append("not begun")
    elif others := blamed_parts(part):
        remarks.append(f"see {', '.join(others)} first")
    return remarks


def print_total(console: Console, results: Results) -> None:
    """For results with one submission, which has a score."""
    (submission,) = results.submissions
    score, maximum = submission.earned, submission.max_score
    assert score is not None
    total = f"Score: {points(score)}/{points(maximum)}"
    if undecided := submission.open_points:
        total += f", and {points(undecided)} more that a marker will decide"
    console.print(Text(total, f"bold {score_style(score, maximum)}"))
    if results.rubric and not submission.build_errors:
        criteria = ", ".join(
            f"{criterion.id} ({points(criterion.max_score)})" for criterion in results.rubric
        )
        print_wrapped(console, Text(f"A marker gives the rest: {criteria}."), indent=0)
