"""Blackboard's download for working offline: Username, ..., and TITLE [Total Pts: N Score] |NUMBER."""

import re
from dataclasses import replace

from grader.policy.gradebook.roster import ColumnChoice, Person, Roster, cells, columns_named, not_for_points
from grader.support.spreadsheet import Row, Table, parse_number

_ITEM = re.compile(r"(?P<title>.*?) ?\[(?P<worth>[^\[\]]*)\] ?\|(?P<number>\d+)\s*", re.DOTALL)
_WORTH = re.compile(r"[^:]*: ?(?P<points>\d[\d.,]*) ?(?P<display>.*)")
_NOT_POINTS = ("percentage", "letter", "text", "complete/incomplete")
_USUAL_NAMES, _USUAL_USERNAME = [0, 1], 2


def is_header(row: Row, below: Row) -> bool:
    """Its words may be in any language."""
    return any(map(_ITEM.fullmatch, row))


def read(table: Table, choice: ColumnChoice) -> Roster:
    """An upload goes by the username, and by the number at the end of the column's heading."""
    matches = {index: match for index, cell in enumerate(table.header) if (match := _ITEM.fullmatch(cell))}
    who = list(range(min(matches)))
    if (username := table.column("username", "user name")) is None:
        username, names = _USUAL_USERNAME, _USUAL_NAMES
    else:
        names = columns_named(table, "last name", "first name")
    logins = [username, *columns_named(table, "student id")]
    section = columns_named(table, "child course id")
    students = {
        index: row for index, row in enumerate(table.rows) if username in who and row[username].strip()
    }

    items = {index: (match["title"], match["number"]) for index, match in matches.items()}
    grade = choice.among(table, items, list(students.values()))
    worth = _WORTH.fullmatch(matches[grade]["worth"]) if grade in matches else None
    possible = parse_number(worth["points"]) if worth else None
    if not worth or not possible or worth["display"].casefold() in _NOT_POINTS:
        raise not_for_points(table, grade)
    people = [
        Person(
            row=index,
            lms_id=row[username].strip(),
            name=", ".join(cells(row, names)) or row[username].strip(),
            logins=cells(row, logins),
            points_possible=possible,
            section="".join(cells(row, section)) or None,
        )
        for index, row in students.items()
    ]
    return Roster("blackboard", replace(table, delimiter=","), people, grade, names, [*who, grade])
