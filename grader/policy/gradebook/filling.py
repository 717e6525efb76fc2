"""Writes final scores into the roster's grade column, and leaves every other cell as it was."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from grader.policy.gradebook.roster import Roster
from grader.results.model import SubmissionResult
from grader.results.scoring import cents
from grader.support.spreadsheet import inert, parse_number
from grader.support.text import one_line, points


class Gradebook(NamedTuple):
    data: bytes
    summary: str
    notices: list[str]


def fill_roster(roster: Roster, submissions: Sequence[SubmissionResult]) -> Gradebook:
    by_row = {submission.listing.row: submission for submission in submissions if submission.listing}
    rows, column = [list(row) for row in roster.table.rows], roster.grade_column
    has_commas = any(re.fullmatch(r"\d+,\d{1,2}", cell.strip()) for row in rows for cell in row)
    waiting, excused, replaced, written = [], [], [], 0
    for person in roster.people:
        row, submission = rows[person.row], by_row.get(person.row)
        row[roster.name_column] = inert(row[roster.name_column])  # both systems go by the id
        before = one_line(row[column].strip())
        if before.upper() == "EX":
            excused.append(str(person))
        elif submission and submission.score is None:
            waiting.append(
                f"{person} is {submission.status.value}{f', and keeps {before}' if before else ''}"
            )
        elif submission and submission.score is not None:
            grade = _scaled(submission.score, submission.max_score, person.points_possible)
            row[column] = points(grade).replace(".", "," if has_commas else ".")
            written += 1
            if before not in ("", "-") and parse_number(before) != grade:
                replaced.append(f"{person} from {before} to {row[column]}")
    lists = (("No grade written", waiting), ("Excused, and left so", excused), ("Grade replaced", replaced))
    possible = roster.people[0].points_possible
    scale = (
        f"out of {points(possible)}" if possible else "not scaled, since the roster has no points possible"
    )
    return Gradebook(
        replace(roster.table, rows=rows).to_bytes(),
        one_line(f"{written} of {len(roster.people)} written in '{roster.table.header[column]}', {scale}"),
        [f"{title} ({len(names)}): {'; '.join(names)}" for title, names in lists if names],
    )


def _scaled(score: float, maximum: float, possible: float | None) -> float:
    return (
        cents(Fraction(cents(score), cents(maximum)) * Fraction(str(possible))) / 100 if possible else score
    )
