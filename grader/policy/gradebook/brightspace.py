"""Brightspace's export of grades: OrgDefinedId or Username, TITLE Points Grade <...>, and an end mark."""

import re
from dataclasses import replace

from grader.policy.gradebook.roster import ColumnChoice, Person, Roster, cells, columns_named, not_for_points
from grader.support.errors import UsageError
from grader.support.spreadsheet import Row, Table, heading, parse_number

_KEYS = ("username", "orgdefinedid", "org defined id")
_END = "end-of-line indicator"
_ITEM = re.compile(r"(?P<title>.*) Points Grade(?: <(?:.*?MaxPoints:(?P<points>[\d.,]+))?.*>)?\s*", re.DOTALL)


def is_header(row: Row, below: Row) -> bool:
    """An export must have one of the two keys, and can have both."""
    headings = set(map(heading, row))
    return _END in headings and not headings.isdisjoint(_KEYS)


def read(table: Table, choice: ColumnChoice) -> Roster:
    """An import must leave out the names, though only they can match the download."""
    keys, end = columns_named(table, *_KEYS), columns_named(table, _END)
    names = columns_named(table, "last name", "first name")
    logins = [*keys, *columns_named(table, "email")]
    section = columns_named(table, "sections", "section")[:1]
    students = {index: row for index, row in enumerate(table.rows) if _unguarded(row, keys)}

    matches = {index: match for index, cell in enumerate(table.header) if (match := _ITEM.fullmatch(cell))}
    if not matches:
        raise UsageError(f"{table.path} has no column of points. Export it again, with 'Points grade' chosen")
    items = {index: (match["title"],) for index, match in matches.items()}
    grade = choice.among(table, items, list(students.values()))
    if grade not in matches:
        raise not_for_points(table, grade)
    people = [
        Person(
            row=index,
            lms_id=_unguarded(row, keys)[0],
            name=", ".join(cells(row, names)) or _unguarded(row, keys)[0],
            logins=_unguarded(row, logins),
            points_possible=parse_number(matches[grade]["points"] or ""),
            section="".join(cells(row, section)) or None,
        )
        for index, row in students.items()
    ]
    groups = [column for column in range(min(matches)) if column not in (*names, *logins, *section)]
    to_import = [*sorted(keys), grade, *end]
    return Roster("brightspace", replace(table, delimiter=","), people, grade, names, to_import, groups)


def _unguarded(row: Row, columns: list[int]) -> tuple[str, ...]:
    """Brightspace puts # before a key, so that a spreadsheet keeps its zeros."""
    return tuple(cell.removeprefix("#") for cell in cells(row, columns) if cell != "#")
