"""The sheet in which markers fill in the rubric. The grader adds to it, and never changes a mark."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from grader.policy.first_met import work_tag
from grader.policy.marks_file import Layout, check_rows, ignored_copies, in_code_page, unread_comments
from grader.policy.people import login_key
from grader.results.ledger import MARKS_FILE
from grader.results.model import Criterion, Mark, Status, SubmissionResult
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


class MarkSheet:
    """The sheet as it was read, with the rows and columns that it lacked. Only `save` writes to the disk."""

    def __init__(
        self,
        path: Path,
        rubric: Sequence[Criterion],
        parts: Mapping[str, Criterion],
        open_parts: Mapping[str, Collection[str]],
        encoding: str | None = None,
    ) -> None:
        """`open_parts` has, by id, the parts that no script could decide. Those get columns too.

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
        width = max(map(len, self._as_read))  # a note beyond the last heading must not become a mark
        for row in (self._table.header, *self._table.rows):
            row += [""] * (width - len(row))
        self._id, self._student, self._work = map(self._column, _FIRST_COLUMNS)
        headings = {_bare(cell) for cell in self._table.header}
        wanted = [
            part
            for part in parts
            if heading(part) in headings or any(part in own for own in open_parts.values())
        ]
        self._rubric = rubric = [*rubric, *(parts[part] for part in wanted)]
        self._columns = {
            criterion.id: (
                self._column(criterion.id, f" ({'/'.join(criterion.levels)})"),
                self._column(f"{criterion.id} comment"),
            )
            for criterion in rubric
        }

    def _column(self, name: str, hint: str = "") -> int:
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
        return any(row[column].strip() for column, _ in self._columns.values())

    def marks(
        self, submissions: Sequence[SubmissionResult], notices: list[str]
    ) -> dict[str, tuple[tuple[Mark, ...], list[str]]]:
        """By id: the marks, and what they still wait for. Raises UsageError if a row is broken."""
        table = self._table
        notices += ignored_copies(table.path)
        notices += table.notices
        layout = Layout(self._id, self._work, list(self._columns.values()))
        notices += check_rows(self._as_read, table, layout, {result.id for result in submissions})
        notices += unread_comments(self._as_read, layout, MARKS_FILE)
        rows = self._rows_by_id(submissions, notices)
        marks = {
            result.id: self._read(result, rows.get(result.id) or [self._add_row(result)])
            for result in submissions
            if (result.run_status or result.status) is not Status.MISSING
        }
        if table.notices and (ids := [id_ for id_, (own, _) in marks.items() if _could_be_garbled(own)]):
            advice = "Read them before the pages go out"
            notices.append(f"A wrong encoding would garble the comments for {', '.join(ids)}. {advice}")
        if self._has_additions() and self._to_bytes() is None:
            notices.append(
                f"{MARKS_FILE} lacks rows or columns that cannot be added safely in {table.code_page}. "
                "Save it as CSV UTF-8"
            )
        return marks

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
            elif any(row[column].strip() for pair in self._columns.values() for column in pair):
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
        marks, unmarked = [], []
        for criterion in self._rubric:
            mark_column, comment_column = self._columns[criterion.id]
            cells = _distinct(rows, mark_column)
            mark = _mark(criterion, cells, _distinct(rows, comment_column))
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
        if self._table.likelier and _could_be_garbled(marks):
            holds.append(f"a comment may be garbled. Name the encoding of {MARKS_FILE} with --encoding")
            marks = [mark if mark.comment.isascii() else replace(mark, comment="") for mark in marks]
        return tuple(marks), holds

    def _tie_to_work(self, submission: SubmissionResult, rows: list[Row]) -> list[str]:
        """Write the work's tag in each row. A row whose marks are for other work gives a hold instead."""
        is_repaired = submission.replacement and submission.replacement.repair
        tag = work_tag(submission.handed_in if is_repaired else submission.digest)
        holds = []
        for row in rows:
            if not self._has_marks(row) or not row[self._work].strip():
                row[self._work] = tag
            elif row[self._work].strip() != tag:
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
        path = self._table.path
        # If a marker has saved meanwhile, that stays, and the next run adds the rows.
        if self._has_additions() and _content(path) == self._seen and (data := self._to_bytes()):
            write_file(path, data, is_precious=True)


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
    readings = {_reading(criterion, cell) for cell in cells}
    level, score = readings.pop() if len(readings) == 1 else ("", None)
    return Mark(criterion.id, score, criterion.max_score, level, printable("\n".join(comments)))


def _reading(criterion: Criterion, cell: str) -> tuple[str, float | None]:
    for level, worth in criterion.levels.items():
        if heading(level) == heading(cell):
            return level, worth
    number = parse_number(cell)
    return "", None if number is None or number > criterion.max_score else round(number, 2)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None
