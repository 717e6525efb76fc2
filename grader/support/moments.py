"""Dates and times as people and LMSs write them. What could mean two moments is refused."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, time, timedelta, tzinfo
from typing import NamedTuple

from dateutil.parser import isoparse

from grader.support.dates import Order, Reading, readings

_ADVICE = "Write it as YYYY-MM-DD HH:MM"
_MOST_CHARACTERS = 100
_FIRST_LIKELY_YEAR = 2025
"""13/10/26 is hardly of 2013, but 26/10/09 may well be of 2026."""
_YEAR = re.compile(r"(?<![\d+])\d{4}(?!\d)")
_CLOCK = re.compile(r"\d ?[:.h時시] ?\d\d")
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_NUMERIC_DATE = re.compile(r"\D*(\d\d?)[ /.-]+(\d\d?)[ /.-]+\d+(?![\d:])")
_ISO = re.compile(r"\d{4}-?\d\d-?\d\d(?P<time>[T ]\S+)?")
_MIDNIGHT = re.compile(r"0 ?[:.h時시]? ?00|12(?:[:.]00| ?a)", re.IGNORECASE)
_SECONDS = re.compile(r"\d:\d\d:\d\d|T\d{6}")
_CLAUSE_END = re.compile(r"\s[-–|]\s|\n|(?<!\d)[:：]|[:：](?!\d)")


class MomentError(ValueError):
    """A text that is not one moment. `fact` says why, without the advice that the message adds."""

    def __init__(self, fact: str, advice: str = "") -> None:
        super().__init__(f"{fact}. {advice}" if advice else fact)
        self.fact = fact


class ZoneError(MomentError):
    """A text whose abbreviation is not of the zone that it was expected in."""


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
    if match := _NUMERIC_DATE.match(text):
        first, second = int(match[1]), int(match[2])
        with suppress(MomentError):
            if max(first, second) == _only_reading(text, None).wall.day > 12:
                return first > second
    return None


def shared_order(texts: Iterable[str]) -> bool | None:
    """As `date_order`, for dates from one source: a 13.10.2026 shows how to take 09.10.2026."""
    orders = set(map(date_order, texts)) - {None}
    return orders.pop() if len(orders) == 1 else None


def parse_moment(text: str, zone: tzinfo, is_day_first: bool | None = None) -> Moment:
    """A time without an offset is in `zone`, and an abbreviation must be that zone's. Raises MomentError."""
    reading = _only_reading(text, is_day_first)
    start = _in_zone(text, reading.wall, zone)
    if start.second or _SECONDS.search(text):
        return Moment(start, start)
    unit = timedelta(minutes=1) if reading.has_time else timedelta(days=1)
    return Moment(start, (start + unit - timedelta.resolution).replace(fold=start.fold))


def is_readable(text: str) -> bool:
    """Whether it is one date with its time, in whatever zone."""
    try:
        return _only_reading(text, None).has_time
    except MomentError:
        return False


def find_moments(text: str) -> list[str]:
    """Each date with its time, less any label. One that cannot be read is there too, to be refused."""
    clauses = [clause.strip() for clause in _CLAUSE_END.split(text)]
    dated = [clause for clause in clauses if _YEAR.search(clause) or _NUMERIC_DATE.match(clause)]
    return [_without_label(clause) for clause in dated if _CLOCK.search(clause)]


def _without_label(clause: str) -> str:
    """Words after the time are never cut off, since they may say "in the evening"."""
    starts = [word.start() for word in re.finditer(r"\S+", clause[:_MOST_CHARACTERS])]
    return next((clause[start:] for start in starts if is_readable(clause[start:])), clause)


def _only_reading(written: str, is_day_first: bool | None) -> Reading:
    text = " ".join(written.split())
    if iso := _ISO.fullmatch(text):  # many times quicker, and most tables are in it
        with suppress(ValueError, OverflowError):
            return _likely(written, {Reading(isoparse(text), has_time=bool(iso["time"]))})
    if len(text) >= _MOST_CHARACTERS:
        return _likely(written, set())

    orders: list[Order] = ["DMY", "MDY"]
    if _YEAR_FIRST.match(text):
        orders = ["YMD"]
    elif is_day_first is not None:
        orders = ["DMY" if is_day_first else "MDY"]
    found = {reading for order in orders for reading in readings(text, order)}
    if len({reading.wall.date() for reading in found}) > 1:
        is_by_language = any(len(readings(text, order)) > 1 for order in orders)
        doubt = (
            "is read differently by two languages" if is_by_language else "could be day-first or month-first"
        )
        raise MomentError(f"'{written}' {doubt}", _ADVICE)
    reading = _likely(written, found)
    if reading.has_time and reading.wall.time() == time() and not _MIDNIGHT.search(text):
        raise MomentError(f"'{written}' could be the start of that day or its end", _ADVICE)
    if is_day_first is None and not _YEAR.search(text):
        rivals = {rival.wall for rival in readings(text, "YMD")} - {reading.wall}
        if any(rival.year >= _FIRST_LIKELY_YEAR for rival in rivals):
            raise MomentError(f"'{written}' could have its year first or last", _ADVICE)
    return reading


def _likely(text: str, found: set[Reading]) -> Reading:
    if len(found) != 1 or not all(1990 < reading.wall.year < 2200 for reading in found):
        raise MomentError(f"'{text}' is not a date and time", _ADVICE)
    return found.pop()


def _in_zone(text: str, wall: datetime, zone: tzinfo) -> datetime:
    """An abbreviation such as CST stands for several zones, so it is trusted only where it fits `zone`."""
    if wall.tzinfo is None:
        return wall.replace(tzinfo=zone)
    name = (wall.tzname() or "").upper()
    if not name.isalpha() or name in ("UTC", "GMT", "Z"):
        return wall
    for fold in (0, 1):  # one hour comes twice when the clocks go back
        local = wall.replace(tzinfo=zone, fold=fold)
        if local.tzname() == name or local.utcoffset() == wall.utcoffset():
            return local
    raise ZoneError(f"'{text}' is in {name}, which is not the time of {zone} then")
