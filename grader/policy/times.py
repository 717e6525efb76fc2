"""A CSV of submission times, for downloads that have none."""

from datetime import datetime, tzinfo
from pathlib import Path

from grader.policy.people import Directory
from grader.support.errors import UsageError
from grader.support.moments import date_order, parse_moment
from grader.support.spreadsheet import Row, heading, read_table
from grader.support.text import one_line

_WHO = ("id", "user id", "sis user id", "sid", "login", "username", "email", "student", "name")
_WHEN = ("submitted", "submitted at", "submission time", "timestamp", "time", "date")


def read_times(path: Path, zone: tzinfo, directory: Directory, notices: list[str]) -> dict[str, datetime]:
    """By id. A student with several rows has the latest."""

    def is_header(row: Row, _: Row) -> bool:
        return all(set(map(heading, row)) & set(names) for names in (_WHO, _WHEN))

    table = read_table(path, is_header, "a table of times. It needs the columns `student` and `submitted`")
    who, when, day = table.column(*_WHO), table.column(*_WHEN), table.column("date")
    assert who is not None and when is not None
    columns = [day, when] if day is not None and heading(table.header[when]) == "time" else [when]
    texts = [" ".join(row[column] for column in columns).strip() for row in table.rows]
    orders = set(map(date_order, texts)) - {None}
    if len(orders) > 1:
        raise UsageError(f"{path} has both day-first and month-first dates. Write them as YYYY-MM-DD HH:MM")
    times: dict[str, datetime] = {}
    strangers = []
    for number, (row, text) in enumerate(zip(table.rows, texts, strict=True), start=table.first_row):
        if not text.strip("-"):
            continue
        place, ids = f"{path}, row {number}", directory.find(row[who].strip())
        if len(ids) > 1:
            raise UsageError(f"{place}: '{row[who]}' could be {' or '.join(ids)}. Write one of these ids")
        try:
            moment = parse_moment(text, zone, next(iter(orders), None))
        except ValueError as error:
            raise UsageError(f"{place}: {error}") from None
        if not moment.has_time:
            raise UsageError(f"{place}: '{text}' has no time of day. Write it as YYYY-MM-DD HH:MM")
        if ids:
            times[ids[0]] = max(moment.start, times.get(ids[0], moment.start), key=datetime.timestamp)
        else:
            strangers.append(row[who].strip())
    if strangers:
        notices.append(
            one_line(f"In {path}, but without a submission ({len(strangers)}): {'; '.join(strangers)}")
        )
    return times
