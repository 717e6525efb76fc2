"""Each student's slip days: the balance that the last assignment left, and the one that this leaves."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from grader.policy.people import AmbiguousNameError, Directory, listed
from grader.policy.schema import SlipDaysSection
from grader.results.model import SubmissionResult
from grader.support.errors import UsageError
from grader.support.spreadsheet import Row, csv_bytes, heading, inert, parse_number, read_table
from grader.support.text import one_line

SLIP_DAYS_FILE = "slip-days.csv"
_HEADER = ["student", "name", "used", "left"]
_EXPECTED = f"a table of slip days, such as {SLIP_DAYS_FILE}. It needs the columns `student` and `left`"


class SlipDays:
    """Nothing is ever added to a stored balance, so grading again charges nobody twice."""

    def __init__(self, terms: SlipDaysSection, notices: list[str]) -> None:
        self._terms = terms
        self._before: dict[str, int | None] = {}
        self._others: list[Row] = []
        """The rows of those who are not in this class's download, which pass on as they are."""
        self._notices = notices

    def read_balances(self, path: Path, encoding: str | None, directory: Directory) -> None:
        """Those that the last assignment left. Raises UsageError for a row that is in doubt."""
        table = read_table(path, _is_header, _EXPECTED, encoding)
        self._notices += table.notices
        student, name, _, left = (table.column(title) for title in _HEADER)
        assert student is not None and left is not None
        strangers: dict[str, str] = {}
        for number, row in enumerate(table.rows, start=table.first_row):
            place, written, balance = f"{path}, row {number}", row[student].strip(), parse_number(row[left])
            if row[left].strip() and (balance is None or not balance.is_integer()):
                raise UsageError(f"{place}: '{row[left]}' is not a whole number of days")
            try:
                ids = directory.find(written).ids
            except AmbiguousNameError as error:
                raise UsageError(f"{place}: {error}") from None
            for id_ in ids:
                if id_ in self._before:
                    raise UsageError(f"{place}: {id_} has a row already. Remove one")
                self._before[id_] = None if balance is None else int(balance)
            if written and not ids:
                strangers[f"{place}: '{written}'"] = "" if name is None else row[name]
                self._others.append(
                    [inert(written), "" if name is None else inert(row[name]), "0", row[left].strip()]
                )
        self._require_no_other_key(strangers, directory)

    def _require_no_other_key(self, strangers: Mapping[str, str], directory: Directory) -> None:
        """Someone whom the table knows by a login that this run lacks would get all their days back."""
        for row, name in strangers.items():
            for id_ in directory.with_name(name):
                if id_ not in self._before:
                    raise UsageError(
                        one_line(
                            f"{row} is nobody in this class, but {id_} has that row's name. "
                            "Give the same roster to both assignments, or give that id a row"
                        )
                    )

    def left(self, id_: str) -> int | None:
        """Before this assignment. None if an earlier one has not settled it."""
        return self._before.get(id_, self._terms.allowed)

    def usable(self, id_: str) -> int | None:
        """On this assignment."""
        left, at_most = self.left(id_), self._terms.at_most
        return left if left is None or at_most is None else min(left, at_most)

    def to_bytes(self, students: Iterable[SubmissionResult], used: Mapping[str, int | None]) -> bytes:
        """The table for the next assignment. `used` has None for one whose lateness is not settled."""
        rows, new = [], []
        for student in students:
            left, days = self.left(student.id), used.get(student.id, 0)
            balance = "" if left is None or days is None else str(left - days)
            who = [inert(_lasting_key(student)), inert(student.name)]
            rows.append([*who, "" if days is None else str(days), balance])
            if self._terms.balances and student.id not in self._before:
                new.append(student.id)
        self._notices += listed({f"Not among the earlier slip days, so given all {self._terms.allowed}": new})
        return csv_bytes([_HEADER, *rows, *self._others])


def _is_header(row: Row, below: Row) -> bool:
    return {"student", "left"} <= set(map(heading, row))


def _lasting_key(student: SubmissionResult) -> str:
    """What will name them in another assignment. Moodle's numbers and a clone's prefix will not."""
    receipt = student.receipt
    keys = [*(student.listing.logins if student.listing else ()), *(receipt.logins if receipt else ())]
    if receipt and receipt.lms_id and receipt.system != "moodle":
        keys.append(receipt.lms_id)
    keys.sort(key=str.isdigit)  # a spreadsheet leaves words alone
    return keys[0] if keys else student.student
