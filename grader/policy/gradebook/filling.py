"""Writes final scores into the roster's grade column, and leaves every other cell as it was."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from grader.policy.gradebook.roster import Roster
from grader.results.model import SubmissionResult
from grader.results.scoring import cents
from grader.support.spreadsheet import Row, inert, parse_number
from grader.support.text import one_line, points


class Gradebook(NamedTuple):
    """The file to upload, and what to tell the instructor about it."""

    data: bytes
    summary: str
    notices: list[str]


def fill_roster(roster: Roster, submissions: Sequence[SubmissionResult]) -> Gradebook:
    """Scaled to the points possible. Whoever is excused, or has no final score, keeps their grade."""
    by_row = {submission.listing.row: submission for submission in submissions if submission.listing}
    rows, column = [list(row) for row in roster.table.rows], roster.grade_column
    decimal_mark = _decimal_mark(rows)
    waiting, excused, replaced, written = [], [], [], 0
    for person in roster.people:
        row, submission = rows[person.row], by_row.get(person.row)
        row[roster.name_column] = inert(row[roster.name_column])  # both systems go by the id
        before = one_line(row[column].strip())
        if before.upper() == "EX":
            excused.append(str(person))
        elif submission is None:
            continue
        elif submission.score is None:
            kept = f", and keeps {before}" if before else ""
            waiting.append(f"{person} is {submission.status.value}{kept}")
        else:
            grade = _scaled(submission.score, submission.max_score, person.points_possible)
            row[column] = points(grade).replace(".", decimal_mark)
            written += 1
            if before not in ("", "-") and parse_number(before) != grade:
                replaced.append(f"{person} from {before} to {row[column]}")
    lists = (("No grade written", waiting), ("Excused, and left so", excused), ("Grade replaced", replaced))
    return Gradebook(
        replace(roster.table, rows=rows).to_bytes(),
        _summary(roster, written),
        [f"{title} ({len(names)}): {'; '.join(names)}" for title, names in lists if names],
    )


def _decimal_mark(rows: Sequence[Row]) -> str:
    has_commas = any(re.fullmatch(r"\d+,\d{1,2}", cell.strip()) for row in rows for cell in row)
    return "," if has_commas else "."


def _summary(roster: Roster, written: int) -> str:
    if possible := roster.people[0].points_possible:
        scale = f"out of {points(possible)}"
    else:
        scale = "not scaled, since the roster has no points possible"
    title = roster.table.header[roster.grade_column]
    return one_line(f"{written} of {len(roster.people)} written in '{title}', {scale}")


def _scaled(score: float, maximum: float, possible: float | None) -> float:
    if not possible:
        return score
    return cents(Fraction(cents(score), cents(maximum)) * Fraction(str(possible))) / 100
