"""Canvas's gradebook export: Student, ID, ..., and TITLE (NUMBER) for each assignment."""

import re

from grader.policy.gradebook.roster import ColumnChoice, Person, Roster, cells, columns_named, not_for_points
from grader.policy.people import login_key
from grader.support.errors import UsageError
from grader.support.spreadsheet import Row, Table, heading, parse_number

_ASSIGNMENT = re.compile(r"(.*?)\s*\((\d+)\)\s*", re.DOTALL)


def is_header(row: Row, below: Row) -> bool:
    """A course can have the name split into two columns."""
    headings = set(map(heading, row))
    return "id" in headings and not headings.isdisjoint(("student", "lastname"))


def read(table: Table, choice: ColumnChoice) -> Roster:
    """Above the students are rows without an id: how grades are posted, and the points possible."""
    (id_,) = columns_named(table, "id")
    names = columns_named(table, "student") or columns_named(table, "lastname", "firstname")
    logins = columns_named(table, "sis user id", "sis login id", "integration id")
    section = columns_named(table, "section")
    who = [id_, *names, *logins, *section, *columns_named(table, "root account")]
    students = {index: row for index, row in enumerate(table.rows) if row[id_].strip()}

    matches = {index: _ASSIGNMENT.fullmatch(cell) for index, cell in enumerate(table.header)}
    items = {index: match.groups() for index, match in matches.items() if match}
    grade = choice.among(table, items, list(students.values()))
    if grade in who:
        raise not_for_points(table, grade)
    possible = _points_possible(table, id_, names[0], grade)
    people = [
        Person(
            row=index,
            lms_id=login_key(row[id_]),
            name=", ".join(cells(row, names)),
            logins=cells(row, logins),
            points_possible=possible,
            section="".join(cells(row, section)) or None,
        )
        for index, row in students.items()
    ]
    return Roster("canvas", table, people, grade, names, columns_to_import=sorted([*who, grade]))


def _points_possible(table: Table, id_: int, name: int, grade: int) -> float | None:
    """None if the export does not say."""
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
