"""scores.csv: a row for each submission."""

import csv
import io
from pathlib import Path

from grader.files import write_file
from grader.report.notes import notes_on
from grader.results import Results
from grader.text import points


def write_csv(results: Results, path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["id", "student", "status", "score", "max_score", *results.parts, "deductions", "note"])
    for submission in results.submissions:
        is_graded = submission.score is not None
        writer.writerow(
            [
                _inert(submission.id),
                _inert(submission.student),
                submission.status.value,
                "" if submission.score is None else points(submission.score),
                points(submission.max_score),
                *([points(part.score) for part in submission.parts] or [""] * len(results.parts)),
                points(sum(deduction.points for deduction in submission.deductions)) if is_graded else "",
                _inert("; ".join(notes_on(submission))),
            ]
        )
    data = text.getvalue()
    # Excel needs the mark to read accents, while scripts trip over it, so it is there only when needed.
    write_file(path, data.encode("ascii" if data.isascii() else "utf-8-sig"))


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
