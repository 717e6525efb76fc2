"""Moodle's grading worksheet. A column is found by its English heading, or else by its usual place."""

import re
from collections import Counter
from typing import NamedTuple

from grader.policy.gradebook.roster import ColumnChoice, Person, Roster, cells, columns_named, named_column
from grader.policy.people import login_key
from grader.support.errors import UsageError
from grader.support.moments import find_moments
from grader.support.spreadsheet import Row, Table, heading, parse_number

_PARTICIPANT = re.compile(r"\s*[^\d@]+?(\d+)\s*")
_ADDRESS = re.compile(r"[^\s@]+@[^\s@]+")


class _Columns(NamedTuple):
    id: int
    name: int
    grade: int
    maximum: int
    submitted: int | None
    logins: list[int]
    details: list[int]
    """Between the name and the grade. The site chooses some, and the status and any group are among them."""


def is_header(row: Row, below: Row) -> bool:
    """Its words may be in any language, but two of its headings have brackets, and each row a number."""
    if {"identifier", "grade"} <= set(map(heading, row)):
        return True
    return len(_bracketed(row)) >= 2 and bool(below and _PARTICIPANT.fullmatch(below[0]))


def read(table: Table, choice: ColumnChoice) -> Roster:
    """It is for one assignment, and Moodle wants all of it back."""
    columns = _columns(table, choice.given)
    students = {index: row for index, row in enumerate(table.rows) if row[columns.id].strip()}
    usual = {column: _commonest([row[column] for row in students.values()]) for column in columns.details}
    people = [_person(table, index, columns, usual) for index in students]
    everything = range(len(table.header))
    return Roster("moodle", table, people, columns.grade, [columns.name], everything, columns.details)


def _bracketed(header: Row) -> list[int]:
    return [index for index, cell in enumerate(header) if cell.strip().endswith((")", "）"))]


def _commonest(column: list[str]) -> str | None:
    """None unless over half of the cells are alike."""
    counts = Counter(column)
    return next((cell for cell, times in counts.items() if 2 * times > len(column)), None)


def _columns(table: Table, grade_title: str | None) -> _Columns:
    id_ = table.column("identifier") or 0
    grade = named_column(table, grade_title, {}) if grade_title else table.column("grade")
    if grade is None:
        grade = _grade_by_place(table, id_)
    if (maximum := table.column("maximum grade")) is None:
        maximum = grade + 1
    if (name := table.column("full name")) is None:
        is_anonymous = table.column("status") == id_ + 1
        name = id_ if is_anonymous else id_ + 1
    if (submitted := table.column("last modified (submission)")) is None:
        submitted = next(iter(_bracketed(table.header)), None)
    logins = columns_named(table, "id number", "username")
    details = [column for column in range(grade) if column not in (id_, *logins)]
    return _Columns(id_, name, grade, maximum, submitted, logins, details)


def _grade_by_place(table: Table, id_: int) -> int:
    """In any language, it is just before the maximum, which is the last column of numbers."""
    rows = [row for row in table.rows if row[id_].strip()]
    numeric = [
        index
        for index in range(2, _bracketed(table.header)[0])
        if all(parse_number(row[index]) for row in rows)
    ]
    if not numeric:
        raise UsageError(f"name the grade's column of {table.path} with --column")
    return numeric[-1] - 1


def _person(table: Table, index: int, columns: _Columns, usual: dict[int, str | None]) -> Person:
    row = table.rows[index]
    if columns.maximum >= len(row) or not (possible := parse_number(row[columns.maximum])):
        raise UsageError(
            f"{table.path}, row {table.first_row + index}: there is no maximum grade beside the grade. "
            "Set the assignment's grade type to Point, and download the worksheet again"
        )
    participant = _PARTICIPANT.fullmatch(row[columns.id])
    details = cells(row, columns.details)
    time = "" if columns.submitted is None else row[columns.submitted].strip(" -")
    extensions, other_dates = _own_dates(table, row, usual)
    return Person(
        row=index,
        lms_id=login_key(participant[1] if participant else row[columns.id]),
        name=row[columns.name].strip(),
        logins=(*filter(_ADDRESS.fullmatch, details), *cells(row, columns.logins)),
        points_possible=possible,
        alias=row[columns.id],
        submitted=time or None,
        is_draft=any(cell.startswith("Draft (") for cell in details),
        extensions=extensions,
        other_dates=other_dates,
    )


def _own_dates(
    table: Table, row: Row, usual: dict[int, str | None]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """An extension is a date among the words of the status. An override has columns of dates alone."""
    extensions, others = [], []
    due = table.column("due date")
    for column, usual_cell in usual.items():
        for date in find_moments(row[column]):
            is_whole_cell = len(date) + 2 >= len(row[column].strip())
            if not is_whole_cell or column == due:
                extensions.append(date)
            elif due is None and row[column] != usual_cell:
                others.append(date)
    return tuple(extensions), tuple(others)
