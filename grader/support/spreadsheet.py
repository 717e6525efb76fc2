"""Tables as spreadsheets save them, and CSV that a spreadsheet opens safely."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.support.errors import UsageError
from grader.support.text import decode_text

MAX_BYTES = 32 << 20
_ROWS_BEFORE_HEADER = 10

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

    def column(self, *names: str) -> int | None:
        """The index of the first of these headings that it has. Give them as `heading` would."""
        headings = list(map(heading, self.header))
        return next((headings.index(name) for name in names if name in headings), None)

    def to_bytes(self) -> bytes:
        """In UTF-8 and without tabs, whatever it came in, since that is what gradebooks read."""
        text = _text([self.header, *self.rows], ";" if self.delimiter == ";" else ",")
        return text.encode("utf-8-sig" if self.has_mark else "utf-8")


def heading(cell: str) -> str:
    """A cell in the form in which headings are compared: lower case, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", cell).replace("_", " ").casefold().split())


def read_table(path: Path, is_header: Callable[[Row, Row], bool], expected: str) -> Table:
    """`is_header` is given a row and the next that holds anything. Titles above it are passed over."""
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise UsageError(f"{path} is over the limit of {MAX_BYTES >> 20} MiB")
    is_workbook = data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))
    text = "" if is_workbook else re.sub(r'\A"?sep=."?[,;\t]*\n', "", decode_text(data))
    problem = ""
    for delimiter in "," if is_workbook else ",;\t|":
        try:
            rows = _workbook_rows(path, data) if is_workbook else _csv_rows(text, delimiter)
        except csv.Error as error:
            problem = problem or f" (as CSV: {error})"
            continue
        filled = [index for index, row in enumerate(rows) if any(cell.strip() for cell in row)]
        for index, following in zip(filled[:_ROWS_BEFORE_HEADER], [*filled[1:], None], strict=False):
            header = rows[index]
            if is_header(header, [] if following is None else rows[following]):
                body = [row + [""] * (len(header) - len(row)) for row in rows[index + 1 : filled[-1] + 1]]
                return Table(path, header, body, index + 2, delimiter, data.startswith(codecs.BOM_UTF8))
    raise UsageError(f"{path} is not {expected}{problem}")


def _csv_rows(text: str, delimiter: str) -> list[Row]:
    csv.field_size_limit(MAX_BYTES)
    rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
    # An open quote would swallow every row after it.
    if rows and rows[-1] and rows[-1][-1].count("\n") and not text.rstrip().endswith('"'):
        raise csv.Error(f"a quote in row {len(rows)} is never closed")
    return rows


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


def _text(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def csv_bytes(rows: Iterable[Sequence[str]], delimiter: str = ",") -> bytes:
    """A file that both Excel and scripts can read. Pass users' text through `inert` first."""
    text = _text(rows, delimiter)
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
