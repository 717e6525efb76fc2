"""Tables as spreadsheets save them, and CSV that a spreadsheet opens safely."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.support.errors import UsageError
from grader.support.text import (
    UNICODE,
    WESTERN,
    encoding_of,
    one_line,
    require_encoding,
    shorten,
    without_editors_marks,
)

MAX_BYTES = 32 << 20
_ROWS_BEFORE_HEADER = 10
_SAMPLE_SHOWN = 60
# A spreadsheet saves plain CSV in the code page of its machine.
_CODE_PAGES = (
    *(WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "mac-roman"),
    *("cp874", "cp932", "cp949", "gb18030", "big5hkscs"),
)

Row = list[str]


@dataclass
class Table:
    """A sheet's cells as text, and enough about its file to write it back alike."""

    path: Path
    header: Row
    rows: list[Row]
    """None is shorter than the header."""
    first_row: int
    """The number that a spreadsheet shows beside rows[0]."""
    delimiter: str = ","
    has_mark: bool = False
    titles: list[Row] = field(default_factory=list)
    """The rows above the header."""
    lines: list[int] = field(default_factory=list)
    """The line of a CSV file on which each row starts. A workbook has none."""
    code_page: str | None = None
    """What it was read as, if it is not Unicode."""
    notices: list[str] = field(default_factory=list)
    """For the instructor, if that code page is a guess."""
    likelier: str | None = None
    """A code page that its text looks more like than that guess."""

    def column(self, *names: str) -> int | None:
        """The index of the first of these headings that it has. Give them as `heading` would."""
        headings = list(map(heading, self.header))
        return next((headings.index(name) for name in names if name in headings), None)

    def to_bytes(self) -> bytes:
        """In UTF-8 and without tabs, whatever it came in, since that is what gradebooks read."""
        text = csv_text([self.header, *self.rows], ";" if self.delimiter == ";" else ",")
        return text.encode("utf-8-sig" if self.has_mark else "utf-8")


def heading(cell: str) -> str:
    """A cell in the form in which headings are compared: lower case, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("_", " ").casefold().split())


def read_table(
    path: Path, is_header: Callable[[Row, Row], bool], expected: str, encoding: str | None = None
) -> Table:
    """`is_header` is given a row and the next that holds anything. Titles above it are passed over.

    `encoding` is the user's word on a file that is not Unicode.
    """
    if encoding is not None:
        require_encoding(encoding)
    data = _read(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        if table := _table(path, _workbook_rows(path, data), is_header):
            return table
        raise UsageError(f"{path} is not {expected}")

    text, code_page = _decode(path, data, encoding)
    table = _csv_table(path, text, is_header)
    if table is None:
        read_as = f" (it was read as {code_page}, and --encoding can name another)" if code_page else ""
        raise UsageError(f"{path} is not {expected}{read_as}")
    table.has_mark, table.code_page = data.startswith(codecs.BOM_UTF8), code_page
    if code_page and encoding is None:
        table.likelier = _likelier(data, code_page)
        table.notices.append(_guess_notice(table))
    return table


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path} is over the limit of {MAX_BYTES >> 20} MiB")
    return data


def _decode(path: Path, data: bytes, named: str | None) -> tuple[str, str | None]:
    """The text, and its code page if it is not Unicode. No byte is dropped or replaced."""
    data = data.removeprefix(codecs.BOM_UTF8)
    found = encoding_of(data)
    code_page = None if found in UNICODE else named or found
    try:
        return without_editors_marks(data.decode(code_page or found)), code_page
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        likelier = code_page and _likelier(data, code_page)
        raise UsageError(
            f"{path}, line {line}: this is not text in {code_page or found}. {_suggestion(likelier)}"
            "Save the file as CSV UTF-8, or name its encoding with --encoding"
        ) from None


def _likelier(data: bytes, code_page: str) -> str | None:
    """Only ever a suggestion, since a short file's code page cannot be told for sure."""
    other = encoding_of(data, _CODE_PAGES)
    return other if data.decode(other, "replace") != data.decode(code_page, "replace") else None


def _suggestion(likelier: str | None) -> str:
    return f"It looks more like {likelier}. " if likelier else ""


def _guess_notice(table: Table) -> str:
    """It quotes the file, since only a person can tell whether the guess is right."""
    cells = (cell for row in (*table.rows, table.header, *table.titles) for cell in row)
    sample = next((cell for cell in cells if not cell.isascii()), "")
    start = next((index for index, character in enumerate(sample) if not character.isascii()), 0)
    shown = shorten(sample[max(0, start - _SAMPLE_SHOWN // 2) :], _SAMPLE_SHOWN)
    return one_line(
        f"{table.path.name} is not Unicode, and was read as {table.code_page}, which gives '{shown}'. "
        f"{_suggestion(table.likelier)}If it is misread, name its encoding with --encoding"
    )


def _table(path: Path, rows: list[Row], is_header: Callable[[Row, Row], bool]) -> Table | None:
    filled = [index for index, row in enumerate(rows) if any(cell.strip() for cell in row)]
    for index, following in zip(filled[:_ROWS_BEFORE_HEADER], [*filled[1:], None], strict=False):
        header = rows[index]
        if is_header(header, [] if following is None else rows[following]):
            body = [row + [""] * (len(header) - len(row)) for row in rows[index + 1 : filled[-1] + 1]]
            return Table(path, header, body, index + 2, titles=rows[:index])
    return None


def _csv_table(path: Path, text: str, is_header: Callable[[Row, Row], bool]) -> Table | None:
    """The header tells the delimiter, and only then can the quotes be checked."""
    csv.field_size_limit(MAX_BYTES)
    text, lines_cut = re.subn(r'\A"?sep=."?[,;\t]*\n', "", text)
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
        except csv.Error:  # a NUL, so this is no text
            return None
        if table := _table(path, rows, is_header):
            starts = _row_starts(path, text, delimiter, lines_cut + 1)
            table.delimiter, table.lines = delimiter, starts[table.first_row - 1 :][: len(table.rows)]
            return table
    return None


def _row_starts(path: Path, text: str, delimiter: str, first_line: int) -> list[int]:
    """Raises UsageError for a quote that is out of place, since it could swallow the rows after it."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, strict=True)
    starts = [first_line]
    try:
        for _ in reader:
            starts.append(first_line + reader.line_num)
    except csv.Error:
        raise UsageError(
            f"{path}, line {starts[-1]}: a quote is never closed, or is closed in the middle of a cell. "
            'Put quotes around the whole cell, and write each quote inside it as ""'
        ) from None
    return starts


def _workbook_rows(path: Path, data: bytes) -> list[Row]:
    import openpyxl

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles
            sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
            return [["" if cell is None else str(cell) for cell in row] for row in sheet.values]
    except Exception:  # the library has no error of its own for this
        raise UsageError(
            f"{path} is a workbook of a kind that the grader cannot read. Save it as CSV"
        ) from None


def csv_text(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    """With CRLF line ends, and quotes where they are needed."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    """A file that both Excel and scripts can read. Pass users' text through `inert` first."""
    text = csv_text(rows, delimiter)
    # Excel needs the mark to read accents, while scripts trip over it, so it is there only when needed.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def parse_number(cell: str) -> float | None:
    """With a decimal point or a decimal comma. 1,234 could be two numbers, so it is refused."""
    cell = cell.strip()
    is_plain = re.fullmatch(r"[0-9]{1,9}(\.[0-9]+|,[0-9]{1,2}|,[0-9]{4,})?|[0-9]{1,3},[0-9]{3}\.[0-9]+", cell)
    return float(cell.replace(",", "" if "." in cell else ".")) if is_plain else None
