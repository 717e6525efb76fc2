"""Dates and times as people and LMSs write them. What could mean two moments is refused."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from typing import Any, NamedTuple

from dateutil import parser

_NUMERIC_DATE = re.compile(r"(?<![\d:./-])(\d{1,2})[/.-](\d{1,2})[/.-](\d{4}|\d{2})(?![\d:])")
_MOST_CHARACTERS = 100
_ADVICE = "Write it as YYYY-MM-DD HH:MM"
# A field that comes out the same with both of these was written.
_DEFAULTS = (datetime(2000, 1, 1, 0, 0, 0), datetime(2004, 3, 3, 23, 59, 59, 999_999))


class MomentError(ValueError):
    """A text that is not one moment. `fact` says why, without the advice that the message adds."""

    def __init__(self, fact: str, advice: str = "") -> None:
        super().__init__(f"{fact}. {advice}" if advice else fact)
        self.fact = fact


class Moment(NamedTuple):
    """The stretch of time that a text names. It is one instant if the text has seconds."""

    start: datetime
    end: datetime
    """The last instant of the day or the minute, if nothing finer was written."""

    @property
    def has_time(self) -> bool:
        """False if only a day was written."""
        return self.end - self.start < timedelta(hours=1)


def date_order(text: str) -> bool | None:
    """True if the text's date can only be day-first, False if only month-first."""
    match = _NUMERIC_DATE.search(text)
    return int(match[1]) > 12 if match and max(int(match[1]), int(match[2])) > 12 else None


def parse_moment(text: str, zone: tzinfo, is_day_first: bool | None = None) -> Moment:
    """A time without an offset is in `zone`. Raises MomentError."""
    # dateutil reads GMT+3 as POSIX does, with the sign reversed.
    cleaned = re.sub(r"o'clock|(?:GMT|UTC) ?(?=[+-]\d)", "", " ".join(text.split()), flags=re.IGNORECASE)
    numeric = _NUMERIC_DATE.search(cleaned)
    if (stated := date_order(cleaned)) is not None:
        is_day_first = stated
    elif numeric and is_day_first is None and int(numeric[1]) != int(numeric[2]):
        raise MomentError(f"'{text}' could be day-first or month-first", _ADVICE)

    reading = _read(cleaned, is_day_first=bool(numeric and is_day_first))
    if reading is None or len(text) >= _MOST_CHARACTERS:
        raise MomentError(f"'{text}' is not a date and time", _ADVICE)
    (start, end), zone_name = reading
    if start.tzinfo:
        return Moment(start, end)
    for fold in (0, 1):  # one hour comes twice when the clocks go back
        if not zone_name or start.replace(tzinfo=zone, fold=fold).tzname() == zone_name:
            return Moment(start.replace(tzinfo=zone, fold=fold), end.replace(tzinfo=zone, fold=fold))
    raise MomentError(f"'{text}' is in {zone_name}, which is not the time of {zone} then")


def _read(text: str, is_day_first: bool) -> tuple[Moment, str | None] | None:
    """The moment, and any zone that it names without an offset. None unless it has a whole, likely date."""
    names: list[str] = []

    def read_zone(name: str | None, offset: int | None) -> Any:
        if name and offset is None:
            names.append(name)
        return None if offset is None else timezone(timedelta(seconds=offset))

    try:
        start, end = (
            parser.parse(text, default=default, dayfirst=is_day_first, tzinfos=read_zone)
            for default in _DEFAULTS
        )
    except (ValueError, ArithmeticError):
        return None
    if start.date() != end.date() or not 1990 < start.year < 2200:
        return None
    if start.hour == end.hour:
        end = end.replace(minute=start.minute)  # 5 pm means 5:00
    if start.second == end.second:
        end = start
    return Moment(start, end), next(iter(names), None)
