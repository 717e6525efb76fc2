"""Reads a roster from whichever LMS it came."""

from pathlib import Path

from grader.policy.gradebook import blackboard, brightspace, canvas, moodle
from grader.policy.gradebook.roster import ColumnChoice, Roster
from grader.policy.people import login_key
from grader.support.errors import UsageError
from grader.support.spreadsheet import Row, read_table

# Moodle's header is the least telling, so it comes last.
_READERS = {
    brightspace.is_header: brightspace.read,
    blackboard.is_header: blackboard.read,
    canvas.is_header: canvas.read,
    moodle.is_header: moodle.read,
}
_EXPECTED = (
    "a roster. Give Moodle's grading worksheet (Identifier, Full name, ...), or the gradebook's export from "
    "Canvas (Student, ID, ...), Blackboard (Last Name, First Name, Username, ...) "
    "or Brightspace (OrgDefinedId, ...)"
)


def read_roster(path: Path, column: ColumnChoice, encoding: str | None = None) -> Roster:
    """Raises UsageError unless it lists students, each with an id of their own."""

    def is_any_header(row: Row, below: Row) -> bool:
        return any(is_header(row, below) for is_header in _READERS)

    table = read_table(path, is_any_header, _EXPECTED, encoding)
    readers = (read for is_header, read in _READERS.items() if is_header(table.header, []))
    roster = next(readers, moodle.read)(table, column)
    if not roster.people:
        raise UsageError(f"{path} lists no students")
    rows: dict[str, int] = {}
    for person in roster.people:
        place = f"{path}, row {table.first_row + person.row}"
        if roster.shares_ids_with_download and not person.lms_id.isdigit():
            raise UsageError(f"{place}: '{person.lms_id}' is not an id. Download the file again")
        if rows.setdefault(login_key(person.lms_id), person.row) != person.row:
            raise UsageError(f"{place}: the id {person.lms_id} is listed twice. Remove one of the rows")
    return roster
