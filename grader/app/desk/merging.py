"""Takes in what other markers have done on their copies of an output folder."""

from pathlib import Path
from typing import NamedTuple

from grader.app.desk.desk import Desk
from grader.results.journal import Journal
from grader.results.ledger import MARKS_FILE, read_ledger
from grader.support.errors import UsageError


class Merged(NamedTuple):
    """What one copy added."""

    actions: int
    cells: int
    """Those that were edited in its sheet, and that no desk had read."""
    notices: list[str]


def merge(desk: Desk, copy: Path) -> Merged:
    """The copy is only read. Merging it again adds nothing."""
    assignment, theirs = desk.classroom.results.assignment, read_ledger(copy).assignment
    if not theirs:
        raise UsageError(f"{copy} is not an output folder. Give --merge a marker's whole copy of {desk.out}")
    if theirs != assignment:
        raise UsageError(f"{copy} has the marks of {theirs}, not of {assignment}")
    actions, cells, notices = desk.book.stage_actions(Journal(copy, assignment).read_new()), 0, list[str]()
    if (copy / MARKS_FILE).exists():
        cells = desk.exchange_with(copy, notices).take_edits(is_a_copy=True)
    desk.book.save()
    desk.write_sheet()
    return Merged(actions, cells, notices)
