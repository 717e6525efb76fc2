"""A table of submission times, for downloads that have none."""

from datetime import time, tzinfo
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from grader.policy.people import AmbiguousNameError, Directory, listed
from grader.support.errors import UsageError
from grader.support.moments import Moment, date_order, is_readable, parse_moment
from grader.support.spreadsheet import Row, Table, heading, read_table

_WHO = (
    *("id", "user id", "sis user id", "sid", "login", "username", "email", "student", "name"),
    *("group", "student repository name", "github username"),
)
_WHEN = ("submitted", "submitted at", "submission time", "submission timestamp", "timestamp", "time", "date")
_EXPECTED = "a table of times. It needs the columns `student` and `submitted`"
_zone_names = cache(available_timezones)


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


def _written(table: Table, row: Row) -> str:
    """A row's time, which may have its date in a column of its own."""
    when, day = table.column(*_WHEN), table.column("date")
    assert when is not None
    text = row[when].strip()
    if day is not None and heading(table.header[when]) == "time":
        text = f"{row[day].strip().removesuffix(' 00:00:00')} {text}".strip()
    # A comma without quotes cuts off the rest, which may be PM.
    if when == len(table.header) - 1 and (rest := " ".join(row[when + 1 :]).strip()):
        return f"{text} {rest}" if is_readable(f"{text} {rest}") else text
    return text


def _own_zone(table: Table, row: Row) -> str:
    column = table.column("time zone", "timezone", "zone", "tz")
    return "" if column is None else row[column].strip()


def _moment(text: str, own_zone: str, zone: tzinfo, is_day_first: bool | None) -> Moment:
    """A row's own zone may be a name, an abbreviation or an offset."""
    if "/" in own_zone and own_zone in _zone_names():
        return parse_moment(text, ZoneInfo(own_zone), is_day_first)
    return parse_moment(f"{text} {own_zone}".strip(), zone, is_day_first)


def _moments(table: Table, zone: tzinfo) -> dict[int, Moment]:
    """By the row's number. One date that can be read only one way settles the others."""
    rows = dict(enumerate(table.rows, start=table.first_row))
    texts = {number: text for number, row in rows.items() if (text := _written(table, row)).strip("- ")}
    orders = set(map(date_order, texts.values())) - {None}
    if len(orders) > 1:
        raise UsageError(
            f"{table.path} has both day-first and month-first dates. Write them as YYYY-MM-DD HH:MM"
        )
    moments = {}
    for number, text in texts.items():
        try:
            moments[number] = _moment(text, _own_zone(table, rows[number]), zone, next(iter(orders), None))
        except ValueError as error:
            raise UsageError(f"{table.path}, row {number}: {error}") from None

    # A spreadsheet keeps a date alone as its midnight, which it writes with or without seconds.
    midnights = [number for number, moment in moments.items() if moment.start.time() == time()]
    for number in midnights:
        if texts[number].endswith("00:00:00") or len(midnights) == len(moments) > 1:
            start = moments[number].start
            moments[number] = Moment(start, start.replace(hour=23, minute=59, second=59))
    return moments
