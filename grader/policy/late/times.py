"""A table of submission times, for downloads that have none."""

from datetime import time, tzinfo
from pathlib import Path

from grader.policy.people import AmbiguousNameError, Directory, listed
from grader.support.errors import UsageError
from grader.support.moments import Moment, date_order, parse_moment
from grader.support.spreadsheet import Row, Table, heading, read_table

_WHO = (
    *("id", "user id", "sis user id", "sid", "login", "username", "email", "student", "name"),
    *("group", "student repository name", "github username"),
)
_WHEN = ("submitted", "submitted at", "submission time", "submission timestamp", "timestamp", "time", "date")
_EXPECTED = "a table of times. It needs the columns `student` and `submitted`"


def read_times(
    path: Path, encoding: str | None, zone: tzinfo, directory: Directory, notices: list[str]
) -> dict[str, Moment]:
    """By id. A student with several rows has the latest, and a group's members all have the same."""
    table = read_table(path, _is_header, _EXPECTED, encoding)
    notices += table.notices
    who = table.column(*_WHO)
    assert who is not None
    times: dict[str, Moment] = {}
    strangers = []
    for number, moment in _moments(table, zone).items():
        written = table.rows[number - table.first_row][who].strip()
        try:
            ids = directory.sharing(directory.find(written).ids)
        except AmbiguousNameError as error:
            raise UsageError(f"{path}, row {number}: {error}") from None
        for id_ in ids:
            times[id_] = max(moment, times.get(id_, moment), key=lambda one: one.end.timestamp())
        if all(map(directory.is_absent, ids)):
            strangers.append(written)
    notices += listed({f"In {path}, but without a submission": strangers})
    return times


def _is_header(row: Row, below: Row) -> bool:
    return all(set(map(heading, row)) & set(names) for names in (_WHO, _WHEN))


def _moments(table: Table, zone: tzinfo) -> dict[int, Moment]:
    """By the row's number. One date that can be read only one way settles the others."""
    when, day = table.column(*_WHEN), table.column("date")
    assert when is not None
    columns = [day, when] if day is not None and heading(table.header[when]) == "time" else [when]
    texts = {}
    for number, row in enumerate(table.rows, start=table.first_row):
        *dates, last = (row[column].strip() for column in columns)
        text = " ".join([*(date.removesuffix(" 00:00:00") for date in dates), last])
        if text.strip("- "):
            texts[number] = text.strip()
    orders = set(map(date_order, texts.values())) - {None}
    if len(orders) > 1:
        raise UsageError(
            f"{table.path} has both day-first and month-first dates. Write them as YYYY-MM-DD HH:MM"
        )
    moments = {}
    for number, text in texts.items():
        try:
            moments[number] = parse_moment(text, zone, next(iter(orders), None))
        except ValueError as error:
            raise UsageError(f"{table.path}, row {number}: {error}") from None

    # A spreadsheet keeps a date alone as its midnight, which it writes with or without seconds.
    midnights = [number for number, moment in moments.items() if moment.start.time() == time()]
    for number in midnights:
        if texts[number].endswith("00:00:00") or len(midnights) == len(moments) > 1:
            start = moments[number].start
            moments[number] = Moment(start, start.replace(hour=23, minute=59, second=59))
    return moments
