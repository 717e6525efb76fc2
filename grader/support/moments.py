"""Dates and times as people and LMSs write them. What could mean two moments is refused."""

import re
from datetime import datetime, timedelta, timezone, tzinfo
from typing import NamedTuple

from grader.support.dates.readings import MOST_CHARACTERS, Clock, Reading, has_clock, readings_of
from grader.support.dates.words import UNSPACED
from grader.support.dates.zones import goes_by

_ADVICE = "Write it as YYYY-MM-DD HH:MM"
_WHOLE_DAY = Clock(timedelta(), timedelta(days=1, microseconds=-1))
_IS_DAY_FIRST = {"dmy": True, "mdy": False}
_CLAUSE_END = re.compile(r"\s[-–|]\s|\n|(?<!\d)[:：]|[:：](?!\d)")
_WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]+")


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
    orders = {reading.order for reading in readings_of(text)}
    return _IS_DAY_FIRST.get(orders.pop()) if len(orders) == 1 else None


def parse_moment(text: str, zone: tzinfo, is_day_first: bool | None = None) -> Moment:
    """A time without an offset is in `zone`, and an abbreviation must be that zone's. Raises MomentError."""
    start, reading = _only_reading(text, is_day_first)
    start = _in_zone(text, start, reading.zone, zone)
    end = start + (reading.clock or _WHOLE_DAY).length
    return Moment(start, end.replace(fold=start.fold))


def is_readable(text: str) -> bool:
    """Whether it is one date with its time, in whatever zone."""
    try:
        return _only_reading(text, None)[1].clock is not None
    except MomentError:
        return False


def find_moments(text: str) -> list[str]:
    """The stretches that are a date with its time. One that cannot be read is there too, to be refused."""
    return [stretch for clause in _CLAUSE_END.split(text) for stretch in _stretches(clause.strip())]


def _stretches(clause: str) -> list[str]:
    if not has_clock(clause):
        return []
    words = list(_WORD.finditer(clause))
    spans = [
        (first.start(), last.end())
        for index, first in enumerate(words)
        for last in words[index : index + MOST_CHARACTERS]
    ]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        if readings := [reading for reading in readings_of(clause[start:end]) if reading.clock]:
            # Unknown words after 10:15 may say "in the evening", so they are not cut off.
            if clause[end:].strip() and any(reading.fits_both_clocks for reading in readings):
                return [*_stretches(clause[:start]), clause[start:]]
            return [*_stretches(clause[:start]), clause[start:end].strip(" ,;"), *_stretches(clause[end:])]
    return [clause.strip()] if re.search(r"\d{4}|\d+[./-]\d+[./-]\d+", clause) else []


def _only_reading(text: str, is_day_first: bool | None) -> tuple[datetime, Reading]:
    """With its time on the wall's clock."""
    readings = readings_of(text)
    if is_day_first is not None and {"dmy", "mdy"} <= {reading.order for reading in readings}:
        readings = {one for one in readings if _IS_DAY_FIRST.get(one.order, is_day_first) == is_day_first}
    if doubt := _doubt(readings):
        raise MomentError(f"'{text}' {doubt}", _ADVICE)
    reading = next(iter(readings))
    try:
        day = datetime(*reading.day)
    except ValueError:
        raise MomentError(f"'{text}' is not a day of the calendar", _ADVICE) from None
    # A weekday only checks the date. If it chose between two, a slip in it would move the date.
    if all(one.weekday not in (None, day.weekday()) for one in readings):
        raise MomentError(f"'{text}' has a weekday that is not that of {day.date()}", _ADVICE)
    return day + (reading.clock or _WHOLE_DAY).since_midnight, reading


def _doubt(readings: set[Reading]) -> str | None:
    days = {reading.day for reading in readings}
    if not any(1990 < year < 2200 for year, _, _ in days):
        return "is not a date and time"
    if len(days) > 1:
        orders = {reading.order for reading in readings}
        if {"dmy", "mdy"} <= orders:
            return "could be day-first or month-first"
        if len({order.index("y") for order in orders}) > 1:
            return "could have its year first or last"
        return "has a month that languages take differently"
    if len({(one.clock, one.zone) for one in readings}) > 1 or all(one.lacks_period for one in readings):
        return "could be before or after noon"
    return None


def _in_zone(text: str, wall: datetime, stated: timedelta | str | None, zone: tzinfo) -> datetime:
    if stated is None:
        return wall.replace(tzinfo=zone)
    if isinstance(stated, timedelta):
        return wall.replace(tzinfo=timezone(stated))
    if stated.upper() in ("UTC", "GMT", "Z"):
        return wall.replace(tzinfo=timezone.utc)
    for fold in (0, 1):  # one hour comes twice when the clocks go back
        if goes_by(local := wall.replace(tzinfo=zone, fold=fold), stated):
            return local
    raise MomentError(f"'{text}' is in {stated}, which is not the time of {zone} then")
