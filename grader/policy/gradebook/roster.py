"""Reads a Canvas gradebook export or a Moodle grading worksheet."""

import re
from dataclasses import dataclass
from pathlib import Path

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
        return next((login for login in self.logins if "@" in login), None)

    def __str__(self) -> str:
        return one_line(f"{self.name} ({self.lms_id})")


@dataclass(frozen=True)
class Roster:
    system: str
    table: Table
    name_column: int
    grade_column: int
    people: list[Person]


def read_roster(path: Path, column: str | None, assignment_names: tuple[str, ...]) -> Roster:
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
    # Above the students are rows without an id: how grades are posted, and the points possible.
    stated = [row[grade].strip() for row in table.rows if not row[id_].strip() and row[name].strip()][:1]
    possible = parse_number(stated[0]) if stated else None
    if any(stated) and not possible:
        raise UsageError(
            f"{table.path} has '{stated[0]}' as the points possible for '{table.header[grade]}'. "
            "Choose an assignment that is worth points with --column"
        )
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


def _moodle(table: Table, column: str | None) -> Roster:
    id_ = table.column("identifier") or 0
    rows = {index: row for index, row in enumerate(table.rows) if row[id_].strip()}
    grade = _named_column(table, column) if column else table.column("grade")
    if grade is None:  # in any language, it is just before the maximum, the last column of numbers
        numeric = [
            index
            for index in range(2, _bracketed(table.header)[0])
            if all(parse_number(row[index]) for row in rows.values())
        ]
        if not numeric:
            raise UsageError(f"name the grade's column of {table.path} with --column")
        grade = numeric[-1] - 1
    maximum = table.column("maximum grade")
    maximum = grade + 1 if maximum is None else maximum
    name = table.column("full name")
    name = id_ + 1 if name is None else name
    submitted = table.column("last modified (submission)")
    submitted = next(iter(_bracketed(table.header)), None) if submitted is None else submitted
    numbers = [index for title in ("id number", "username") if (index := table.column(title)) is not None]
    people = []
    for index, row in rows.items():
        if maximum >= len(row) or not (possible := parse_number(row[maximum])):
            raise UsageError(
                f"{table.path}, row {table.first_row + index}: there is no maximum grade beside the grade. "
                "Set the assignment's grade type to Point, and download the worksheet again"
            )
        participant = _PARTICIPANT.fullmatch(row[id_])
        addresses = [cell for cell in row[:grade] if re.fullmatch(r"\s*[^\s@]+@[^\s@]+\s*", cell)]
        logins = tuple(filter(None, map(str.strip, (*addresses, *(row[number] for number in numbers)))))
        time = "" if submitted is None else row[submitted].strip(" -")
        lms_id = login_key(participant[1] if participant else row[id_])
        is_draft = any(cell.startswith("Draft (") for cell in row[:grade])
        people.append(Person(index, lms_id, row[name].strip(), logins, possible, time or None, is_draft))
    return Roster("moodle", table, name, grade, people)
