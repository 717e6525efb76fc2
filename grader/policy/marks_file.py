"""How a marker's words could go astray: a slip in the CSV, a code page, or a copy that is not read."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader.support.errors import UsageError
from grader.support.spreadsheet import Row, Table
from grader.support.text import one_line, shorten

_SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xls", ".xlsx", ".xlsm", ".xlsb", ".ods", ".fods", ".numbers")
_WORK_TAG = re.compile(r"w[0-9a-f]{10}")
_FOR_THE_STUDENT = re.compile("comment|feedback", re.IGNORECASE)
_CELL_SHOWN = 40


class Layout(NamedTuple):
    """The sheet's columns, by their indexes."""

    id: int
    work: int
    criteria: Sequence[tuple[int, int]]
    """Each one's mark and comment."""


def ignored_copies(path: Path) -> Iterator[str]:
    """A notice for each file beside the sheet that a marker may have saved in its place."""
    name = re.compile(rf"(?<![a-z]){path.stem}(?![a-z])", re.IGNORECASE)
    for other in sorted(path.parent.glob("[!.~]*")):  # those are a spreadsheet's locks
        is_the_sheet = other.exists() and path.exists() and other.samefile(path)
        if other.suffix.lower() in _SHEET_SUFFIXES and name.search(other.stem) and not is_the_sheet:
            yield one_line(
                f"{other.name} is ignored, since marks are read only from {path.name}. "
                "If it has newer ones, save it under that name, as CSV UTF-8"
            )


def unread_comments(as_read: Sequence[Row], layout: Layout, name: str) -> Iterator[str]:
    """A notice for each filled column of a marker's own whose heading says that it is for the student."""
    header, *rows = as_read
    read = {column for pair in layout.criteria for column in pair}
    for column, title in enumerate(header):
        is_unread = column not in read and _FOR_THE_STUDENT.search(title)
        if is_unread and any(_cell(row, column).strip() for row in rows):
            yield one_line(
                f"Students do not see the column '{title}' of {name}. They see only each criterion's comment"
            )


def in_code_page(text: str, code_page: str, original: bytes) -> bytes | None:
    """The old cells get their very bytes back, even in the wrong code page. None if they cannot."""
    with suppress(UnicodeError):
        if original.decode(code_page).encode(code_page) == original:
            return text.encode(code_page)
    return None


def check_rows(as_read: Sequence[Row], table: Table, layout: Layout, ids: Collection[str]) -> Iterator[str]:
    """Raises UsageError for a row that is valid CSV, but not what was meant. Yields a notice where in doubt.

    `as_read` is the header and the rows before anything was added to them.
    """
    header, *rows = as_read
    for line, row in zip(table.lines, rows, strict=False):
        problem = _swallowed_row(row, table.delimiter, layout, ids) or _split_cell(
            row, len(row) > len(header), table.delimiter, layout
        )
        if problem:
            raise UsageError(one_line(f"{table.path}, line {line}: {problem}"))
        for _, comment in layout.criteria:
            note = _cell(row, comment + 1)
            if _cell(row, comment).strip() and note.strip() and not _cell(header, comment + 1).strip():
                yield one_line(
                    f"{table.path.name}, line {line}: '{shorten(note, _CELL_SHOWN)}' has no heading, so the "
                    "student does not see it. If it is part of the comment, put the whole comment in quotes"
                )


def _swallowed_row(row: Row, delimiter: str, layout: Layout, ids: Collection[str]) -> str | None:
    """An open quote and a later stray one make a single cell of all the rows between them."""
    for line in (line for cell in row for line in cell.split("\n")[1:]):
        cells = [cell.strip() for cell in line.split(delimiter)]
        id_, work = _cell(cells, layout.id), _cell(cells, layout.work)
        is_unmarked_row = id_ in ids and not work and len(cells) > layout.work
        if _WORK_TAG.fullmatch(work) or is_unmarked_row:
            return f"a cell runs on into the row of '{id_}'. Close its quote, or take that row out of it"
    return None


def _split_cell(row: Row, is_too_long: bool, delimiter: str, layout: Layout) -> str | None:
    """Someone who types in a text editor may forget that the delimiter ends a cell."""
    marks = {mark for mark, _ in layout.criteria}
    is_spaced_throughout = any(_cell(row, column).startswith(" ") for column in (layout.id, layout.work))
    for mark, comment in layout.criteria:
        number, words, rest = _cell(row, mark), _cell(row, comment), _cell(row, comment + 1)
        if is_too_long and delimiter == "," and number.strip().isdecimal() and words.isdecimal():
            return f"the comma in {number},{words} splits the mark in two. Write {number}.{words}"
        # Prose has a space after a comma, and a cell that was meant as one seldom starts with a space.
        reads_on = words.strip() and rest.strip() and rest.startswith(" ")
        if reads_on and (is_too_long or not (comment + 1 in marks or is_spaced_throughout)):
            return (
                f"a '{delimiter}' cuts the comment short before '{shorten(rest.strip(), _CELL_SHOWN)}'. "
                "Put the whole comment in quotes, or, if that is no part of it, remove the space before it"
            )
    return None


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""
