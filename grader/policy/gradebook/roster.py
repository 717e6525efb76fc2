"""Reads a Canvas gradebook export or a Moodle grading worksheet."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from grader.policy.people import login_key
from grader.support.errors import UsageError, suggest
from grader.support.spreadsheet import Row, Table, heading, parse_number, read_table
from grader.support.text import one_line

_CANVAS_LOGINS = ("sis user id", "sis login id", "integration id")
_CANVAS_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)\s*", re.DOTALL)
_PARTICIPANT = re.compile(r"\s*[^\d@]+?(\d+)\s*")
_EXPECTED = (
    "a roster. Give Canvas's gradebook export (Student, ID, ...) "
    "or Moodle's grading worksheet (Identifier, Full name, ...)"
)


@dataclass(frozen=True)
class Person:
    """One student's row. Only Moodle says when the work was `submitted`, or that it is a draft."""

    row: int
    """An index into the table's rows."""
    lms_id: str
    name: str
    logins: tuple[str, ...]
    points_possible: float | None
    submitted: str | None = None
    is_draft: bool = False

    @property
    def email(self) -> str | None:
        """The first of the logins that is an address."""
        return next((login for login in self.logins if "@" in login), None)

    def __str__(self) -> str:
        return one_line(f"{self.name} ({self.lms_id})")


@dataclass(frozen=True)
class Roster:
    """The whole table is kept, so that it can be written back. `system` is `canvas` or `moodle`."""

    system: str
    table: Table
    name_column: int
    grade_column: int
    people: list[Person]


def read_roster(path: Path, column: str | None, assignment_names: tuple[str, ...]) -> Roster:
    """Raises UsageError unless it lists students, each with an id of their own.

    `column` names the one for the grades. Without it, Canvas's is sought under the `assignment_names`.
    """
    table = read_table(path, lambda row, below: _is_canvas(row) or _is_moodle(row, below), _EXPECTED)
    roster = _canvas(table, column, assignment_names) if _is_canvas(table.header) else _moodle(table, column)
    if not roster.people:
        raise UsageError(f"{path} lists no students")
    rows: dict[str, int] = {}
    for person in roster.people:
        place = f"{path}, row {table.first_row + person.row}"
        if not person.lms_id.isdigit():
            raise UsageError(f"{place}: '{person.lms_id}' is not an id. Download the file again")
        if rows.setdefault(person.lms_id, person.row) != person.row:
            raise UsageError(f"{place}: the id {person.lms_id} is listed twice. Remove one of the rows")
    return roster


def _is_canvas(header: Row) -> bool:
    headings = set(map(heading, header))
    return "id" in headings and not headings.isdisjoint(("student", "lastname"))


def _is_moodle(header: Row, below: Row) -> bool:
    """Its words may be in any language, but two of its headings have brackets, and each row a number."""
    if {"identifier", "grade"} <= set(map(heading, header)):
        return True
    return len(_bracketed(header)) >= 2 and bool(below and _PARTICIPANT.fullmatch(below[0]))


def _bracketed(header: Row) -> list[int]:
    return [index for index, cell in enumerate(header) if cell.strip().endswith((")", "）"))]


def _named_column(table: Table, wanted: str) -> int:
    def spellings(cell: str) -> set[str]:
        match = _CANVAS_ASSIGNMENT.fullmatch(cell)
        return set(map(heading, (cell, *(match.groups() if match else ()))))

    found = [index for index, cell in enumerate(table.header) if heading(wanted) in spellings(cell)]
    if len(found) > 1:
        titles = ", ".join(table.header[index] for index in found)
        raise UsageError(f"{table.path} has several such columns: {titles}. Give --column one in full")
    if not found:
        raise UsageError(f"{table.path} has no column '{wanted}'. {suggest(wanted, table.header)}")
    return found[0]


def _canvas(table: Table, column: str | None, assignment_names: tuple[str, ...]) -> Roster:
    name, id_, first_name = table.column("student", "lastname"), table.column("id"), table.column("firstname")
    assert name is not None and id_ is not None
    logins = [index for title in _CANVAS_LOGINS if (index := table.column(title)) is not None]
    grade = _named_column(table, column) if column else _canvas_column(table, id_, assignment_names)
    if grade in (name, id_, first_name, table.column("section"), *logins):
        raise UsageError(f"the column '{table.header[grade]}' of {table.path} does not hold grades")
    possible = _points_possible(table, id_, name, grade)
    people = [
        Person(
            index,
            login_key(row[id_]),
            row[name].strip() + ("" if first_name is None else f", {row[first_name].strip()}"),
            tuple(filter(None, (row[login].strip() for login in logins))),
            possible,
        )
        for index, row in enumerate(table.rows)
        if row[id_].strip()
    ]
    return Roster("canvas", table, name, grade, people)


def _points_possible(table: Table, id_: int, name: int, grade: int) -> float | None:
    """None if the export does not say."""
    # Above the students are rows without an id: how grades are posted, and the points possible.
    stated = next(
        (row[grade].strip() for row in table.rows if not row[id_].strip() and row[name].strip()), ""
    )
    if not stated:
        return None
    if possible := parse_number(stated):
        return possible
    raise UsageError(
        f"{table.path} has '{stated}' as the points possible for '{table.header[grade]}'. "
        "Choose an assignment that is worth points with --column"
    )


def _canvas_column(table: Table, id_: int, assignment_names: tuple[str, ...]) -> int:
    titles = {
        index: heading(match[1])
        for index, cell in enumerate(table.header)
        if (match := _CANVAS_ASSIGNMENT.fullmatch(cell))
    }
    ours = [index for index, title in titles.items() if title in map(heading, assignment_names)]
    found = ours or list(titles)
    # Grades under another title may be another assignment's, in an export from before this one was set.
    if len(found) == 1 and (
        ours or not any(parse_number(row[found[0]]) is not None for row in table.rows if row[id_].strip())
    ):
        return found[0]
    choices = ", ".join(f"'{table.header[index]}'" for index in found) or "it has no assignment's column"
    raise UsageError(f"name the column of {table.path} to fill with --column: {choices}")


class _MoodleColumns(NamedTuple):
    id: int
    name: int
    grade: int
    maximum: int
    submitted: int | None
    logins: list[int]


def _moodle(table: Table, column: str | None) -> Roster:
    columns = _moodle_columns(table, column)
    people = [
        _moodle_person(table, index, columns)
        for index, row in enumerate(table.rows)
        if row[columns.id].strip()
    ]
    return Roster("moodle", table, columns.name, columns.grade, people)


def _moodle_columns(table: Table, column: str | None) -> _MoodleColumns:
    """Each is found by its English heading, or else by its usual place."""
    id_ = table.column("identifier") or 0
    grade = _named_column(table, column) if column else table.column("grade")
    if grade is None:
        grade = _moodle_grade_by_place(table, id_)
    if (maximum := table.column("maximum grade")) is None:
        maximum = grade + 1
    if (name := table.column("full name")) is None:
        name = id_ + 1
    if (submitted := table.column("last modified (submission)")) is None:
        submitted = next(iter(_bracketed(table.header)), None)
    logins = [index for title in ("id number", "username") if (index := table.column(title)) is not None]
    return _MoodleColumns(id_, name, grade, maximum, submitted, logins)


def _moodle_grade_by_place(table: Table, id_: int) -> int:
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


def _moodle_person(table: Table, index: int, columns: _MoodleColumns) -> Person:
    row = table.rows[index]
    if columns.maximum >= len(row) or not (possible := parse_number(row[columns.maximum])):
        raise UsageError(
            f"{table.path}, row {table.first_row + index}: there is no maximum grade beside the grade. "
            "Set the assignment's grade type to Point, and download the worksheet again"
        )
    participant = _PARTICIPANT.fullmatch(row[columns.id])
    before_grade = row[: columns.grade]
    addresses = [cell for cell in before_grade if re.fullmatch(r"\s*[^\s@]+@[^\s@]+\s*", cell)]
    logins = [*addresses, *(row[login] for login in columns.logins)]
    time = "" if columns.submitted is None else row[columns.submitted].strip(" -")
    return Person(
        row=index,
        lms_id=login_key(participant[1] if participant else row[columns.id]),
        name=row[columns.name].strip(),
        logins=tuple(filter(None, map(str.strip, logins))),
        points_possible=possible,
        submitted=time or None,
        is_draft=any(cell.startswith("Draft (") for cell in before_grade),
    )
