"""Tables in the terminal. Text is never read as Rich's markup."""

from collections.abc import Sequence

from rich.console import Console
from rich.text import Text

from grader.report.overview import Notes, Overview, ids_in, overview_of
from grader.results.model import PartResult, Results, SubmissionResult
from grader.support.text import count, points, shorten

_ROWS_LISTED = 40
_NOTES_LISTED = 8
_NOTICES_LISTED = 16
_IDS_LISTED = 5
_LONGEST_NOTE = 300
_ELSEWHERE = "on the class page"


def score_style(score: float | None, maximum: float) -> str:
    """Green for full marks, yellow for some, and red for none or no score."""
    if score == maximum:
        return "green"
    return "yellow" if score else "red"


def print_class(console: Console, results: Results) -> None:
    """Counts and exceptions. The scores and remarks of a large class are left to its page."""
    overview, size = overview_of(results.submissions), len(results.submissions)
    statuses = ", ".join(f"{number:,} {status}" for status, number in overview.statuses.items())
    print_wrapped(console, Text(f"{count(size, 'submission')}: {statuses}", "bold"), indent=0)
    if size <= _ROWS_LISTED:
        console.print()
        _print_scores(console, results)
        _print_notes(console, "Worth a look", overview.remarks, _ROWS_LISTED)
    elif overview.remarks:
        console.print(f"Worth a look, {_ELSEWHERE}: {count(len(ids_in(overview.remarks)), 'student')}")
    _print_needs(console, overview)
    _print_notices(console, results)


def _print_scores(console: Console, results: Results) -> None:
    """Parts are numbered in the table, so that it fits in 80 columns."""
    parts = list(results.parts.items())
    rows = [
        [Text("Student"), *(Text(str(number)) for number in range(1, len(parts) + 1)), Text("Total")],
        [
            Text("out of"),
            *(Text(points(worth)) for _, worth in parts),
            Text(points(results.max_score)),
        ],
    ]
    rows += (_row(submission, len(parts)) for submission in results.submissions)
    for cell in rows[0]:
        cell.stylize("bold")
    print_table(console, rows)
    legend = ", ".join(f"{number}={name}" for number, name in enumerate(results.parts, start=1))
    print_wrapped(console, Text(legend, "dim"), indent=0)


def _row(submission: SubmissionResult, parts: int) -> list[Text]:
    scores = [
        Text("?") if part.is_undecided else Text(_brief(part), score_style(part.score, part.max_score))
        for part in submission.parts
    ]
    total = Text("-" if submission.score is None else points(submission.score), "bold")
    if submission.score is None and submission.earned is not None:
        undecided = f"+{points(submission.open_points)}?" if submission.open_points else ""
        total = Text(f"({points(submission.earned)}{undecided})")
    return [Text(submission.id), *(scores or [Text("-")] * parts), total]


def _print_needs(console: Console, overview: Overview) -> None:
    for trouble, notes in overview.exceptions.items():
        _print_notes(console, trouble.value, notes, _NOTES_LISTED, "yellow")
    _print_notes(console, "Waiting for a marker", overview.waits, _NOTES_LISTED)


def _print_notes(console: Console, heading: str, notes: Notes, most: int, style: str = "") -> None:
    lines = [
        f"{', '.join(ids) if len(ids) <= _IDS_LISTED else count(len(ids), 'student')}: {note}"
        for note, ids in notes.items()
    ]
    _print_list(console, f"{heading} ({len(ids_in(notes)):,})", lines, most, style)


def _print_notices(console: Console, results: Results) -> None:
    ignored = [f"Not submissions: {', '.join(results.ignored)}"] if results.ignored else []
    _print_list(console, "About the class", [*results.notices, *ignored], _NOTICES_LISTED, "yellow")


def _print_list(console: Console, heading: str, lines: Sequence[str], most: int, style: str) -> None:
    """Nothing, if there are no lines. Whatever is cut is said to be."""
    if not lines:
        return
    console.print()
    console.print(Text(heading, "bold"))
    for line in lines[:most]:
        brief = f"{shorten(line, _LONGEST_NOTE // 2)} (the rest is {_ELSEWHERE})"
        print_wrapped(console, Text(line if len(line) <= _LONGEST_NOTE else brief, style), indent=2)
    if len(lines) > most:
        console.print(f"  and {len(lines) - most:,} more, {_ELSEWHERE}")


def _brief(part: PartResult) -> str:
    """One decimal, never rounded up to full marks."""
    if part.score == part.max_score:
        return points(part.score)
    return points(max(0, min(round(part.score, 1), part.max_score - 0.1)))


def print_table(console: Console, rows: Sequence[Sequence[Text]], right_aligned: int | None = None) -> None:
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


def print_wrapped(console: Console, text: Text, indent: int) -> None:
    """Fit it to the console, with `indent` spaces before each line and none after."""
    for line in text.wrap(console, console.width - indent):
        line.rstrip()
        console.print(Text(" " * indent) + line, soft_wrap=True)
