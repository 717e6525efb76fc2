"""The tables and feedback in the terminal. Text is never read as Rich's markup."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from grader.report.comparison import compare, where
from grader.report.notes import notes_on
from grader.report.plain_drawing import draw_panels
from grader.results import CaseInfo, CaseResult, Finding, Kind, PartResult, Results, SubmissionResult
from grader.text import count, points, printable

_OTHER_FAILURES_LISTED = 3


def _style(score: float | None, maximum: float) -> str:
    return "green" if score == maximum else "yellow" if score else "red"


def print_class(console: Console, results: Results) -> None:
    """Parts are numbered in the table, so that it fits in 80 columns."""
    parts = list(results.parts.items())
    rows = [
        [Text("Student"), *(Text(str(number)) for number in range(1, len(parts) + 1)), Text("Total")],
        [
            Text("out of"),
            *(Text(points(worth)) for _, worth in parts),
            Text(points(sum(results.parts.values()))),
        ],
    ]
    for submission in results.submissions:
        scores = [Text(_brief(part), _style(part.score, part.max_score)) for part in submission.parts]
        total = Text("-" if submission.score is None else points(submission.score), "bold")
        rows.append([Text(submission.id), *(scores or [Text("-")] * len(parts)), total])
    for cell in rows[0]:
        cell.stylize("bold")
    _print_table(console, rows)
    legend = ", ".join(f"{number}={name}" for number, name in enumerate(results.parts, start=1))
    _print_wrapped(console, Text(legend, "dim"), indent=0)
    for submission in results.submissions:
        for note in notes_on(submission):
            _print_wrapped(console, Text(f"{submission.id}: {note}", "yellow"), indent=0)
    if results.ignored:
        console.print(Text(f"Not submissions: {', '.join(results.ignored)}"))


def _brief(part: PartResult) -> str:
    """One decimal, never rounded up to full marks."""
    if part.score == part.max_score:
        return points(part.score)
    return points(max(0, min(round(part.score, 1), part.max_score - 0.1)))


def _print_table(console: Console, rows: Sequence[Sequence[Text]], right_aligned: int | None = None) -> None:
    """The first column is aligned left, and so is any after the next `right_aligned`. Nothing is cut."""
    widths = [max(cell.cell_len for cell in column) for column in zip(*rows, strict=True)]
    gap = "  " if right_aligned or sum(widths) + 2 * len(widths) <= console.width else " "
    for row in rows:
        line = Text()
        for index, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell.cell_len)
            is_left = index == 0 or (right_aligned is not None and index > right_aligned)
            line += Text.assemble(cell, padding, gap) if is_left else Text.assemble(padding, cell, gap)
        line.rstrip()
        console.print(line, soft_wrap=True)


def print_feedback(console: Console, results: Results, in_full: bool) -> None:
    """One student's scores and findings. Unless `in_full`, only the first failure is drawn."""
    (submission,) = results.submissions
    _print_scores(console, submission)
    for finding in submission.findings:
        console.print()
        _print_finding(console, finding, indent=0)
    is_first = True
    for part in submission.parts:
        failures = [case for case in part.failures if case.was_run]
        if not failures and not part.findings:
            continue
        console.print()
        console.rule(Text(part.id, "bold"), align="left", characters="-", style="dim")
        for finding in part.findings:
            _print_finding(console, finding, indent=0)
        for case in failures if in_full else failures[:1]:
            print_case(console, case, results.cases[case.id], with_values=in_full or is_first)
            is_first = False
        if not in_full and (others := [case.id for case in failures[1:]]):
            more = len(others) - _OTHER_FAILURES_LISTED
            listed = ", ".join(others[:_OTHER_FAILURES_LISTED]) + (f" and {more} more" if more > 0 else "")
            _print_wrapped(console, Text(f"Also failed: {listed}", "dim"), indent=0)
    console.print()
    if not in_full and not is_first:
        console.print("To see more, add --part NAME or --case ID.")
    assert submission.score is not None
    total = f"Score: {points(submission.score)}/{points(submission.max_score)}"
    console.print(Text(total, f"bold {_style(submission.score, submission.max_score)}"))


def _print_scores(console: Console, submission: SubmissionResult) -> None:
    rows = [[Text(title, "bold") for title in ("Part", "Cases", "Score", "")]]
    for part in submission.parts:
        passed = f"{len(part.cases) - len(part.failures)}/{len(part.cases)}"
        score = Text(f"{points(part.score)}/{points(part.max_score)}", _style(part.score, part.max_score))
        lost = [Text(f"-{points(deduction.points)} {deduction.kind.value}") for deduction in part.deductions]
        rows.append([Text(part.id), Text(passed), score, lost[0] if lost else Text()])
        rows += [[Text(), Text(), Text(), other] for other in lost[1:]]
    for deduction in submission.deductions:
        rows.append(
            [
                Text("source rule"),
                Text(),
                Text(f"-{points(deduction.points)}", "red"),
                Text(deduction.rule or ""),
            ]
        )
    _print_table(console, rows, right_aligned=2)


def print_case(console: Console, case: CaseResult, info: CaseInfo, with_values: bool) -> None:
    console.print(Text.assemble(("FAILED ", "red"), (case.id, "bold")))
    for line in filter(None, (info.about, info.call)):
        _print_wrapped(console, Text(printable(line)), indent=2)
    findings = case.findings if with_values else case.findings[:1]
    for finding in findings:
        _print_finding(console, finding, indent=2)
    if len(findings) < len(case.findings):
        console.print(Text(f"  and {count(len(case.findings) - 1, 'more finding')}", "dim"))
    if with_values:
        for name, panels in compare(info, case):
            drawing = Text("\n".join(f"  {line}" for line in draw_panels(name, panels, console.width - 2)))
            drawing.highlight_regex(r"[^\s*]+\*", "bold red")
            console.print(drawing, soft_wrap=True)
        console.print()


def _print_finding(console: Console, finding: Finding, indent: int) -> None:
    label = (f"{finding.kind.value}: ", "cyan" if finding.kind is Kind.HINT else "red")
    suffix = f" (first seen in {finding.case})" if finding.case else ""
    _print_wrapped(console, Text.assemble(label, finding.message, suffix), indent)
    if finding.line:
        source = Text.assemble(" " * (indent + 2), (f"{where(finding)}: ", "dim"), finding.source or "")
        console.print(source, soft_wrap=True)


def _print_wrapped(console: Console, text: Text, indent: int) -> None:
    for line in text.wrap(console, console.width - indent):
        line.rstrip()
        console.print(Text(" " * indent) + line, soft_wrap=True)
