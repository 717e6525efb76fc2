"""The reports that are tables."""

from collections.abc import Mapping
from pathlib import Path

from grader.report.notes import notes_on
from grader.results.model import Results, SubmissionResult
from grader.support.files import write_file
from grader.support.spreadsheet import csv_bytes, inert
from grader.support.text import points

_LEADING = ["id", "student", "status", "score", "max_score"]


def _number(value: float | None) -> str:
    return "" if value is None else points(value)


def _leading_cells(submission: SubmissionResult) -> list[str]:
    scores = map(_number, (submission.score, submission.max_score))
    return [inert(submission.id), inert(submission.name), submission.status.value, *scores]


def write_csv(results: Results, path: Path) -> None:
    """A row of scores for each submission. A score that is not decided is blank, never 0."""
    rows = [
        [*_LEADING, *results.parts, *(criterion.id for criterion in results.rubric), "deductions", "note"]
    ]
    for submission in results.submissions:
        deducted = sum(deduction.points for deduction in submission.deductions)
        rows.append(
            [
                *_leading_cells(submission),
                *(
                    ["" if part.is_undecided else points(part.score) for part in submission.parts]
                    or [""] * len(results.parts)
                ),
                *([_number(mark.score) for mark in submission.marks] or [""] * len(results.rubric)),
                "" if submission.score_so_far is None else points(deducted),
                inert("; ".join(notes_on(submission))),
            ]
        )
    write_file(path, csv_bytes(rows))


def write_file_list(results: Results, path: Path) -> None:
    """Every file in the download, whose it is, and what became of it."""
    rows = [[inert(file.path), inert(file.submission or ""), file.use] for file in results.files]
    write_file(path, csv_bytes([["file", "id", "use"], *rows]))


def write_mail_merge(results: Results, pages: Mapping[str, str], path: Path) -> None:
    """The address and score of each student in `pages`, which has the path of each one's page, by id."""
    rows = [[*_LEADING, "email", "page"]]
    for submission in results.submissions:
        if submission.id not in pages:
            continue
        receipt, listing = submission.receipt, submission.listing
        email = (receipt and receipt.email) or (listing and listing.email) or ""
        rows.append([*_leading_cells(submission), inert(email), pages[submission.id]])
    write_file(path, csv_bytes(rows))
