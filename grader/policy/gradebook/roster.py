"""What every LMS's export of a class has in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.support.errors import UsageError, suggest
from grader.support.spreadsheet import Row, Table, heading, parse_number
from grader.support.text import one_line


@dataclass(frozen=True)
class Person:
    """One student's row. Only Moodle gives the fields from `alias` on."""

    row: int
    """An index into the table's rows."""
    lms_id: str
    name: str
    logins: tuple[str, ...]
    points_possible: float | None
    section: str | None = None
    alias: str = ""
    """What a download calls them while marking is anonymous."""
    submitted: str | None = None
    is_draft: bool = False
    extensions: tuple[str, ...] = ()
    """Deadlines of their own."""
    other_dates: tuple[str, ...] = ()
    """Dates of their own under headings that cannot be read. One may be a deadline."""

    @property
    def email(self) -> str | None:
        """The first of the logins that is an address."""
        return next((login for login in self.logins if "@" in login), None)

    @property
    def own_id(self) -> str:
        """For their result, where no download has named it."""
        return one_line(self.lms_id if self.name == self.lms_id else f"{self.name}_{self.lms_id}")

    def __str__(self) -> str:
        return one_line(self.lms_id if self.name == self.lms_id else f"{self.name} ({self.lms_id})")


@dataclass(frozen=True)
class Roster:
    """The whole table is kept, so that it can be written back. `system` is named as its layout is."""

    system: str
    table: Table
    people: list[Person]
    grade_column: int
    name_columns: Sequence[int]
    columns_to_import: Sequence[int]
    """The gradebook has no others, since an import would bring back their old values."""
    group_columns: Sequence[int] = ()
    """Those that might say who is in which group."""

    @property
    def shares_ids_with_download(self) -> bool:
        """Whether the numbers in that LMS's download are the people's `lms_id`."""
        return self.system in ("canvas", "moodle")

    def grade_of(self, person: Person) -> str:
        """As it was exported. Empty if there is none yet."""
        cell = self._cell(person)
        return "" if cell == "-" or self.awaits_grade(person) else one_line(cell)

    def awaits_grade(self, person: Person) -> bool:
        """Whether their cell says that the LMS has an attempt of theirs."""
        return self._cell(person).casefold() in ("needs grading", "needs marking", "in progress")

    def _cell(self, person: Person) -> str:
        return self.table.rows[person.row][self.grade_column].strip()


class ColumnChoice(NamedTuple):
    """What says which column is to be filled: --column, or else the assignment's name and title."""

    given: str | None
    assignment_names: tuple[str, ...]

    def among(self, table: Table, items: Mapping[int, Sequence[str]], rows: Sequence[Row]) -> int:
        """`items` has each assignment's column, with its title and any number. `rows` are the students'."""
        if self.given:
            return named_column(table, self.given, items)
        wanted = set(map(heading, self.assignment_names))
        ours = [index for index, names in items.items() if heading(names[0]) in wanted]
        found = ours or list(items)
        if len(found) == 1:
            # Grades under another title may be another assignment's, if the export is older than this one.
            has_grades = any(parse_number(row[found[0]]) is not None for row in rows)
            if ours or not has_grades:
                return found[0]
        choices = ", ".join(f"'{table.header[index]}'" for index in found) or "it has no assignment's column"
        raise UsageError(f"name the column of {table.path} to fill with --column: {choices}")


def named_column(table: Table, wanted: str, other_names: Mapping[int, Sequence[str]]) -> int:
    """The one with that heading, or that among its `other_names`. Raises UsageError unless just one fits."""
    found = [
        index
        for index, cell in enumerate(table.header)
        if heading(wanted) in map(heading, (cell, *other_names.get(index, ())))
    ]
    if len(found) > 1:
        titles = ", ".join(table.header[index] for index in found)
        raise UsageError(f"{table.path} has several such columns: {titles}. Give --column one in full")
    if not found:
        raise UsageError(f"{table.path} has no column '{wanted}'. {suggest(wanted, table.header)}")
    return found[0]


def columns_named(table: Table, *titles: str) -> list[int]:
    """Those of these headings that it has, in this order."""
    return [index for title in titles if (index := table.column(title)) is not None]


def cells(row: Row, columns: Sequence[int]) -> tuple[str, ...]:
    """Those that hold something."""
    return tuple(row[column].strip() for column in columns if row[column].strip())


def not_for_points(table: Table, column: int) -> UsageError:
    """An error to raise when the chosen column takes letters, text or a calculation."""
    return UsageError(
        f"the column '{table.header[column]}' of {table.path} does not hold grades in points. "
        "Choose an assignment that is worth points with --column, or export it with its points shown"
    )
