"""The sheet in which markers fill in the rubric. Only a person ever changes a mark in it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from grader.policy.first_met import work_tag
from grader.policy.marks_file import Layout, check_rows, ignored_copies, in_code_page, unread_comments
from grader.policy.people import login_key
from grader.results.by_hand import Criterion, Mark
from grader.results.ledger import MARKS_FILE
from grader.results.model import Scheme, Status, SubmissionResult
from grader.support.errors import UsageError
from grader.support.files import write_file
from grader.support.spreadsheet import (
    Row,
    Table,
    csv_bytes,
    csv_text,
    heading,
    inert,
    parse_number,
    read_table,
)
from grader.support.text import one_line, points, printable

_FIRST_COLUMNS = ["id", "student", "work"]


class Entry(NamedTuple):
    """All that markers have written for one criterion of one piece of work."""

    marks: Sequence[str]
    comments: Sequence[str]


class MarkSheet:
    """The sheet as it was read, with the rows and columns that it lacked. Only `save` writes to the disk."""

    def __init__(
        self,
        path: Path,
        rubric: Sequence[Criterion],
        parts: Mapping[str, Criterion],
        open_parts: Mapping[str, Collection[str]],
        encoding: str | None = None,
        marked_parts: Collection[str] = (),
    ) -> None:
        """`open_parts` has, by id, the parts that no script could decide. Those and `marked_parts` get
        columns too.

        `encoding` is the user's word on a sheet that is not Unicode.
        """
        self._open_parts, self._parts = open_parts, parts
        self._seen = _content(path)
        self._table = Table(path, list(_FIRST_COLUMNS), [], first_row=2)
        if self._seen is not None:
            expected = (
                "a sheet of marks, since it has no columns `id` and `work`. Put them back, or move it away"
            )
            self._table = read_table(path, _is_header, expected, encoding)
        self._as_read = [list(row) for row in (self._table.header, *self._table.rows)]
        self.width = max(map(len, self._as_read))
        """As it was read. A note beyond the last heading must not become a mark."""
        for row in (self._table.header, *self._table.rows):
            row += [""] * (self.width - len(row))
        self._id, self._student, self.work_column = map(self.column, _FIRST_COLUMNS)
        headings = {_bare(cell) for cell in self._table.header}
        wanted = [
            part
            for part in parts
            if heading(part) in headings
            or part in marked_parts
            or any(part in own for own in open_parts.values())
        ]
        self.criteria = rubric = [*rubric, *(parts[part] for part in wanted)]
        self.columns = {
            criterion.id: (
                self.column(criterion.id, f" ({'/'.join(criterion.levels)})"),
                self.column(f"{criterion.id} comment"),
            )
            for criterion in rubric
        }

    def column(self, name: str, hint: str = "") -> int:
        """Its index. It is added if the sheet lacks it."""
        header = self._table.header
        found = [index for index, cell in enumerate(header) if _bare(cell) == heading(name)]
        if len(found) > 1:
            raise UsageError(f"{self._table.path} has two columns '{name}'. Rename one")
        if found:
            return found[0]
        header.append(name + hint)
        for row in self._table.rows:
            row.append("")
        return len(header) - 1

    def _has_marks(self, row: Row) -> bool:
        return any(row[column].strip() for column, _ in self.columns.values())

    def marks(
        self, submissions: Sequence[SubmissionResult], notices: list[str]
    ) -> dict[str, tuple[tuple[Mark, ...], list[str]]]:
        """By id: the marks, and what they still wait for. Raises UsageError if a row is broken."""
        rows = self.rows_for(submissions, notices)
        marks = {
            result.id: self._read(result, rows[result.id]) for result in submissions if result.id in rows
        }
        if self._table.notices and (
            ids := [id_ for id_, (own, _) in marks.items() if _could_be_garbled(own)]
        ):
            advice = "Read them before the pages go out"
            notices.append(f"A wrong encoding would garble the comments for {', '.join(ids)}. {advice}")
        notices += self.why_not_saved()
        return marks

    def rows_for(self, submissions: Sequence[SubmissionResult], notices: list[str]) -> dict[str, list[Row]]:
        """By id, for all who have work. They are the sheet's own, so `save` writes any change to them."""
        table = self._table
        notices += ignored_copies(table.path)
        notices += table.notices
        layout = Layout(self._id, self.work_column, list(self.columns.values()))
        notices += check_rows(self._as_read, table, layout, {result.id for result in submissions})
        notices += unread_comments(self._as_read, layout, MARKS_FILE)
        rows = self._rows_by_id(submissions, notices)
        return {
            result.id: rows.get(result.id) or [self._add_row(result)]
            for result in submissions
            if (result.run_status or result.status) is not Status.MISSING
        }

    def why_not_saved(self) -> list[str]:
        """A notice, if its code page keeps `save` from writing."""
        if self._table.code_page is None or not self._has_additions() or self._to_bytes() is not None:
            return []
        return [
            f"{MARKS_FILE} lacks rows or columns that cannot be added safely in {self._table.code_page}. "
            "Save it as CSV UTF-8"
        ]

    @property
    def may_be_garbled(self) -> bool:
        """Its text looks more like another code page than the one that it was read in."""
        return bool(self._table.likelier)

    @property
    def has_changed(self) -> bool:
        """Someone else has saved it since it was read."""
        return _content(self._table.path) != self._seen

    def with_decimal_mark(self, cell: str) -> str:
        """A spreadsheet that saves with semicolons would read 4.5 as a date."""
        is_number = parse_number(cell) is not None
        return cell.replace(".", ",") if is_number and self._table.delimiter == ";" else cell

    def _rows_by_id(
        self, submissions: Sequence[SubmissionResult], notices: list[str]
    ) -> dict[str, list[Row]]:
        exact = {spelling: result.id for result in submissions for spelling in (result.id, inert(result.id))}
        retyped: dict[str, list[str]] = {}
        for result in submissions:
            retyped.setdefault(login_key(result.id), []).append(result.id)
        rows: dict[str, list[Row]] = {}
        for number, row in enumerate(self._table.rows, start=self._table.first_row):
            written = row[self._id]
            ids = [exact[written]] if written in exact else retyped.get(login_key(written), [])
            if len(ids) == 1:
                rows.setdefault(ids[0], []).append(row)
            elif any(row[column].strip() for pair in self.columns.values() for column in pair):
                notices.append(
                    one_line(f"{MARKS_FILE}, row {number}: '{written}' is nobody's id, so it is not used")
                )
        return rows

    def _add_row(self, submission: SubmissionResult) -> Row:
        self._table.rows.append(row := [""] * len(self._table.header))
        row[self._id], row[self._student] = inert(submission.id), inert(submission.name)
        return row

    def _read(self, submission: SubmissionResult, rows: list[Row]) -> tuple[tuple[Mark, ...], list[str]]:
        """Markers who share the work may each have a row for one student."""
        holds = self._tie_to_work(submission, rows)

        def entry(criterion: str) -> Entry:
            return Entry(*(_distinct(rows, column) for column in self.columns[criterion]))

        marks, waits = self.judged(submission, entry)
        holds += waits
        if self.may_be_garbled and _could_be_garbled(marks):
            holds.append(f"a comment may be garbled. Name the encoding of {MARKS_FILE} with --encoding")
            marks = tuple(mark if mark.comment.isascii() else replace(mark, comment="") for mark in marks)
        return marks, holds

    def judged(
        self, submission: SubmissionResult, entry: Callable[[str], Entry]
    ) -> tuple[tuple[Mark, ...], list[str]]:
        """The marks that each criterion's `entry` stands for, and what they still wait for."""
        marks, holds, unmarked = [], [], []
        for criterion in self.criteria:
            cells, comments = entry(criterion.id)
            mark = _mark(criterion, cells, comments)
            marks.append(mark)
            if not cells and self._is_needed(criterion, submission):
                unmarked.append(criterion.id)
            elif cells and mark.score is None:
                valid = f"one of {', '.join(criterion.levels)}, or points up to {points(criterion.max_score)}"
                holds.append(
                    one_line(f"{MARKS_FILE} has '{' and '.join(cells)}' for {criterion.id}. Write {valid}")
                )
        if unmarked:
            holds.append(f"not marked yet: {', '.join(unmarked)}")
        return tuple(marks), holds

    def _tie_to_work(self, submission: SubmissionResult, rows: list[Row]) -> list[str]:
        """Write the work's tag in each row. A row whose marks are for other work gives a hold instead."""
        tag, holds = marked_work(submission), []
        for row in rows:
            if not self._has_marks(row) or not row[self.work_column].strip():
                row[self.work_column] = tag
            elif row[self.work_column].strip() != tag:
                holds.append(
                    "the work changed after it was marked. "
                    f"Check the marks, then empty its `work` cell in {MARKS_FILE}"
                )
        return holds

    def _is_needed(self, criterion: Criterion, submission: SubmissionResult) -> bool:
        """A part needs a mark only where no script could decide it."""
        return criterion.id not in self._parts or criterion.id in self._open_parts[submission.id]

    def _has_additions(self) -> bool:
        return [self._table.header, *self._table.rows] != self._as_read

    def _to_bytes(self) -> bytes | None:
        """None if writing could change what a marker wrote."""
        table = self._table
        rows, delimiter = [*table.titles, table.header, *table.rows], ";" if table.delimiter == ";" else ","
        if table.code_page is None:
            return csv_bytes(rows, delimiter)
        old = {cell for row in (*table.titles, *self._as_read) for cell in row}
        if table.notices and not all(cell.isascii() or cell in old for row in rows for cell in row):
            return None  # after a wrong guess, the file would be in two code pages
        return in_code_page(csv_text(rows, delimiter), table.code_page, self._seen or b"")

    def save(self) -> None:
        """Write the additions, if there are any."""
        table = self._table
        # If a marker has saved meanwhile, that stays, and the next run adds the rows.
        if self._has_additions() and (data := self._to_bytes()) and not self.has_changed:
            write_file(table.path, data, is_precious=True)
            self._seen, self._as_read = data, [list(row) for row in (table.header, *table.rows)]


def marked_work(submission: SubmissionResult) -> str:
    """The tag that ties a mark to these files. Staff's repair does not change it."""
    is_repaired = submission.replacement and submission.replacement.repair
    return work_tag(submission.handed_in if is_repaired else submission.digest)


def as_criterion(part: str, worth: float, scheme: Scheme) -> Criterion:
    """How a marker scores a part."""
    levels = {name: round(float(Fraction(share)) * worth, 2) for name, share in scheme.scale.items()}
    return Criterion(part, "", levels if round(worth, 2) in levels.values() else levels | {"Full": worth})


def spelling(criterion: Criterion, cell: str) -> str:
    """One for all the ways to write a mark. What is no mark stays as it is."""
    level, score = reading(criterion, cell)
    return level or (cell if score is None else points(score))


def _is_header(row: Row, _below: Row) -> bool:
    return {"id", "work"} <= set(map(heading, row))


def _could_be_garbled(marks: Sequence[Mark]) -> bool:
    return not all(mark.comment.isascii() for mark in marks)


def _bare(cell: str) -> str:
    return heading(cell).partition("(")[0].strip()


def _distinct(rows: Sequence[Row], column: int) -> list[str]:
    cells = (row[column].strip() for row in rows)
    return list(dict.fromkeys(cell for cell in cells if cell))


def _mark(criterion: Criterion, cells: Sequence[str], comments: Sequence[str]) -> Mark:
    """It has a score only if all of the cells agree on a valid one."""
    readings = {reading(criterion, cell) for cell in cells}
    level, score = readings.pop() if len(readings) == 1 else ("", None)
    return Mark(criterion.id, score, criterion.max_score, level, printable("\n".join(comments)))


def reading(criterion: Criterion, cell: str) -> tuple[str, float | None]:
    """The level that it names, if any, and its points. Those are None if it is no valid mark."""
    for level, worth in criterion.levels.items():
        if heading(level) == heading(cell):
            return level, worth
    number = parse_number(cell)
    return "", None if number is None or number > criterion.max_score else round(number, 2)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
