"""Writes final scores into the roster's grade column, and leaves who is who as it was."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from grader.policy.gradebook.roster import Roster
from grader.policy.people import listed
from grader.results.model import SubmissionResult
from grader.results.scoring import cents
from grader.support.spreadsheet import Row, inert, parse_number
from grader.support.text import one_line, points

_EXCUSED = ("ex", "exempt")


class Gradebook(NamedTuple):
    """The file to upload, and what to tell the instructor about it."""

    data: bytes
    summary: str
    notices: list[str]


def fill_roster(roster: Roster, submissions: Sequence[SubmissionResult]) -> Gradebook:
    """Scaled to the points possible. Whoever is excused, or has no final score, keeps their grade."""
    by_row = {submission.listing.row: submission for submission in submissions if submission.listing}
    rows = [list(row) for row in roster.table.rows]
    decimal_mark = _decimal_mark(rows)
    waiting, excused, replaced, written = [], [], [], 0
    for person in roster.people:
        row, submission, before = rows[person.row], by_row.get(person.row), roster.grade_of(person)
        for column in roster.name_columns:
            row[column] = inert(row[column])  # no system goes by the name
        if before.casefold() in _EXCUSED:
            excused.append(str(person))
        elif submission is None:
            continue
        elif submission.score is None:
            kept = f", and keeps {before}" if before else ""
            waiting.append(f"{person} is {submission.status.value}{kept}")
        else:
            grade = _scaled(submission.score, submission.max_score, person.points_possible)
            row[roster.grade_column] = points(grade).replace(".", decimal_mark)
            written += 1
            if before and parse_number(before) != grade:
                replaced.append(f"{person} from {before} to {row[roster.grade_column]}")
    lists = {"No grade written": waiting, "Excused, and left so": excused, "Grade replaced": replaced}
    return Gradebook(_file(roster, rows), _summary(roster, written), listed(lists))


def _file(roster: Roster, rows: Sequence[Row]) -> bytes:
    header, *kept = (
        [row[column] for column in roster.columns_to_import] for row in (roster.table.header, *rows)
    )
    return replace(roster.table, header=header, rows=[row for row in kept if any(row)]).to_bytes()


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


def with_scaling_explained(submissions: Sequence[SubmissionResult], roster: Roster) -> list[SubmissionResult]:
    """A student who sees another number in the gradebook than on their page is told why."""
    people = {person.row: person for person in roster.people}
    explained = []
    for submission in submissions:
        person = people[submission.listing.row] if submission.listing else None
        possible = person.points_possible if person else None
        if submission.score is not None and possible and possible != submission.max_score:
            grade = _scaled(submission.score, submission.max_score, possible)
            remark = (
                f"the gradebook counts this assignment out of {points(possible)}, "
                f"so {points(submission.score)} of {points(submission.max_score)} is {points(grade)} there"
            )
            submission = replace(submission, remarks=(*submission.remarks, remark))
        explained.append(submission)
    return explained


def _scaled(score: float, maximum: float, possible: float | None) -> float:
    if not possible:
        return score
    return cents(Fraction(cents(score), cents(maximum)) * Fraction(str(possible))) / 100
